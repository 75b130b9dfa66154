#include "tools/toolchain/linker/program.hpp"

#include <utility>

#include "tools/toolchain/object/object_file.hpp"

namespace weft::toolchain {
namespace {

class Merger {
 public:
  Program program{};
  std::vector<SymbolIndex> wanted;

  SymbolIndex global(const std::string& name) {
    const auto [entry, is_new] = program.globals.try_emplace(name, program.symbols.size());
    if (is_new) program.symbols.push_back({name, Binding::Weak});
    return entry->second;
  }

  // `member` is null for an object that is not from an archive.
  void add(Object object, const ArchiveMember* member) {
    is_replaceable_ = member != nullptr && member->is_replaceable;
    first_file_ = program.files.size();
    program.files.insert(program.files.end(), object.files.begin(), object.files.end());
    indices_.clear();
    is_weak_.clear();
    for (const ObjectSymbol& symbol : object.symbols) {
      if (symbol.binding == Binding::Local) program.symbols.emplace_back();
      indices_.push_back(symbol.binding == Binding::Local ? program.symbols.size() - 1
                                                          : global(symbol.name));
      is_weak_.push_back(symbol.binding == Binding::Weak);
    }
    for (size_t i = 0; i < object.symbols.size(); ++i) {
      add_symbol(std::move(object.symbols[i]), indices_[i], object.name);
    }
    for (Section& section : object.sections) {
      for (Fixup& fixup : section.fixups) {
        renumber(fixup.value, true);
        fixup.where.file += first_file_;
      }
      program.sections.push_back(std::move(section));
      program.origins.push_back({inputs_, member != nullptr});
    }
    ++inputs_;
  }

 private:
  void renumber(Expression& expression, bool is_use) {
    for (Term& term : expression) {
      if (!term.names_symbol()) continue;
      if (is_use && !is_weak_[term.operand]) wanted.push_back(indices_[term.operand]);
      term.operand = indices_[term.operand];
    }
  }

  void add_symbol(ObjectSymbol symbol, SymbolIndex index, const std::string& object_name) {
    renumber(symbol.value, true);
    renumber(symbol.size, false);
    renumber(symbol.stack_bound, false);
    renumber(symbol.max_depth, false);
    symbol.where.file += first_file_;
    if (symbol.section != kNone) symbol.section += program.sections.size();
    ObjectSymbol& known = program.symbols[index];
    if (symbol.binding == Binding::Local) {
      known = std::move(symbol);
      return;
    }
    if (!symbol.is_defined()) {
      if (!known.is_defined() && symbol.binding != Binding::Weak) known.binding = Binding::Global;
      add_bounds(known, symbol);
    } else if (!known.is_defined() ||
               (known.binding == Binding::Weak && symbol.binding != Binding::Weak)) {
      if (!known.is_defined()) {
        add_bounds(known, symbol);
        symbol.stack_bound = known.stack_bound;
        symbol.max_depth = known.max_depth;
      }
      known = std::move(symbol);
      definers_[index] = object_name;
    } else if (known.binding == Binding::Maximum && symbol.binding == Binding::Maximum) {
      known.value.insert(known.value.end(), symbol.value.begin(), symbol.value.end());
      append_operation(known.value, Operation::Maximum);
    } else if (symbol.binding != Binding::Weak && !is_replaceable_ &&
               !is_array_bound(symbol.name)) {
      support::fail("{}: '{}' is already defined in {}", object_name, symbol.name,
                    definers_[index]);
    }
  }

  // The first bound wins, so a program can give a library's function another.
  static void add_bounds(ObjectSymbol& known, const ObjectSymbol& symbol) {
    if (known.stack_bound.empty()) known.stack_bound = symbol.stack_bound;
    if (known.max_depth.empty()) known.max_depth = symbol.max_depth;
  }

  uint32_t inputs_ = 0;
  std::unordered_map<SymbolIndex, std::string> definers_;
  // Of the object being added.
  bool is_replaceable_ = false;
  uint32_t first_file_ = 0;
  std::vector<SymbolIndex> indices_;
  std::vector<bool> is_weak_;
};

}  // namespace

SymbolIndex Program::find_global(const std::string& symbol_name) const {
  const auto found = globals.find(symbol_name);
  return found == globals.end() ? kNone : found->second;
}

uint32_t Program::entry_section() const {
  for (const ObjectSymbol& symbol : symbols) {
    if (symbol.name == kEntrySymbol && symbol.section != kNone) return symbol.section;
  }
  for (uint32_t i = 0; i < sections.size(); ++i) {
    if (sections[i].area == Area::Code && !sections[i].bytes.empty()) return i;
  }
  support::fail("{}: the program has no code", name);
}

Program merge_objects(std::vector<Object> objects, std::vector<ArchiveMember> members,
                      const std::vector<std::string>& required) {
  Merger merger;
  for (Object& object : objects) merger.add(std::move(object), nullptr);
  for (const std::string& name : required) merger.wanted.push_back(merger.global(name));

  std::vector<ElfFile> files;
  std::unordered_map<std::string, size_t> providers;
  for (ArchiveMember& member : members) {
    files.push_back(read_elf(std::move(member.contents), member.name, ET_REL));
    for (const ElfSymbol& symbol : files.back().symbols) {
      if (symbol.binding != STB_LOCAL && symbol.section != SHN_UNDEF) {
        providers.try_emplace(symbol.name, files.size() - 1);
      }
    }
  }
  std::vector<bool> is_taken(members.size());
  for (size_t i = 0; i < merger.wanted.size(); ++i) {
    const ObjectSymbol& symbol = merger.program.symbols[merger.wanted[i]];
    const auto provider = symbol.is_defined() ? providers.end() : providers.find(symbol.name);
    if (provider == providers.end() || is_taken[provider->second]) continue;
    is_taken[provider->second] = true;
    const ArchiveMember& member = members[provider->second];
    merger.add(parse_object(files[provider->second], member.name), &member);
  }
  return std::move(merger.program);
}

}  // namespace weft::toolchain

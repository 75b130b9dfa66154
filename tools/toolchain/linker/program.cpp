#include "tools/toolchain/linker/program.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <utility>

#include "tools/toolchain/linker/software_division.hpp"
#include "tools/toolchain/linker/window.hpp"
#include "tools/toolchain/object/object_file.hpp"

namespace weft::toolchain {
namespace {

void convert_reversed_array(Section& section) {
  section.area = is_section_of(section.name, ".ctors") ? Area::InitArray : Area::FiniArray;
  std::vector<Expression*> entries;
  for (Fixup& fixup : section.fixups) {
    if (fixup.kind == FixupKind::Data4) entries.push_back(&fixup.value);
  }
  for (size_t i = 0; i < entries.size() / 2; ++i) std::swap(*entries[i], *entries.rbegin()[i]);
}

void adopt_section(Section& section, const std::string& object_name) {
  if (is_section_of(section.name, kWindowSection)) {
    if (section.area == Area::Code) {
      support::fail("{}: code cannot run from the Wishbone window", object_name);
    }
    section.area = Area::Window;
  }
  if (section.area == Area::Information) return;
  if (is_reversed_array(section.name)) convert_reversed_array(section);
  // clang takes the address of every data object with an instruction that counts words.
  if (section.is_unit && section.area != Area::Code) {
    section.alignment = std::max(section.alignment, 4U);
  }
  if ((section.name == ".init" || section.name == ".fini") && !section.bytes.empty()) {
    support::fail("{0}: nothing would run the section {1}; put a function's address in {1}_array",
                  object_name, section.name);
  }
}

void find_entry(Program& program, const std::string& name) {
  for (SymbolIndex i = 0; i < program.symbols.size(); ++i) {
    if (program.symbols[i].name != name || !program.symbols[i].is_defined()) continue;
    program.entry = i;
    program.entry_section = program.symbols[i].section;
    return;
  }
  const auto first = std::ranges::find_if(program.sections, [](const Section& section) {
    return section.area == Area::Code && !section.bytes.empty();
  });
  if (first == program.sections.end()) support::fail("{}: the program has no code", program.name);
  program.entry_section = first - program.sections.begin();
}

// The start-up code defines the first. The second brings in the code that pauses open streams.
constexpr const char* kStartUpSymbol = "__weft_send_whole";
constexpr const char* kStreamPauser = "__weft_opens_streams";

// A program can open a stream to another core only if it takes a channel end and aims one.
class StreamSigns {
 public:
  bool can_open_one() const { return takes_an_end_ && aims_an_end_; }

  // Any halfword may start an instruction, since data can lie between them.
  void look_at(std::span<const uint8_t> code) {
    for (size_t at = 0; at < code.size(); at += 2) {
      const auto instruction = isa::decode(code.subspan(at));
      if (!instruction) continue;
      if (instruction->opcode == isa::Opcode::Getr) {
        // A type of 0 is one that a symbol will give.
        takes_an_end_ |= instruction->immediate == WEFT_TYPE_CHANEND || instruction->immediate == 0;
      } else if (instruction->opcode == isa::Opcode::Setd) {
        // Two ends that are aimed at each other, as by chan_alloc(), are both this core's.
        isa::Instruction reverse = *instruction;
        std::swap(reverse.a, reverse.b);
        if (isa::decode(code.subspan(at + 2)) == reverse) {
          at += 2;
        } else {
          aims_an_end_ = true;
        }
      }
    }
  }

 private:
  bool takes_an_end_ = false;
  bool aims_an_end_ = false;
};

class Merger {
 public:
  explicit Merger(const LinkOptions& options) : options_(options) {}

  Program program{};
  std::vector<SymbolIndex> wanted;

  SymbolIndex global(const std::string& name) {
    const auto [entry, is_new] = program.globals.try_emplace(name, program.symbols.size());
    if (is_new) program.symbols.push_back({name, Binding::Weak});
    return entry->second;
  }

  // They are not weak, so that a call of one that is missing is an error.
  void want_division_entries() {
    for (const char* name : kDivisionEntries) {
      wanted.push_back(global(name));
      ObjectSymbol& entry = program.symbols[wanted.back()];
      if (!entry.is_defined()) entry.binding = Binding::Global;
    }
  }

  void add(Object object, Program::Input input) {
    is_replaceable_ = input.is_runtime || options_.allows_duplicates;
    if (!input.is_runtime) look_for_streams(object);
    first_file_ = program.files.size();
    program.files.insert(program.files.end(), object.files.begin(), object.files.end());
    indices_.clear();
    is_weak_.clear();
    for (const ObjectSymbol& symbol : object.symbols) {
      if (symbol.binding == Binding::Local) program.symbols.emplace_back();
      indices_.push_back(symbol.binding == Binding::Local ? program.symbols.size() - 1
                                                          : global(linked_name(symbol)));
      is_weak_.push_back(symbol.binding == Binding::Weak);
    }
    for (size_t i = 0; i < object.symbols.size(); ++i) {
      add_symbol(std::move(object.symbols[i]), indices_[i], object.name);
    }
    for (Section& section : object.sections) {
      for (Fixup& fixup : section.fixups) {
        renumber(fixup.value, section.area != Area::Information);
        fixup.where.file += first_file_;
      }
      adopt_section(section, object.name);
      if (section.area == Area::Window) require_window_loader();
      program.sections.push_back(std::move(section));
      program.origins.push_back(program.inputs.size());
    }
    program.inputs.push_back(std::move(input));
  }

 private:
  void require_window_loader() { wanted.push_back(global(kWindowLoader)); }

  // The start-up code comes first, and its own channel ends do not count.
  void look_for_streams(const Object& object) {
    if (program.find_global(kStartUpSymbol) == kNone) return;
    for (const Section& section : object.sections) {
      if (section.area == Area::Code) stream_signs_.look_at(section.bytes);
    }
    if (stream_signs_.can_open_one()) wanted.push_back(global(kStreamPauser));
  }

  // With --wrap=f, another file's use of f goes to __wrap_f, and a use of __real_f goes to f.
  std::string linked_name(const ObjectSymbol& symbol) const {
    constexpr std::string_view kReal = "__real_";
    if (symbol.is_defined()) return symbol.name;
    if (options_.wrapped.contains(symbol.name)) return "__wrap_" + symbol.name;
    const bool is_real = symbol.name.starts_with(kReal) &&
                         options_.wrapped.contains(symbol.name.substr(kReal.size()));
    return is_real ? symbol.name.substr(kReal.size()) : symbol.name;
  }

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

  const LinkOptions& options_;
  std::unordered_map<SymbolIndex, std::string> definers_;
  StreamSigns stream_signs_;
  // Of the object being added.
  bool is_replaceable_ = false;
  uint32_t first_file_ = 0;
  std::vector<SymbolIndex> indices_;
  std::vector<bool> is_weak_;
};

}  // namespace

bool is_standard_section(std::string_view name) {
  return std::ranges::any_of(
      std::array{".text", ".dp", ".cp", ".data", ".rodata", ".bss", kWindowSection},
      [&](const char* stem) { return is_section_of(name, stem); });
}

SymbolIndex Program::find_global(const std::string& symbol_name) const {
  const auto found = globals.find(symbol_name);
  return found == globals.end() ? kNone : found->second;
}

bool Program::leads(uint32_t section) const {
  return origins[section] == origins[entry_section] &&
         sections[section].name == sections[entry_section].name;
}

void Program::add_jump_to_entry() {
  Section jump{".text.entry", Area::Code, true, 2};
  append_instruction(jump.bytes, {isa::Opcode::Brfu, 4});
  jump.fixups = {{FixupKind::CodeStart, 0, {}, {}},
                 {FixupKind::RelaxedOperand, 0, {{Operation::Symbol, entry}}, {}}};
  entry_section = sections.size();
  sections.push_back(std::move(jump));
  origins.push_back(inputs.size());
  inputs.push_back({"the jump to the entry"});
}

Program merge_objects(std::vector<Object> objects, std::vector<ArchiveMember> members,
                      const LinkOptions& options) {
  Merger merger(options);
  for (Object& object : objects) {
    Program::Input input{object.name};
    merger.add(std::move(object), std::move(input));
  }
  for (const std::string& name : options.required) merger.wanted.push_back(merger.global(name));
  if (!options.has_divider) merger.want_division_entries();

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
    merger.add(parse_object(files[provider->second], member.name),
               {member.name, symbol.name, member.is_replaceable});
  }
  merger.program.name = options.output_name;
  find_entry(merger.program, options.entry);
  rewrite_window_accesses(merger.program);
  if (!options.has_divider) replace_divides(merger.program);
  return std::move(merger.program);
}

}  // namespace weft::toolchain

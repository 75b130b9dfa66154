#include "tb/harness/debugger/debug_info.hpp"

#include <dwarf.h>

#include <algorithm>
#include <cstdlib>

#include "tb/harness/debugger/names.hpp"

namespace weft::harness {
namespace {

constexpr unsigned kDeepestScope = 1000;

std::string text_attribute(Dwarf_Die entry, unsigned name) {
  Dwarf_Attribute attribute;
  const char* text = dwarf_formstring(dwarf_attr_integrate(&entry, name, &attribute));
  return text == nullptr ? "" : text;
}

Dwarf_Die unit_of(Dwarf_Die entry) {
  Dwarf_Die unit{};
  dwarf_diecu(&entry, &unit, nullptr, nullptr);
  return unit;
}

// With its namespaces and classes, but for those that have no name. Empty in C.
std::string qualified_name(Dwarf_Die entry) {
  return SourceName(text_attribute(entry, DW_AT_linkage_name)).qualified;
}

// As the compiler was given it.
std::string call_file_of(Dwarf_Die call) {
  Dwarf_Die unit = unit_of(call);
  Dwarf_Files* files = nullptr;
  const auto number = number_attribute(call, DW_AT_call_file);
  if (!number || dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return "";
  const char* found = dwarf_filesrc(files, *number, nullptr, nullptr);
  const std::string path = found == nullptr ? "" : found;
  const std::string directory = text_attribute(unit, DW_AT_comp_dir) + '/';
  return directory != "/" && path.starts_with(directory) ? path.substr(directory.size()) : path;
}

// Code that the linker dropped has only empty ranges.
std::optional<uint32_t> first_address_of(Dwarf_Die scope) {
  Dwarf_Addr base = 0;
  Dwarf_Addr begin = 0;
  Dwarf_Addr end = 0;
  for (ptrdiff_t next = 0; (next = dwarf_ranges(&scope, next, &base, &begin, &end)) > 0;) {
    if (begin < end) return begin;
  }
  return std::nullopt;
}

std::optional<Dwarf_Die> scope_holding(const std::vector<Dwarf_Die>& scopes, uint32_t pc) {
  for (Dwarf_Die scope : scopes) {
    if (dwarf_haspc(&scope, pc) > 0) return scope;
  }
  return std::nullopt;
}

}  // namespace

Dwarf_Off SourceFunction::identity() const {
  if (scopes.empty()) return 0;
  Dwarf_Die function = scopes.back();
  return dwarf_dieoffset(&function);
}

DebugInfo::DebugInfo(const toolchain::Image& image)
    : image_(image),
      file_(toolchain::serialize_image(image)),
      elf_(toolchain::open_elf(file_)),
      dwarf_(toolchain::open_dwarf(elf_)) {
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr; dwarf_ && dwarf_get_units(dwarf_.get(), next, &next, nullptr,
                                                           nullptr, &unit, nullptr) == 0;) {
    add_to_index(unit, "", 0);
  }
}

void DebugInfo::add_to_index(Dwarf_Die parent, const std::string& prefix, unsigned depth) {
  if (depth > kDeepestScope) return;
  const int parent_tag = dwarf_tag(&parent);
  const bool is_global = parent_tag == DW_TAG_compile_unit || parent_tag == DW_TAG_namespace;
  for (Dwarf_Die entry : children_of(parent)) {
    const std::string name = without_blanks(name_of(entry));
    const Named named{entry, parent};
    std::string inner = name.empty() ? prefix : prefix + name + "::";
    switch (dwarf_tag(&entry)) {
      case DW_TAG_variable:
      case DW_TAG_member:
        if (is_global || has_attribute(entry, DW_AT_const_value)) {
          const std::string qualified = qualified_name(entry);
          const bool is_local = parent_tag == DW_TAG_subprogram ||
                                parent_tag == DW_TAG_lexical_block ||
                                parent_tag == DW_TAG_inlined_subroutine;
          if (!is_local) values_.emplace(qualified.empty() ? prefix + name : qualified, named);
        }
        break;
      case DW_TAG_enumerator:
        values_.emplace(prefix + name, named);
        break;
      case DW_TAG_enumeration_type:
        if (!has_attribute(entry, DW_AT_enum_class)) inner = prefix;
        [[fallthrough]];
      case DW_TAG_structure_type:
      case DW_TAG_union_type:
      case DW_TAG_class_type:
      case DW_TAG_typedef:
        if (!has_attribute(entry, DW_AT_declaration)) types_.emplace(prefix + name, named);
        break;
      case DW_TAG_subprogram:
        if (first_address_of(entry)) functions_.push_back(entry);
        break;
      case DW_TAG_inlined_subroutine:
        if (first_address_of(entry)) inlined_calls_.push_back(entry);
        break;
      default:
        break;
    }
    add_to_index(entry, inner, depth + 1);
  }
}

std::vector<SourceFunction> DebugInfo::functions_at(uint32_t pc) const {
  const std::optional<Dwarf_Die> host = scope_holding(functions_, pc);
  std::vector<SourceFunction> functions{{{}, host, ""}};
  for (auto scope = host; scope; scope = scope_holding(children_of(*scope), pc)) {
    if (dwarf_tag(&*scope) == DW_TAG_inlined_subroutine) {
      functions.back().file = call_file_of(*scope);
      functions.back().line = number_attribute(*scope, DW_AT_call_line).value_or(0);
      functions.push_back({{}, host, "", 0, true});
    }
    functions.back().scopes.insert(functions.back().scopes.begin(), *scope);
  }
  if (const toolchain::SourceLine* line = image_.line_at(pc)) {
    functions.back().file = line->file;
    functions.back().line = line->line;
  }
  std::ranges::reverse(functions);
  return functions;
}

uint32_t DebugInfo::end_of_prologue(uint32_t entry) const {
  auto function = scope_holding(functions_, entry);
  if (!function || first_address_of(*function) != entry) return entry;
  Dwarf_Addr* found = nullptr;
  const int count = dwarf_entry_breakpoints(&*function, &found);
  const std::unique_ptr<Dwarf_Addr, void (*)(void*)> owner(count > 0 ? found : nullptr, std::free);
  return count > 0 ? *std::min_element(found, found + count) : entry;
}

// Optimised code has its arguments in registers at the entry, and its prologue may end in a loop.
uint32_t DebugInfo::stop_for(uint32_t entry) const {
  const auto function = scope_holding(functions_, entry);
  return function && !is_optimised(*function) ? end_of_prologue(entry) : entry;
}

std::vector<uint32_t> DebugInfo::inlined_calls_of(std::string_view name) const {
  std::vector<uint32_t> starts;
  for (const Dwarf_Die& call : inlined_calls_) {
    const std::string symbol = text_attribute(call, DW_AT_linkage_name);
    if (symbol == name || SourceName(symbol.empty() ? name_of(call) : symbol).ends_with(name)) {
      starts.push_back(*first_address_of(call));
    }
  }
  return starts;
}

std::vector<uint32_t> DebugInfo::inlined_calls_at(std::string_view file, unsigned line) const {
  std::vector<uint32_t> starts;
  for (const Dwarf_Die& call : inlined_calls_) {
    if (number_attribute(call, DW_AT_call_line) == line && names_file(file, call_file_of(call))) {
      starts.push_back(*first_address_of(call));
    }
  }
  return starts;
}

std::filesystem::path DebugInfo::path_of(const SourceFunction& function) const {
  if (!function.host) return function.file;
  return std::filesystem::path(text_attribute(unit_of(*function.host), DW_AT_comp_dir)) /
         function.file;
}

std::optional<DebugInfo::Named> DebugInfo::find(const Index& index, const std::string& name,
                                                const SourceFunction& from) {
  // A file's own static wins over another's global, and that over the static of some third file.
  const auto rank = [&](const Index::value_type& candidate) {
    const Dwarf_Die entry = candidate.second.entry;
    const bool is_here = from.host && from.host->cu == entry.cu;
    const bool is_external = has_attribute(entry, DW_AT_external);
    return std::tuple(is_here && !is_external, is_external, has_attribute(entry, DW_AT_location));
  };
  const bool is_absolute = name.starts_with("::");
  std::string scope;
  if (!is_absolute && !from.scopes.empty()) {
    scope = qualified_name(from.scopes.back());
    scope = (scope.empty() ? name_of(from.scopes.back()) : scope) + "::";
  }
  for (;;) {
    const auto [first, last] =
        index.equal_range(without_blanks(scope + name.substr(is_absolute ? 2 : 0)));
    if (first != last) return std::ranges::max_element(first, last, {}, rank)->second;
    if (scope.empty()) return std::nullopt;
    const size_t outer = scope.size() < 3 ? std::string::npos : scope.rfind("::", scope.size() - 3);
    scope.resize(outer == std::string::npos ? 0 : outer + 2);
  }
}

std::optional<DebugInfo::Named> DebugInfo::find_value(const std::string& name,
                                                      const SourceFunction& from) const {
  return find(values_, name, from);
}

TypePointer DebugInfo::find_type(const std::string& name, const SourceFunction& from) const {
  const auto found = find(types_, name, from);
  return found ? read_type(found->entry) : nullptr;
}

TypePointer DebugInfo::complete(const TypePointer& type) const {
  if (type->kind != Type::Kind::kStructure || !has_attribute(*type->entry, DW_AT_declaration)) {
    return type;
  }
  const std::string name = name_of(*type->entry);
  for (auto [qualified, named] : types_) {
    const bool is_match = name_of(named.entry) == name && dwarf_tag(&named.entry) != DW_TAG_typedef;
    if (is_match) return read_type(named.entry);
  }
  return type;
}

// clang lists a function's calls only when it optimises.
bool is_optimised(Dwarf_Die function) {
  return has_attribute(function, DW_AT_call_all_calls) ||
         has_attribute(function, DW_AT_GNU_all_call_sites);
}

// A copy of an inline function lists only the variables that it still has.
std::vector<Dwarf_Die> variables_of(Dwarf_Die scope) {
  const auto declared_in = [](Dwarf_Die parent) {
    std::vector<Dwarf_Die> entries = children_of(parent);
    std::erase_if(entries, [](Dwarf_Die entry) {
      return dwarf_tag(&entry) != DW_TAG_variable && dwarf_tag(&entry) != DW_TAG_formal_parameter;
    });
    return entries;
  };
  const auto original = entry_attribute(scope, DW_AT_abstract_origin);
  if (!original) return declared_in(scope);
  std::vector<Dwarf_Die> variables = declared_in(*original);
  for (const Dwarf_Die& own : declared_in(scope)) {
    const auto source = entry_attribute(own, DW_AT_abstract_origin);
    const auto same =
        std::ranges::find(variables, source ? source->addr : nullptr, &Dwarf_Die::addr);
    (same == variables.end() ? variables.emplace_back() : *same) = own;
  }
  return variables;
}

bool names_file(std::string_view typed, std::string_view path) {
  return path == typed || path.ends_with('/' + std::string(typed));
}

}  // namespace weft::harness

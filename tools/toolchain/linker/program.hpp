// All objects of a link as one, with each global name bound to one symbol.
#pragma once

#include <unordered_map>

#include "tools/support/error.hpp"
#include "tools/toolchain/elf/elf_file.hpp"
#include "tools/toolchain/linker/options.hpp"
#include "tools/toolchain/object/object.hpp"

namespace weft::toolchain {

// Whether the compiler would choose this name itself. Any other is the user's choice.
bool is_standard_section(std::string_view name);

// .ctors and .dtors, the older form of .init_array and .fini_array, which runs the other way.
inline bool is_reversed_array(std::string_view name) {
  return is_section_of(name, ".ctors") || is_section_of(name, ".dtors");
}

// clang defines NAME.globound as the length of each global array. C never reads it.
inline bool is_array_bound(std::string_view name) { return name.ends_with(".globound"); }

struct Program : Object {
  // An object, or an archive member that was taken.
  struct Input {
    std::string name;
    std::string taken_for{};  // the symbol for which a member was taken
    bool is_runtime = false;
  };

  std::vector<Input> inputs{};
  std::vector<uint32_t> origins{};  // the input of each section
  SymbolIndex entry = kNone;        // without one, the program starts at its first code
  uint32_t entry_section = kNone;   // kNone if the entry is not a label
  std::unordered_map<std::string, SymbolIndex> globals{};

  // kNone if no object mentions it.
  SymbolIndex find_global(const std::string& symbol_name) const;
  const Input& input_of(uint32_t section) const { return inputs[origins[section]]; }
  // Whether it is a piece of the entry's section, which comes first in memory.
  bool leads(uint32_t section) const;
  // Makes a new section that only jumps to the entry the entry's section.
  void add_jump_to_entry();
  // Runs `action`, and puts "file:line: " before the message of an error.
  template <typename Action>
  auto at(Location where, Action action) const try {
    return action();
  } catch (const support::Error& error) {
    support::fail("{}: {}", describe(where), error.what());
  }
};

// Takes every object, and then those archive members that define a symbol that is used or
// required. Of several such members the first wins.
Program merge_objects(std::vector<Object> objects, std::vector<ArchiveMember> members,
                      const LinkOptions& options);

}  // namespace weft::toolchain

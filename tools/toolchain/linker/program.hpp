// All objects of a link as one, with each global name bound to one symbol.
#pragma once

#include <unordered_map>

#include "tools/support/error.hpp"
#include "tools/toolchain/elf/elf_file.hpp"
#include "tools/toolchain/object/object.hpp"

namespace weft::toolchain {

inline constexpr std::string_view kEntrySymbol = "_start";

// clang defines NAME.globound as the length of each global array. C never reads it.
inline bool is_array_bound(std::string_view name) { return name.ends_with(".globound"); }

struct Program : Object {
  struct Origin {
    uint32_t input;  // counts the objects and archive members taken
    bool is_archive_member;
  };

  std::vector<Origin> origins{};  // of each section
  std::unordered_map<std::string, SymbolIndex> globals{};

  // kNone if no object mentions it.
  SymbolIndex find_global(const std::string& symbol_name) const;
  // The section of the first instruction to run: that of `_start`, or else the first with code.
  uint32_t entry_section() const;
  // Runs `action`, and puts "file:line: " before the message of an error.
  template <typename Action>
  auto at(Location where, Action action) const try {
    return action();
  } catch (const support::Error& error) {
    support::fail("{}: {}", describe(where), error.what());
  }
};

// Takes every object, and then those archive members that define a symbol that is used or
// `required`. Of several such members the first wins.
Program merge_objects(std::vector<Object> objects, std::vector<ArchiveMember> members,
                      const std::vector<std::string>& required);

}  // namespace weft::toolchain

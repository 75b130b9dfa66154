// Which addresses a program's instructions and data hold, as far as they can lead to a function.
#pragma once

#include "tools/toolchain/linker/pointer_calls.hpp"

namespace weft::toolchain {

// The address of an instruction, or kObjectPlace plus the index of a data object's section.
using Place = uint32_t;
inline constexpr Place kObjectPlace = 1U << 31;

// Bit n stands for entry n of a table of virtual functions, and the last bit for all later ones.
using VirtualSlots = uint64_t;
inline constexpr VirtualSlots kAllVirtualSlots = ~VirtualSlots{0};
constexpr VirtualSlots virtual_slot(size_t index) {
  return VirtualSlots{1} << std::min<size_t>(index, 63);
}

// What a word may hold.
struct Pointers {
  enum Trait : uint8_t {
    kEscapedFunction = 1,  // also any function whose address has escaped
    kOtherData = 2,        // also the address of data that is not followed
    kUnknown = kEscapedFunction | kOtherData,
    kComputed = 4,    // the result of arithmetic, which may point into the middle of a table
    kFromMemory = 8,  // loaded from a data object
    kUndefined = 16   // in a register for which the calling convention promises nothing
  };

  uint8_t traits = kUnknown;
  std::vector<Place> places{};     // in ascending order
  VirtualSlots virtual_slots = 0;  // also the virtual functions in these slots

  bool has(Trait trait) const { return (traits & trait) != 0; }
  // Returns whether that added anything.
  bool include(const Pointers& other);
  bool operator==(const Pointers&) const = default;
};

struct References {
  std::map<uint32_t, Pointers> operands;  // by the address of the instruction
  // The data objects that are followed, with what they hold at the start: those from which a
  // function can be reached, and variables of one word.
  std::map<Place, Pointers> objects;
  Pointers escaped;                                // what all other data holds
  std::map<uint32_t, VirtualSlots> virtual_slots;  // of each virtual function
  std::set<uint32_t> taken;                        // all code whose address is taken
  std::set<uint32_t> thread_entries;               // and that which is only to start threads
};

// Whether the fixup says where a branch, a call or a table of jumps goes.
bool is_branch_operand(const Section& section, const Fixup& fixup);

References find_references(const LinkedCode& code);

}  // namespace weft::toolchain

// Finds the functions that each call through a pointer can reach, by following addresses through
// the machine code: in registers and stack slots, into arguments and results, and through the data
// objects whose every use can be seen. An address that goes anywhere else has "escaped", and any
// pointer of unknown origin may hold it.
#pragma once

#include <set>

#include "tools/toolchain/image/frames.hpp"
#include "tools/toolchain/linker/layout.hpp"

namespace weft::toolchain {

// A program that has been laid out and written.
struct LinkedCode {
  const Program& program;
  const Liveness& live;
  const Layout& layout;
  const Image& image;
  FrameCache frames{image};

  // The symbol that an alias stands for. Any other stands for itself.
  SymbolIndex original_of(SymbolIndex index) const;
  // Nothing unless it names an instruction.
  std::optional<uint32_t> code_address(SymbolIndex index) const;
  bool is_in_runtime(uint32_t address) const;
};

struct PointerCall {
  std::set<uint32_t> targets;
  bool is_from_memory = false;     // the pointer may have been loaded from a data object
  std::set<uint32_t> labels{};     // where a jump can go within its own function
  bool may_jump_anywhere = false;  // as that of longjmp does
};

// By the address of the instruction. One that is missing can never run. It also has the code that
// each `setv` and `init t[]:pc` can name.
std::map<uint32_t, PointerCall> find_pointer_calls(LinkedCode& code);

}  // namespace weft::toolchain

// Follows one function's machine code to find how it uses the stack. Stack sizes and backtraces
// both come from this, so they work for hand-written code too.
#pragma once

#include <map>
#include <set>

#include "tools/toolchain/image/image.hpp"

namespace weft::toolchain {

// A function gives its caller back the registers from r4 up to the frame pointer, r10.
inline constexpr unsigned kFirstKeptRegister = 4;
inline constexpr unsigned kFramePointer = 10;

// What holds before an instruction runs. Depths are in words below the sp at the function's entry.
struct FrameState {
  // Where the value that a register had at the entry is now.
  struct Saved {
    bool in_register = true;
    std::optional<int64_t> depth{};

    bool operator==(const Saved&) const = default;
  };

  int64_t depth = 0;
  bool is_sp_known = true;  // false once sp has moved by an amount that is known only at run time
  std::optional<int64_t> frame_pointer_depth{};
  Saved link{};
  std::array<Saved, kFramePointer + 1 - kFirstKeptRegister> kept{};

  bool operator==(const FrameState&) const = default;
};

struct Frames {
  struct Call {
    std::optional<uint32_t> target;  // none through a pointer
    int64_t depth;
    uint32_t address;
  };

  std::map<uint32_t, FrameState> states;  // by the address of each instruction
  std::vector<Call> calls;                // and jumps to other functions
  // From each instruction to those that it names or runs on to, which may start other functions.
  std::set<std::pair<uint32_t, uint32_t>> edges;
  // The instructions from which an event or a computed jump may go elsewhere in the function.
  std::set<uint32_t> open_jumps;
  int64_t deepest = 0;
  bool has_variable_size = false;
};

// Traces each function when it is first asked for.
class FrameCache {
 public:
  explicit FrameCache(const Image& image) : image_(image) {}

  const Frames& of_function(uint32_t entry);
  // Null if no function reaches an instruction there.
  const FrameState* state_at(uint32_t address);

 private:
  const Image& image_;
  std::map<uint32_t, Frames> functions_;
};

// Whether code that runs on to `address` has left its function, which can be null. clang lets that
// seem to happen after a trap, and after a call that never returns.
inline bool is_end_of(const Symbol* function, uint32_t address) {
  return function != nullptr && address == function->value + function->size;
}

// The entries of the table that follows the `bru` at `address`; none if no table does.
std::vector<uint32_t> jump_table_entries(const Image& image, uint32_t address);

}  // namespace weft::toolchain

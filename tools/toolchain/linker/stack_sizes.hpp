#pragma once

#include "tools/toolchain/linker/pointer_calls.hpp"

namespace weft::toolchain {

// The words of stack that a function needs below the sp at its entry, with all that it calls.
class StackSizes {
 public:
  struct Need {
    int64_t words = 0;      // with a problem, what could be counted
    std::string problem{};  // why there is no bound, and how to give one
    // How deep the stack is where it calls again a function above it that has a depth limit.
    std::map<uint32_t, int64_t> reentries{};
  };

  explicit StackSizes(LinkedCode code);

  Need of(SymbolIndex function) { return of_symbol(function, Context::Program); }
  // Leaves out what calls through pointers add.
  Need of_direct_calls(SymbolIndex function) { return of_symbol(function, Context::DirectCalls); }
  // What each function on the deepest chain of direct calls adds to it, in words, by its address.
  std::map<uint32_t, int64_t> deepest_chain(SymbolIndex function);

 private:
  enum class Context : uint8_t {
    Program,
    DirectCalls,
    // Below a pointer that the runtime has kept: a stream's function, or a handler for exit or for
    // a signal. Machine code does not tell these from the program's other callbacks, so any of
    // those is counted. Most of them print, and would seem to be recursive. They are taken to use
    // only the runtime's own streams, and not to come back to themselves through pointers.
    RuntimeCallback
  };

  enum class Remedy : uint8_t { Words, Depth };

  struct Visit {
    unsigned pointer_calls;      // above the function, when it was entered
    std::optional<Need> need{};  // nothing while it is being worked out
  };

  Need of_symbol(SymbolIndex function, Context context);
  Need of_address(uint32_t function, Context context);
  Need of_reentry(uint32_t function, const Visit& visit, Context context) const;
  Need measure(uint32_t function, Context context);
  Need of_pointer_call(uint32_t address, Context context);
  Need evaluate(const Expression& expression, Context context);
  void add_recursion(uint32_t function, Need& need, Context context);
  Need unbounded(uint32_t function, std::string_view cause, Remedy remedy = Remedy::Words) const;

  LinkedCode code_;
  std::unordered_map<uint32_t, const Expression*> bounds_;
  std::unordered_map<uint32_t, const Expression*> depth_limits_;
  std::multimap<uint32_t, const Expression*> extras_;             // by the address of the directive
  std::optional<std::map<uint32_t, PointerCall>> pointer_calls_;  // found when first needed
  std::map<std::pair<Context, uint32_t>, Visit> visits_;
  unsigned depth_ = 0;
  unsigned pointer_calls_above_ = 0;
  size_t steps_ = 0;
};

}  // namespace weft::toolchain

#pragma once

#include <map>
#include <set>

#include "tools/toolchain/image/frames.hpp"
#include "tools/toolchain/linker/layout.hpp"

namespace weft::toolchain {

// The words of stack that a function needs below the sp at its entry, with all that it calls.
class StackSizes {
 public:
  struct Need {
    int64_t words = 0;      // with a problem, what could be counted
    std::string problem{};  // why there is no bound, and how to give one
    bool leads_back = false;
    // How deep the stack is where it calls again a function above it that has a depth limit.
    std::map<uint32_t, int64_t> reentries{};
  };

  // `image` is the program as `layout` now has it.
  StackSizes(const Program& program, const Liveness& live, const Layout& layout,
             const Image& image);

  // A call through a pointer may go to any function whose address is taken, but for those that run
  // as threads and those that lead back to the caller.
  Need of(SymbolIndex function) { return of_symbol(function, context_for({})); }
  // Leaves out what calls through pointers add.
  Need of_direct_calls(SymbolIndex function) { return of_symbol(function, without_pointers_); }

 private:
  // Sizes depend on which functions above have called through a pointer.
  struct Context {
    std::set<uint32_t> pointer_callers;
    std::unordered_map<uint32_t, std::optional<Need>> needs{};  // nothing while being worked out
  };

  std::optional<uint32_t> address_of_function(SymbolIndex symbol) const;
  void scan_section(const Layout::Placement& placement);
  Context& context_for(const std::set<uint32_t>& pointer_callers);
  Need of_symbol(SymbolIndex function, Context& context);
  Need of_address(uint32_t function, Context& context);
  Need measure(uint32_t function, Context& context);
  Need of_pointer_call(uint32_t caller, const Context& context);
  Need evaluate(const Expression& expression, Context& context);
  void add_recursion(uint32_t function, Need& need, Context& context);
  Need unbounded(uint32_t function, std::string_view cause,
                 std::string_view remedy = "WEFT_STACK_WORDS({}, words)") const;

  const Program& program_;
  const Liveness& live_;
  const Layout& layout_;
  const Image& image_;
  std::unordered_map<uint32_t, const Expression*> bounds_;
  std::unordered_map<uint32_t, const Expression*> depth_limits_;
  std::multimap<uint32_t, const Expression*> extras_;  // by the address of the directive
  std::set<uint32_t> pointer_targets_;
  std::unordered_map<uint32_t, Frames> frames_;
  std::map<std::set<uint32_t>, Context> contexts_;
  Context without_pointers_;
  unsigned depth_ = 0;
  size_t steps_ = 0;
};

}  // namespace weft::toolchain

#include "tools/toolchain/linker/stack_sizes.hpp"

#include <algorithm>

namespace weft::toolchain {
namespace {

constexpr unsigned kMaxCallDepth = 1000;
// Functions that call each other through pointers can be stacked in exponentially many orders.
constexpr size_t kMaxSteps = 500'000;
constexpr int64_t kMostWords = UINT32_MAX;

void include(StackSizes::Need& total, const StackSizes::Need& part, int64_t depth) {
  total.words = std::clamp(depth + part.words, total.words, kMostWords);
  if (total.problem.empty()) total.problem = part.problem;
  for (const auto& [function, words] : part.reentries) {
    total.reentries[function] = std::clamp(depth + words, total.reentries[function], kMostWords);
  }
}

}  // namespace

StackSizes::StackSizes(LinkedCode code) : code_(std::move(code)) {
  const Program& program = code_.program;
  for (const Layout::Placement& placement : code_.layout.placements()) {
    const std::vector<Fixup>& fixups = program.sections[placement.section].fixups;
    for (size_t i = 0; i < fixups.size(); ++i) {
      if (fixups[i].kind != FixupKind::StackExtra) continue;
      extras_.emplace(placement.slots[i].address, &fixups[i].value);
    }
  }
  for (SymbolIndex i = 0; i < program.symbols.size(); ++i) {
    const ObjectSymbol& symbol = program.symbols[i];
    if (const auto address = code_.code_address(i)) {
      if (!symbol.stack_bound.empty()) bounds_[*address] = &symbol.stack_bound;
      if (!symbol.max_depth.empty()) depth_limits_[*address] = &symbol.max_depth;
    }
  }
}

StackSizes::Need StackSizes::unbounded(uint32_t function, std::string_view cause,
                                       Remedy remedy) const {
  const Symbol* symbol = code_.image.function_at(function);
  const std::string name =
      symbol == nullptr ? code_.image.describe(function) : demangle(symbol->name);
  const bool is_depth = remedy == Remedy::Depth;
  std::string bound =
      fmt::format("{}({}, {})", is_depth ? "WEFT_RECURSION_DEPTH" : "WEFT_STACK_WORDS",
                  name.substr(0, name.find('(')), is_depth ? "levels" : "words");
  // C++ has no way to name the code of a method, so that goes by its symbol.
  if (symbol != nullptr && name.find_first_of(":<") != std::string::npos) {
    bound = fmt::format("asm(\".set {}.{}\")", symbol->name,
                        is_depth ? "maxdepth, levels" : "nstackwords, words");
  }
  return {0, fmt::format("'{}' {}; give a bound with {}", name, cause, bound)};
}

StackSizes::Need StackSizes::of_symbol(SymbolIndex function, Context context) {
  const auto address = code_.code_address(function);
  return address ? of_address(*address, context) : Need{};
}

std::map<uint32_t, int64_t> StackSizes::deepest_chain(SymbolIndex function) {
  std::map<uint32_t, int64_t> chain;
  const auto start = code_.code_address(function);
  if (!start) return chain;
  for (uint32_t next = *start; !chain.contains(next);) {
    const uint32_t caller = next;
    const int64_t total = chain[caller] = of_address(caller, Context::DirectCalls).words;
    if (bounds_.contains(caller)) break;
    const Frames& frames = code_.frames.of_function(caller);
    int64_t deepest = frames.deepest;
    for (const Frames::Call& call : frames.calls) {
      if (!call.target || chain.contains(*call.target)) continue;
      const int64_t words = of_address(*call.target, Context::DirectCalls).words;
      if (call.depth + words <= deepest) continue;
      deepest = call.depth + words;
      chain[caller] = total - words;
      next = *call.target;
    }
  }
  return chain;
}

StackSizes::Need StackSizes::of_address(uint32_t function, Context context) {
  const std::pair key{context, function};
  if (const auto known = visits_.find(key); known != visits_.end()) {
    return known->second.need ? *known->second.need : of_reentry(function, known->second, context);
  }
  if (depth_ == kMaxCallDepth) return unbounded(function, "is called too many levels down");
  if (++steps_ > kMaxSteps) return unbounded(function, "is reached in too many ways");
  visits_.emplace(key, Visit{pointer_calls_above_});
  ++depth_;
  const auto bound = bounds_.find(function);
  Need need =
      bound == bounds_.end() ? measure(function, context) : evaluate(*bound->second, context);
  add_recursion(function, need, context);
  --depth_;
  visits_.at(key).need = need;
  // What is part of a recursion above holds only there.
  if (!need.reentries.empty()) visits_.erase(key);
  return need;
}

StackSizes::Need StackSizes::of_reentry(uint32_t function, const Visit& visit,
                                        Context context) const {
  if (depth_limits_.contains(function)) return {.reentries = {{function, 0}}};
  if (visit.pointer_calls == pointer_calls_above_) {
    return unbounded(function, "is recursive", Remedy::Depth);
  }
  if (context == Context::RuntimeCallback) return {};
  return unbounded(function, "may call itself through a pointer", Remedy::Depth);
}

void StackSizes::add_recursion(uint32_t function, Need& need, Context context) {
  const auto reentry = need.reentries.extract(function);
  if (!reentry) return;
  const int64_t levels =
      std::clamp<int64_t>(evaluate(*depth_limits_[function], context).words, 1, INT32_MAX);
  include(need, Need(need), (levels - 1) * reentry.mapped());
}

StackSizes::Need StackSizes::measure(uint32_t function, Context context) {
  const Frames& frames = code_.frames.of_function(function);
  steps_ += frames.calls.size();

  Need need{frames.deepest};
  for (const Frames::Call& call : frames.calls) {
    include(
        need,
        call.target ? of_address(*call.target, context) : of_pointer_call(call.address, context),
        call.depth);
  }
  bool has_extra = false;
  for (auto extra = extras_.lower_bound(function); extra != extras_.end(); ++extra) {
    if (frames.states.empty() || extra->first > frames.states.rbegin()->first) break;
    if (!frames.states.contains(extra->first)) continue;
    include(need, evaluate(*extra->second, context), need.words);
    has_extra = true;
  }
  if (frames.has_variable_size && !has_extra) {
    include(need, unbounded(function, "has a frame of variable size"), 0);
  }
  return need;
}

StackSizes::Need StackSizes::of_pointer_call(uint32_t address, Context context) {
  if (context == Context::DirectCalls) return {};
  if (!pointer_calls_) pointer_calls_ = find_pointer_calls(code_);
  const PointerCall& call = (*pointer_calls_)[address];
  const bool is_callback = call.is_from_memory && code_.is_in_runtime(address);
  const bool stays_in_runtime = is_callback && context == Context::RuntimeCallback;
  Need need;
  ++pointer_calls_above_;
  for (const uint32_t target : call.targets) {
    if (stays_in_runtime && !code_.is_in_runtime(target)) continue;
    include(need, of_address(target, is_callback ? Context::RuntimeCallback : context), 0);
  }
  --pointer_calls_above_;
  return need;
}

StackSizes::Need StackSizes::evaluate(const Expression& expression, Context context) {
  Need need;
  Evaluator evaluator(code_.program, [&](const Term& term) {
    if (term.operation == Operation::Symbol) return code_.layout.address_of(term.operand);
    const Need part = of_symbol(term.operand, context);
    include(need, part, 0);
    return Value{part.words};
  });
  need.words = std::clamp<int64_t>(evaluator.evaluate(expression).number, 0, kMostWords);
  return need;
}

}  // namespace weft::toolchain

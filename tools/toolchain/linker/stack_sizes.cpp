#include "tools/toolchain/linker/stack_sizes.hpp"

#include <algorithm>

namespace weft::toolchain {
namespace {

constexpr unsigned kMaxCallDepth = 1000;
// Functions that call each other through pointers can be stacked in exponentially many orders.
constexpr size_t kMaxSteps = 500'000;
constexpr unsigned kMaxAliasChain = 16;
constexpr int64_t kMostWords = UINT32_MAX;
// The start-up code takes addresses only to start threads and to set the trap vector.
constexpr std::string_view kStartSection = ".text.start";

void include(StackSizes::Need& total, const StackSizes::Need& part, int64_t depth) {
  total.words = std::clamp(depth + part.words, total.words, kMostWords);
  if (total.problem.empty()) total.problem = part.problem;
  total.leads_back |= part.leads_back;
  for (const auto& [function, words] : part.reentries) {
    total.reentries[function] = std::clamp(depth + words, total.reentries[function], kMostWords);
  }
}

bool is_branch_operand(const Section& section, const Fixup& fixup) {
  if (!is_operand(fixup.kind)) return fixup.kind == FixupKind::JumpTable;
  const auto instruction = isa::decode(std::span(section.bytes).subspan(fixup.offset));
  return isa::row(instruction->opcode).flow != isa::Flow::Next;
}

}  // namespace

StackSizes::StackSizes(const Program& program, const Liveness& live, const Layout& layout,
                       const Image& image)
    : program_(program), live_(live), layout_(layout), image_(image) {
  for (const Layout::Placement& placement : layout.placements()) scan_section(placement);
  for (SymbolIndex i = 0; i < program.symbols.size(); ++i) {
    const ObjectSymbol& symbol = program.symbols[i];
    if (const auto address = address_of_function(i)) {
      if (!symbol.stack_bound.empty()) bounds_[*address] = &symbol.stack_bound;
      if (!symbol.max_depth.empty()) depth_limits_[*address] = &symbol.max_depth;
    }
    if (live.symbols[i] && is_stack_size(symbol)) {
      pointer_targets_.erase(address_of_function(symbol.value[0].operand).value_or(0));
    }
  }
}

std::optional<uint32_t> StackSizes::address_of_function(SymbolIndex index) const {
  for (unsigned i = 0; i < kMaxAliasChain && is_alias(program_.symbols[index]); ++i) {
    index = program_.symbols[index].value[0].operand;
  }
  const uint32_t section = program_.symbols[index].section;
  if (section == kNone || !live_.sections[section]) return std::nullopt;
  const auto address = static_cast<uint32_t>(layout_.address_of(index).number);
  return image_.is_code(address) ? std::optional(address) : std::nullopt;
}

void StackSizes::scan_section(const Layout::Placement& placement) {
  const Section& section = program_.sections[placement.section];
  const bool makes_pointers = !is_function_array(section.area) && section.name != kStartSection;
  for (size_t i = 0; i < section.fixups.size(); ++i) {
    const Fixup& fixup = section.fixups[i];
    if (fixup.kind == FixupKind::StackExtra)
      extras_.emplace(placement.slots[i].address, &fixup.value);
    if (!makes_pointers || is_branch_operand(section, fixup)) continue;
    for (const Term& term : fixup.value) {
      const auto address =
          term.operation == Operation::Symbol ? address_of_function(term.operand) : std::nullopt;
      const Symbol* function = address ? image_.function_at(*address) : nullptr;
      if (function != nullptr && function->value == *address) pointer_targets_.insert(*address);
    }
  }
}

StackSizes::Context& StackSizes::context_for(const std::set<uint32_t>& pointer_callers) {
  return contexts_.try_emplace(pointer_callers, Context{pointer_callers}).first->second;
}

StackSizes::Need StackSizes::unbounded(uint32_t function, std::string_view cause,
                                       std::string_view remedy) const {
  const Symbol* symbol = image_.function_at(function);
  const std::string name = symbol == nullptr ? image_.describe(function) : demangle(symbol->name);
  return {0, fmt::format("'{}' {}; give a bound with {}", name, cause,
                         fmt::format(fmt::runtime(remedy), name.substr(0, name.find('('))))};
}

StackSizes::Need StackSizes::of_symbol(SymbolIndex function, Context& context) {
  const auto address = address_of_function(function);
  return address ? of_address(*address, context) : Need{};
}

StackSizes::Need StackSizes::of_address(uint32_t function, Context& context) {
  if (context.pointer_callers.contains(function)) return {.leads_back = true};
  if (const auto known = context.needs.find(function); known != context.needs.end()) {
    if (known->second) return *known->second;
    if (depth_limits_.contains(function)) return {.reentries = {{function, 0}}};
    return unbounded(function, "is recursive", "WEFT_RECURSION_DEPTH({}, levels)");
  }
  if (depth_ == kMaxCallDepth) return unbounded(function, "is called too many levels down");
  if (steps_ > kMaxSteps) return unbounded(function, "is reached in too many ways");
  context.needs[function].reset();
  ++depth_;
  const auto bound = bounds_.find(function);
  Need need =
      bound == bounds_.end() ? measure(function, context) : evaluate(*bound->second, context);
  add_recursion(function, need, context);
  --depth_;
  context.needs[function] = need;
  // What is part of a recursion above holds only there.
  if (!need.reentries.empty()) context.needs.erase(function);
  return need;
}

void StackSizes::add_recursion(uint32_t function, Need& need, Context& context) {
  const auto reentry = need.reentries.extract(function);
  if (!reentry) return;
  const int64_t levels =
      std::clamp<int64_t>(evaluate(*depth_limits_[function], context).words, 1, INT32_MAX);
  include(need, Need(need), (levels - 1) * reentry.mapped());
}

StackSizes::Need StackSizes::measure(uint32_t function, Context& context) {
  const auto [entry, is_new] = frames_.try_emplace(function);
  if (is_new) entry->second = trace_frames(image_, function);
  const Frames& frames = entry->second;
  steps_ += 1 + frames.calls.size();

  Need need{frames.deepest};
  std::optional<Need> through_pointer;
  for (const Frames::Call& call : frames.calls) {
    if (!call.target && !through_pointer) through_pointer = of_pointer_call(function, context);
    include(need, call.target ? of_address(*call.target, context) : *through_pointer, call.depth);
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

StackSizes::Need StackSizes::of_pointer_call(uint32_t caller, const Context& context) {
  if (&context == &without_pointers_) return {};
  steps_ += pointer_targets_.size() + context.pointer_callers.size();
  if (steps_ > kMaxSteps) return unbounded(caller, "calls too many functions through pointers");
  std::set<uint32_t> callers = context.pointer_callers;
  callers.insert(caller);
  Context& inner = context_for(callers);
  Need need;
  for (const uint32_t target : pointer_targets_) {
    if (const Need part = of_address(target, inner); !part.leads_back) include(need, part, 0);
  }
  return need;
}

StackSizes::Need StackSizes::evaluate(const Expression& expression, Context& context) {
  Need need;
  Evaluator evaluator(program_, [&](const Term& term) {
    if (term.operation == Operation::Symbol) return layout_.address_of(term.operand);
    const Need part = of_symbol(term.operand, context);
    include(need, part, 0);
    return Value{part.words};
  });
  need.words = std::clamp<int64_t>(evaluator.evaluate(expression).number, 0, kMostWords);
  return need;
}

}  // namespace weft::toolchain

#include "tools/toolchain/linker/evaluator.hpp"

namespace weft::toolchain {
namespace {

constexpr unsigned kMaxDefinitionDepth = 1000;

}  // namespace

std::vector<Value> Evaluator::evaluate_list(const Expression& expression) {
  std::vector<Value> stack;
  for (const Term& term : expression) {
    if (term.operation == Operation::Constant) {
      stack.push_back({term.operand});
    } else if (term.names_symbol()) {
      stack.push_back(term.operation == Operation::Symbol ? value_of(term.operand) : leaves_(term));
    } else {
      apply(term.operation, stack);
    }
  }
  return stack;
}

Value Evaluator::value_of(SymbolIndex symbol) {
  const ObjectSymbol& definition = program_.symbols[symbol];
  if (definition.value.empty()) return leaves_({Operation::Symbol, symbol});
  if (const auto [entry, is_new] = known_.try_emplace(symbol); !is_new) {
    if (!entry->second) support::fail("'{}' is defined in terms of itself", definition.name);
    return *entry->second;
  }
  if (++depth_ > kMaxDefinitionDepth) {
    support::fail("definitions of symbols nest deeper than the limit of {}", kMaxDefinitionDepth);
  }
  const Value value = evaluate(definition.value);
  --depth_;
  known_[symbol] = value;
  return value;
}

}  // namespace weft::toolchain

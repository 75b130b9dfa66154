#pragma once

#include <functional>

#include "tools/toolchain/linker/program.hpp"

namespace weft::toolchain {

// Evaluates expressions through the symbols that .set defines.
class Evaluator {
 public:
  // Gives the value of a label, of a symbol that no object defines, or of a StackWords term.
  using Leaves = std::function<Value(const Term&)>;

  Evaluator(const Program& program, Leaves leaves)
      : program_(program), leaves_(std::move(leaves)) {}

  Value evaluate(const Expression& expression) { return evaluate_list(expression).front(); }
  std::vector<Value> evaluate_list(const Expression& expression);
  Value value_of(SymbolIndex symbol);
  // Call when the leaves have changed.
  void forget() { known_.clear(); }

 private:
  const Program& program_;
  Leaves leaves_;
  std::unordered_map<SymbolIndex, std::optional<Value>> known_;  // nothing while it is evaluated
  unsigned depth_ = 0;
};

}  // namespace weft::toolchain

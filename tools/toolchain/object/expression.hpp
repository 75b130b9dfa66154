// Expressions in postfix form. The assembler folds what it can and leaves the rest to the linker.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace weft::toolchain {

// Object files store these numbers.
enum class Operation : uint8_t {
  Constant,
  Symbol,
  StackWords,  // of the function whose symbol is the operand
  Negate,
  Complement,
  Not,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  LogicalAnd,
  LogicalOr,
  Maximum,
  Select
};

struct Term {
  Operation operation = Operation::Constant;
  int64_t operand = 0;  // a constant or a symbol's index

  bool names_symbol() const {
    return operation == Operation::Symbol || operation == Operation::StackWords;
  }
};

using Expression = std::vector<Term>;

// XS1 assembly tells addresses from numbers: dp[3] counts words, while dp[table] names a place.
struct Value {
  int64_t number = 0;
  int64_t addresses = 0;  // how many were added, less those subtracted

  bool is_address() const { return addresses != 0; }
};

unsigned operand_count(Operation operation);

// Replaces the operands on top of `stack` with the result.
void apply(Operation operation, std::vector<Value>& stack);

// Appends an operation, or its result if its operands are constants.
void append_operation(Expression& expression, Operation operation);

inline Expression constant_expression(int64_t value) { return {{Operation::Constant, value}}; }
std::optional<int64_t> constant_value(const Expression& expression);

// Fails unless `value` can be stored in `bytes` bytes, as either a signed or an unsigned number.
void check_data_fits(int64_t value, unsigned bytes);

}  // namespace weft::toolchain

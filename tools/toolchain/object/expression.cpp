#include "tools/toolchain/object/expression.hpp"

#include <algorithm>

#include "tools/support/error.hpp"

namespace weft::toolchain {
namespace {

// Arithmetic wraps at 64 bits.
int64_t apply_binary(Operation operation, int64_t left, int64_t right) {
  const auto unsigned_left = static_cast<uint64_t>(left);
  const auto unsigned_right = static_cast<uint64_t>(right);
  switch (operation) {
    case Operation::Add:
      return unsigned_left + unsigned_right;
    case Operation::Subtract:
      return unsigned_left - unsigned_right;
    case Operation::Multiply:
      return unsigned_left * unsigned_right;
    case Operation::Divide:
    case Operation::Remainder:
      if (right == 0) support::fail("division by zero");
      if (right == -1) return operation == Operation::Divide ? -unsigned_left : 0;
      return operation == Operation::Divide ? left / right : left % right;
    case Operation::ShiftLeft:
    case Operation::ShiftRight:
      if (unsigned_right > 63) support::fail("shift count {} is outside 0 to 63", right);
      return operation == Operation::ShiftLeft ? left << right : left >> right;
    case Operation::And:
      return left & right;
    case Operation::Or:
      return left | right;
    case Operation::Xor:
      return left ^ right;
    case Operation::Equal:
      return left == right;
    case Operation::NotEqual:
      return left != right;
    case Operation::Less:
      return left < right;
    case Operation::LessOrEqual:
      return left <= right;
    case Operation::Greater:
      return left > right;
    case Operation::GreaterOrEqual:
      return left >= right;
    case Operation::LogicalAnd:
      return left != 0 && right != 0;
    case Operation::LogicalOr:
      return left != 0 || right != 0;
    default:
      return std::max(left, right);
  }
}

Value apply_to(Operation operation, const Value* operands) {
  const Value& first = operands[0];
  switch (operation) {
    case Operation::Negate:
      return {apply_binary(Operation::Subtract, 0, first.number)};
    case Operation::Complement:
      return {~first.number};
    case Operation::Not:
      return {first.number == 0};
    case Operation::Select:
      return operands[first.number != 0 ? 1 : 2];
    default:
      const bool keeps_address = operation == Operation::Add || operation == Operation::Subtract;
      return {apply_binary(operation, first.number, operands[1].number),
              keeps_address ? apply_binary(operation, first.addresses, operands[1].addresses) : 0};
  }
}

}  // namespace

unsigned operand_count(Operation operation) {
  if (operation < Operation::Negate) return 0;
  if (operation < Operation::Add) return 1;
  return operation == Operation::Select ? 3 : 2;
}

void apply(Operation operation, std::vector<Value>& stack) {
  const size_t first = stack.size() - operand_count(operation);
  stack[first] = apply_to(operation, &stack[first]);
  stack.resize(first + 1);
}

void append_operation(Expression& expression, Operation operation) {
  const size_t first = expression.size() - operand_count(operation);
  std::vector<Value> operands;
  for (size_t i = first; i < expression.size(); ++i) {
    if (expression[i].operation != Operation::Constant) {
      expression.push_back({operation});
      return;
    }
    operands.push_back({expression[i].operand});
  }
  expression.resize(first);
  expression.push_back({Operation::Constant, apply_to(operation, operands.data()).number});
}

std::optional<int64_t> constant_value(const Expression& expression) {
  if (expression.size() != 1 || expression[0].operation != Operation::Constant) return std::nullopt;
  return expression[0].operand;
}

void check_data_fits(int64_t value, unsigned bytes) {
  if (bytes < 8 && (value < -(int64_t{1} << (8 * bytes - 1)) || value >> 8 * bytes > 0)) {
    support::fail("value {} is out of range for {} bits", value, 8 * bytes);
  }
}

}  // namespace weft::toolchain

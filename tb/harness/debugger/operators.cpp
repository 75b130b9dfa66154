#include "tb/harness/debugger/operators.hpp"

#include <bit>
#include <cmath>

#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

bool is_pointer(const Value& value) { return value.type->kind == Type::Kind::kPointer; }
bool is_float(const Value& value) { return value.type->kind == Type::Kind::kFloat; }

// C does arithmetic on nothing narrower than an int.
TypePointer promoted(const Type& type) {
  return integer_type(std::max(type.size, 4U), type.is_signed || type.size < 4);
}

TypePointer common_integer(const Type& left, const Type& right) {
  const TypePointer first = promoted(left);
  const TypePointer second = promoted(right);
  if (first->size != second->size) return first->size > second->size ? first : second;
  return first->is_signed ? second : first;
}

template <typename Number>
std::optional<bool> compare_by(std::string_view symbol, Number left, Number right) {
  if (symbol == "==") return left == right;
  if (symbol == "!=") return left != right;
  if (symbol == "<") return left < right;
  if (symbol == "<=") return left <= right;
  if (symbol == ">") return left > right;
  if (symbol == ">=") return left >= right;
  return std::nullopt;
}

[[noreturn]] void refuse_operands(std::string_view symbol, const Value& left, const Value& right) {
  support::fail("`{}` cannot take a {} and a {}", symbol, left.type->name, right.type->name);
}

}  // namespace

Value int_value(int64_t number) { return Value::of_bits(integer_type(4, true), number); }

Value float_value(double number, uint32_t size) {
  return Value::of_bits(float_type(size), size == sizeof(float)
                                              ? std::bit_cast<uint32_t>(static_cast<float>(number))
                                              : std::bit_cast<uint64_t>(number));
}

Value Operators::referent(const Value& value) const {
  if (value.type->kind != Type::Kind::kReference) return value;
  return {frame_.info.complete(value.type->target), bits(value)};
}

Value Operators::address_of(const Value& value) {
  if (!value.address) support::fail("the value is not in memory, so it has no address");
  return Value::of_bits(pointer_to(value.type), *value.address);
}

Value Operators::scalar(const Value& value) const {
  const Type& type = *value.type;
  if (type.kind == Type::Kind::kArray) {
    if (!value.address) throw OptimisedOut{};
    return address_of({type.target, value.address});
  }
  if (type.kind == Type::Kind::kFunction) return address_of(value);
  if (type.is_integer() || is_pointer(value) || is_float(value)) return value;
  support::fail("a {} is not a number or a pointer",
                type.name.empty() ? "structure" : "value of type " + type.name);
}

Value Operators::dereference(const Value& pointer) const {
  if (pointer.type->kind == Type::Kind::kArray) return element(pointer, int_value(0));
  const Value address = scalar(pointer);
  if (!is_pointer(address))
    support::fail("a value of type {} is not a pointer", address.type->name);
  return {frame_.info.complete(address.type->target), bits(address)};
}

Value Operators::element(const Value& array, const Value& index) const {
  if (array.type->kind != Type::Kind::kArray || array.address) {
    return dereference(binary("+", array, index));
  }
  // The compiler has spread this array over registers.
  const uint64_t position = bits(cast(index, integer_type(4, true)));
  if (!is_skipping && position >= array.type->count.value_or(0)) throw OptimisedOut{};
  return frame_.part_of(array, array.type->target, position * array.type->target->size);
}

std::optional<Value> Operators::find_member(const Value& structure, const std::string& name) const {
  if (structure.type->kind != Type::Kind::kStructure) return std::nullopt;
  const std::vector<Member> members = members_of(*structure.type);
  for (const Member& member : members) {
    if (member.name != name) continue;
    if (is_skipping && member.bits != 0) return Value{member.type};
    return referent(frame_.member_of(structure, member));
  }
  for (const Member& member : members) {
    if (!member.name.empty() || !member.bit_offset) continue;
    if (auto found = find_member(frame_.member_of(structure, member), name)) return found;
  }
  return std::nullopt;
}

Value Operators::cast(const Value& value, const TypePointer& type) const {
  // A symbol from a file without -g is just a place.
  if (value.type->kind == Type::Kind::kOther && value.address) return {type, value.address};
  const Value from = scalar(value);
  scalar(Value{type, 0});
  if (type->kind == Type::Kind::kFloat) return float_value(real(from), type->size);
  if (type->kind == Type::Kind::kBoolean) return Value::of_bits(type, is_true(from) ? 1 : 0);
  if (!is_float(from)) return Value::of_bits(type, bits(from));
  const double number = real(from);
  if (!(number >= -0x1p63 && number < 0x1p64)) support::fail("{} fits no integer", number);
  return Value::of_bits(type,
                        number < 0 ? static_cast<int64_t>(number) : static_cast<uint64_t>(number));
}

bool Operators::is_true(const Value& value) const { return real(scalar(value)) != 0; }

Value Operators::unary(char symbol, const Value& operand) const {
  if (symbol == '*') return dereference(operand);
  if (symbol == '&') return address_of(operand);
  if (symbol == '!') return int_value(is_true(operand) ? 0 : 1);
  if (symbol == '~') return binary("^", operand, int_value(-1));
  return binary("*", operand, int_value(symbol == '-' ? -1 : 1));
}

Value Operators::binary(std::string_view symbol, const Value& left, const Value& right) const {
  if (symbol == "@") {
    const uint64_t count = bits(cast(right, integer_type(8, true)));
    if (count == 0 || count > UINT16_MAX)
      support::fail("`@` takes a count from 1 to {}", UINT16_MAX);
    return {array_of(left.type, count), bits(address_of(left))};
  }
  const Value first = scalar(left);
  const Value second = scalar(right);
  if (is_float(first) || is_float(second)) return on_floats(symbol, first, second);
  if (is_pointer(first) || is_pointer(second)) return on_pointers(symbol, first, second);
  return on_integers(symbol, first, second);
}

int64_t Operators::stride(const Value& pointer) const {
  const TypePointer target = frame_.info.complete(pointer.type->target);
  if (target->size != 0 || target->kind == Type::Kind::kOther) return std::max(target->size, 1U);
  support::fail("the size of {} is not known", target->name);
}

Value Operators::on_pointers(std::string_view symbol, const Value& left, const Value& right) const {
  if (const auto result = compare_by<uint32_t>(symbol, bits(left), bits(right))) {
    return int_value(*result ? 1 : 0);
  }
  const bool has_two = is_pointer(left) && is_pointer(right);
  if (symbol == "-" && has_two) {
    return int_value(static_cast<int32_t>(bits(left) - bits(right)) / stride(left));
  }
  if (symbol == "+" && !is_pointer(left)) return on_pointers(symbol, right, left);
  if (has_two || !is_pointer(left) || (symbol != "+" && symbol != "-")) {
    refuse_operands(symbol, left, right);
  }
  const uint64_t distance = bits(right) * stride(left);
  return Value::of_bits(left.type, symbol == "+" ? bits(left) + distance : bits(left) - distance);
}

Value Operators::on_floats(std::string_view symbol, const Value& left, const Value& right) const {
  if (is_pointer(left) || is_pointer(right)) refuse_operands(symbol, left, right);
  const TypePointer type = float_type(
      std::max(is_float(left) ? left.type->size : 0, is_float(right) ? right.type->size : 0));
  const double first = real(cast(left, type));
  const double second = real(cast(right, type));
  if (const auto result = compare_by(symbol, first, second)) return int_value(*result ? 1 : 0);
  if (symbol == "+") return float_value(first + second, type->size);
  if (symbol == "-") return float_value(first - second, type->size);
  if (symbol == "*") return float_value(first * second, type->size);
  if (symbol == "/") return float_value(first / second, type->size);
  refuse_operands(symbol, left, right);
}

Value Operators::on_integers(std::string_view symbol, const Value& left, const Value& right) const {
  const bool is_shift = symbol == "<<" || symbol == ">>";
  const TypePointer type =
      is_shift ? promoted(*left.type) : common_integer(*left.type, *right.type);
  const uint64_t first = bits(cast(left, type));
  const uint64_t second = bits(is_shift ? right : cast(right, type));
  const auto signed_first = static_cast<int64_t>(first);
  const auto signed_second = static_cast<int64_t>(second);
  if (const auto result = type->is_signed ? compare_by(symbol, signed_first, signed_second)
                                          : compare_by(symbol, first, second)) {
    return int_value(*result ? 1 : 0);
  }
  if (is_shift && second >= 8 * type->size) support::fail("cannot shift by {}", signed_second);
  if ((symbol == "/" || symbol == "%") && second == 0) support::fail("division by zero");
  const auto quotient = [&]() -> uint64_t {
    if (!type->is_signed) return first / second;
    return signed_second == -1 ? -first : signed_first / signed_second;
  };
  switch (symbol[0]) {
    case '+':
      return Value::of_bits(type, first + second);
    case '-':
      return Value::of_bits(type, first - second);
    case '*':
      return Value::of_bits(type, first * second);
    case '/':
      return Value::of_bits(type, quotient());
    case '%':
      return Value::of_bits(type, first - quotient() * second);
    case '&':
      return Value::of_bits(type, first & second);
    case '|':
      return Value::of_bits(type, first | second);
    case '^':
      return Value::of_bits(type, first ^ second);
    case '<':
      return Value::of_bits(type, first << second);
    default:
      return Value::of_bits(type, type->is_signed ? signed_first >> second : first >> second);
  }
}

}  // namespace weft::harness

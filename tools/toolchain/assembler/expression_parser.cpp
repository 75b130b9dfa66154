#include "tools/toolchain/assembler/expression_parser.hpp"

#include <charconv>

#include "tools/support/error.hpp"

namespace weft::toolchain {
namespace {

constexpr int kMaxExpressionDepth = 256;

struct BinaryOperator {
  std::string_view token;
  Operation operation;
  int precedence;
};

// A token comes before any that it starts with.
constexpr std::array kBinaryOperators = std::to_array<BinaryOperator>({
    {"||", Operation::LogicalOr, 1},
    {"&&", Operation::LogicalAnd, 2},
    {"|", Operation::Or, 3},
    {"^", Operation::Xor, 4},
    {"&", Operation::And, 5},
    {"==", Operation::Equal, 6},
    {"!=", Operation::NotEqual, 6},
    {"<<", Operation::ShiftLeft, 8},
    {">>", Operation::ShiftRight, 8},
    {"<=", Operation::LessOrEqual, 7},
    {">=", Operation::GreaterOrEqual, 7},
    {"<", Operation::Less, 7},
    {">", Operation::Greater, 7},
    {"$M", Operation::Maximum, 7},
    {"+", Operation::Add, 9},
    {"-", Operation::Subtract, 9},
    {"*", Operation::Multiply, 10},
    {"/", Operation::Divide, 10},
    {"%", Operation::Remainder, 10},
});

int64_t parse_number(std::string_view word) {
  std::string text = lower_case(word);
  text.erase(text.find_last_not_of("ul") + 1);
  int base = text.starts_with('0') ? 8 : 10;
  if (text.starts_with("0x") || text.starts_with("0b")) {
    base = text[1] == 'x' ? 16 : 2;
    text.erase(0, 2);
  }
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error == std::errc::result_out_of_range) support::fail("{} needs more than 64 bits", word);
  if (error != std::errc{} || end != text.data() + text.size()) {
    support::fail("'{}' is not a number", word);
  }
  return static_cast<int64_t>(value);
}

struct ExpressionParser {
  Cursor& cursor;
  ObjectBuilder& builder;
  NamedConstants constants;
  Expression terms{};

  void conditional(int depth) {
    binary(1, depth);
    if (!cursor.accept("?")) return;
    conditional(depth + 1);
    cursor.expect(":");
    conditional(depth + 1);
    append_operation(terms, Operation::Select);
  }

  const BinaryOperator* next_operator() {
    const std::string_view rest = cursor.rest();
    for (const BinaryOperator& candidate : kBinaryOperators) {
      if (rest.starts_with(candidate.token)) return &candidate;
    }
    return nullptr;
  }

  void binary(int least_precedence, int depth) {
    unary(depth);
    while (const BinaryOperator* next = next_operator()) {
      if (next->precedence < least_precedence) return;
      cursor.expect(next->token);
      binary(next->precedence + 1, depth);
      append_operation(terms, next->operation);
    }
  }

  void unary(int depth) {
    if (depth > kMaxExpressionDepth) {
      support::fail("the expression nests deeper than the limit of {}", kMaxExpressionDepth);
    }
    const auto prefix = [&](std::string_view token, Operation operation) {
      if (!cursor.accept(token)) return false;
      unary(depth + 1);
      append_operation(terms, operation);
      return true;
    };
    if (prefix("-", Operation::Negate) || prefix("~", Operation::Complement) ||
        prefix("!", Operation::Not)) {
      return;
    }
    if (cursor.accept("+")) {
      unary(depth + 1);
    } else if (cursor.accept("(")) {
      conditional(depth + 1);
      cursor.expect(")");
    } else {
      terms.push_back(operand());
    }
  }

  Term operand() {
    const char first = cursor.peek();
    if (first == '\'') return {Operation::Constant, cursor.character()};
    if (is_digit(first)) return number_or_label(cursor.word());
    if (first != '"' && !is_name_character(first)) cursor.fail_expecting("a number or a symbol");
    const std::string name = cursor.name();
    if (name == ".") return builder.here();
    if (constants != nullptr && !builder.is_defined(name)) {
      if (const auto value = constants(name)) return {Operation::Constant, *value};
    }
    return builder.reference(name);
  }

  Term number_or_label(std::string_view word) {
    const std::string suffix = lower_case(word.substr(word.size() - 1));
    if ((suffix == "b" || suffix == "f") &&
        word.find_first_not_of("0123456789") == word.size() - 1) {
      return builder.numeric_reference(word.substr(0, word.size() - 1), suffix == "f");
    }
    return {Operation::Constant, parse_number(word)};
  }
};

}  // namespace

Expression parse_expression(Cursor& cursor, ObjectBuilder& builder, NamedConstants constants) {
  ExpressionParser parser{cursor, builder, constants};
  parser.conditional(0);
  return std::move(parser.terms);
}

int64_t parse_constant(Cursor& cursor, ObjectBuilder& builder) {
  Cursor start = cursor;
  const auto value = constant_value(parse_expression(cursor, builder));
  if (!value) start.fail_expecting("a constant that is known at this point");
  return *value;
}

}  // namespace weft::toolchain

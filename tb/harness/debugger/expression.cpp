#include "tb/harness/debugger/expression.hpp"

#include <dwarf.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "tb/harness/debugger/operators.hpp"
#include "tools/support/error.hpp"
#include "tools/toolchain/assembler/cursor.hpp"

namespace weft::harness {
namespace {

constexpr unsigned kDeepestExpression = 256;

struct Infix {
  std::string_view symbol;
  int precedence;
};

// A symbol comes before any that it starts with.
constexpr std::array kInfixes = std::to_array<Infix>({{"||", 1},
                                                      {"&&", 2},
                                                      {"|", 3},
                                                      {"^", 4},
                                                      {"&", 5},
                                                      {"==", 6},
                                                      {"!=", 6},
                                                      {"<<", 8},
                                                      {">>", 8},
                                                      {"<=", 7},
                                                      {">=", 7},
                                                      {"<", 7},
                                                      {">", 7},
                                                      {"@", 9},
                                                      {"+", 10},
                                                      {"-", 10},
                                                      {"*", 11},
                                                      {"/", 11},
                                                      {"%", 11}});

constexpr std::array kTypeWords = std::to_array<std::string_view>(
    {"const", "volatile", "struct", "union", "enum", "class", "signed", "unsigned", "char", "short",
     "int", "long", "float", "double", "void", "bool", "_Bool"});

Value integer_literal(std::string_view text) {
  std::string digits = toolchain::lower_case(text);
  const std::string suffix = digits.substr(digits.find_last_not_of("ul") + 1);
  digits.resize(digits.size() - suffix.size());
  int base = digits.starts_with('0') ? 8 : 10;
  if (digits.starts_with("0x") || digits.starts_with("0b")) {
    base = digits[1] == 'x' ? 16 : 2;
    digits.erase(0, 2);
  }
  uint64_t number = 0;
  const char* const last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(digits.data(), last, number, base);
  if (error != std::errc{} || end != last) support::fail("`{}` is not a number", text);
  const bool is_unsigned = suffix.find('u') != std::string::npos;
  const uint64_t largest_narrow = is_unsigned || base != 10 ? UINT32_MAX : INT32_MAX;
  const bool is_wide = number > largest_narrow || suffix.find("ll") != std::string::npos;
  const uint64_t largest_signed = is_wide ? INT64_MAX : INT32_MAX;
  return Value::of_bits(integer_type(is_wide ? 8 : 4, !is_unsigned && number <= largest_signed),
                        number);
}

class ExpressionReader {
 public:
  ExpressionReader(const SourceFrame& frame, std::string_view text)
      : frame_(frame), operators_(frame), cursor_(text) {}

  Value read() {
    Value value = binary(0);
    cursor_.expect_end();
    return value;
  }

  bool is_variable(const std::string& text) const {
    try {
      if (find_local(text) || find_own_member(text)) return true;
    } catch (const OptimisedOut&) {
      return true;
    }
    auto global = frame_.info.find_value(text, frame_.function);
    return global && dwarf_tag(&global->entry) != DW_TAG_enumerator;
  }

 private:
  // Consumes the characters for which `belongs` holds.
  template <typename Predicate>
  std::string take_while(Predicate belongs) {
    const std::string_view rest = cursor_.rest();
    std::string text(rest.begin(), std::find_if_not(rest.begin(), rest.end(), belongs));
    cursor_ = toolchain::Cursor(rest.substr(text.size()));
    return text;
  }

  std::string name_part() {
    return take_while([](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '_' || letter == ':' || letter > 0x7F;
    });
  }

  // What comes next, from a < to the > that closes it. Empty if there is no such thing.
  std::string_view angle_brackets() {
    const std::string_view rest = cursor_.rest();
    if (!rest.starts_with('<')) return {};
    int depth = 0;
    for (size_t at = 0; at < rest.size(); ++at) {
      if (rest[at] == '<') ++depth;
      if (rest[at] == '>' && --depth == 0) return rest.substr(0, at + 1);
    }
    return {};
  }

  // A < starts template arguments only if they make the name of a type, or of a variable.
  std::string name() {
    std::string text = name_part();
    for (std::string_view arguments; !(arguments = angle_brackets()).empty();) {
      const std::string longer = text + std::string(arguments);
      toolchain::Cursor after(cursor_.rest().substr(arguments.size()));
      const bool is_scope = after.rest().starts_with("::");
      if (!is_scope && !frame_.info.find_type(longer, frame_.function) &&
          !frame_.info.find_value(longer, frame_.function)) {
        break;
      }
      cursor_ = after;
      text = is_scope ? longer + name_part() : longer;
    }
    return text;
  }

  template <typename Read>
  Value skipping_if(bool skips, Read read_operand) {
    const bool was_skipping =
        std::exchange(operators_.is_skipping, operators_.is_skipping || skips);
    Value value = read_operand();
    operators_.is_skipping = was_skipping;
    return value;
  }

  Value binary(int least_precedence) {
    for (Value left = unary();;) {
      const auto* infix = std::ranges::find_if(
          kInfixes, [&](const Infix& each) { return cursor_.rest().starts_with(each.symbol); });
      if (infix == kInfixes.end() || infix->precedence < least_precedence) return left;
      cursor_.expect(infix->symbol);
      const auto right = [&] { return binary(infix->precedence + 1); };
      if (infix->symbol != "&&" && infix->symbol != "||") {
        left = operators_.binary(infix->symbol, left, right());
        continue;
      }
      const bool is_decided = operators_.is_true(left) == (infix->symbol == "||");
      const Value other = skipping_if(is_decided, right);
      left = int_value(operators_.is_true(is_decided ? left : other) ? 1 : 0);
    }
  }

  Value unary() {
    if (++depth_ > kDeepestExpression) {
      support::fail("the expression nests deeper than the limit of {}", kDeepestExpression);
    }
    Value value = prefixed();
    --depth_;
    return value;
  }

  Value prefixed() {
    if (cursor_.rest().starts_with("++") || cursor_.rest().starts_with("--")) {
      support::fail("an expression cannot change the program");
    }
    for (const char symbol : std::string_view("*&!~-+")) {
      if (cursor_.accept({&symbol, 1})) return operators_.unary(symbol, unary());
    }
    if (const TypePointer type = bracketed_type()) return operators_.cast(unary(), type);
    const toolchain::Cursor start = cursor_;
    if (name() == "sizeof") {
      TypePointer type = bracketed_type();
      if (!type) type = skipping_if(true, [&] { return unary(); }).type;
      return Value::of_bits(integer_type(4, false), type->size);
    }
    cursor_ = start;
    return postfixed(primary());
  }

  // Null, with nothing consumed, unless a type in brackets comes next.
  TypePointer bracketed_type() {
    const toolchain::Cursor start = cursor_;
    if (!cursor_.accept("(")) return nullptr;
    std::vector<std::string> words;
    std::string named;
    for (std::string word; !(word = name()).empty();) {
      (std::ranges::count(kTypeWords, word) != 0 ? words.emplace_back() : named) = word;
    }
    TypePointer type;
    if (named.empty()) {
      type = built_in_type(words);
    } else if (!words.empty() || !find_local(named)) {
      type = find_type(named, !words.empty());
    }
    if (!type && !words.empty()) support::fail("the program has no type `{}`", named);
    if (!type) {
      cursor_ = start;
      return nullptr;
    }
    while (cursor_.accept("*")) type = pointer_to(type);
    cursor_.expect(")");
    return frame_.info.complete(type);
  }

  // In C a variable may have the name of a structure. DWARF has only the types that are used.
  TypePointer find_type(const std::string& text, bool has_keyword) const {
    if (!has_keyword && frame_.info.find_value(text, frame_.function)) return nullptr;
    for (const uint32_t size : {1, 2, 4, 8}) {
      for (const bool is_signed : {false, true}) {
        if (integer_type(size, is_signed)->name == text) return integer_type(size, is_signed);
      }
    }
    return frame_.info.find_type(text, frame_.function);
  }

  Value postfixed(Value value) {
    for (;;) {
      if (cursor_.accept("[")) {
        value = operators_.element(value, binary(0));
        cursor_.expect("]");
      } else if (cursor_.accept("->") || cursor_.accept(".")) {
        value = member(value.type->kind == Type::Kind::kStructure ? value
                                                                  : operators_.dereference(value));
      } else {
        return value;
      }
    }
  }

  Value member(const Value& structure) {
    const std::string text = name();
    if (text.empty()) cursor_.fail_expecting("the name of a member");
    if (auto found = operators_.find_member(structure, text)) return *found;
    support::fail("{} has no member `{}`",
                  structure.type->name.empty() ? "the structure" : structure.type->name, text);
  }

  Value primary() {
    if (cursor_.accept("(")) {
      Value value = binary(0);
      cursor_.expect(")");
      return value;
    }
    if (cursor_.peek() == '\'') return Value::of_bits(built_in_type({"char"}), cursor_.character());
    if (toolchain::is_digit(cursor_.peek())) return number();
    if (cursor_.accept("$")) return register_value(name());
    const std::string text = name();
    if (text.empty()) cursor_.fail_expecting("a name or a number");
    return operators_.referent(named_value(text));
  }

  Value number() {
    const std::string_view rest = cursor_.rest();
    const size_t after_digits = rest.find_first_not_of("0123456789");
    if (after_digits == std::string_view::npos || rest.find_first_of(".eE") != after_digits) {
      return integer_literal(name());
    }
    double real = 0;
    const auto [end, error] = std::from_chars(rest.begin(), rest.end(), real);
    if (error != std::errc{}) cursor_.fail_expecting("a number that a double can hold");
    cursor_ = toolchain::Cursor({end, rest.end()});
    return float_value(real, cursor_.accept("f") ? sizeof(float) : sizeof(double));
  }

  Value register_value(const std::string& text) const {
    const TypePointer word = integer_type(4, false);
    if (text == "pc") return Value::of_bits(word, frame_.call.pc);
    for (unsigned number = 0; number < isa::kRegisters; ++number) {
      if (text != isa::register_name(number)) continue;
      const auto contents = frame_.call.registers[number];
      return contents ? Value::of_bits(word, *contents) : Value{word};
    }
    support::fail("there is no register `{}`", text);
  }

  std::optional<Dwarf_Die> find_local(const std::string& text) const {
    for (const Dwarf_Die& variable : frame_.variables()) {
      if (name_of(variable) == text) return variable;
    }
    return std::nullopt;
  }

  // A member of the object whose method this is.
  std::optional<Value> find_own_member(const std::string& text) const {
    const auto self = find_local("this");
    if (!self || !has_attribute(*self, DW_AT_artificial)) return std::nullopt;
    const Value pointer = frame_.value_of(*self);
    Operators by_type = operators_;
    by_type.is_skipping = true;
    if (!by_type.find_member(by_type.dereference(pointer), text)) return std::nullopt;
    return operators_.find_member(operators_.dereference(pointer), text);
  }

  Value named_value(const std::string& text) const {
    if (const auto local = find_local(text)) return frame_.value_of(*local);
    if (auto own = find_own_member(text)) return *own;
    if (auto global = frame_.info.find_value(text, frame_.function)) {
      if (dwarf_tag(&global->entry) != DW_TAG_enumerator) return frame_.value_of(global->entry);
      return Value::of_bits(read_type(global->parent),
                            number_attribute(global->entry, DW_AT_const_value).value_or(0));
    }
    if (text == "true" || text == "false") {
      return Value::of_bits(built_in_type({"bool"}), text == "true" ? 1 : 0);
    }
    if (text == "NULL" || text == "nullptr")
      return Value::of_bits(pointer_to(built_in_type({"void"})), 0);
    const toolchain::Symbol* symbol = frame_.info.image().find_symbol(text);
    if (symbol == nullptr) {
      support::fail("there is no variable `{}` here{}", text,
                    frame_.function.scopes.empty() ? ", in code that was built without -g" : "");
    }
    if (symbol->kind == toolchain::SymbolKind::Constant) return int_value(symbol->value);
    const bool is_function = symbol->kind == toolchain::SymbolKind::Function;
    return {is_function ? std::make_shared<const Type>(Type{Type::Kind::kFunction, "function"})
                        : built_in_type({"void"}),
            symbol->value};
  }

  const SourceFrame& frame_;
  Operators operators_;
  toolchain::Cursor cursor_;
  unsigned depth_ = 0;
};

}  // namespace

Value evaluate_expression(const SourceFrame& frame, std::string_view text) {
  return ExpressionReader(frame, text).read();
}

bool names_variable(const SourceFrame& frame, const std::string& name) {
  return ExpressionReader(frame, name).is_variable(name);
}

}  // namespace weft::harness

#include "tools/toolchain/assembler/cursor.hpp"

#include <algorithm>
#include <charconv>

#include "tools/support/error.hpp"

namespace weft::toolchain {
namespace {

constexpr std::string_view kBlanks = " \t\r\f\v";

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& character : result) {
    if (character >= 'A' && character <= 'Z') character += 'a' - 'A';
  }
  return result;
}

bool is_digit(char character) { return character >= '0' && character <= '9'; }

bool is_name_character(char character) {
  const auto code = static_cast<unsigned char>(character);
  return is_digit(character) || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z') || code == '_' ||
         code == '.' || code == '$' || code >= 0x80;
}

size_t literal_length(std::string_view text) {
  // An apostrophe may be prose, so its partner must be close: '\x41' is the longest.
  const size_t limit = text[0] == '"' ? text.size() : std::min<size_t>(text.size(), 6);
  for (size_t i = 1; i < limit && text[i] != '\n'; ++i) {
    if (text[i] == text[0]) return i + 1;
    if (text[i] == '\\' && text.substr(i + 1, 1) != "\n") ++i;
  }
  return 1;
}

std::string_view Cursor::rest() {
  text_.remove_prefix(std::min(text_.find_first_not_of(kBlanks), text_.size()));
  return text_;
}

char Cursor::peek() { return at_end() ? '\0' : text_[0]; }

bool Cursor::accept(std::string_view token) {
  if (!rest().starts_with(token)) return false;
  text_.remove_prefix(token.size());
  return true;
}

void Cursor::expect(std::string_view token) {
  if (!accept(token)) fail_expecting(fmt::format("'{}'", token));
}

void Cursor::expect_end() {
  if (!at_end()) fail_expecting("the end of the statement");
}

void Cursor::fail_expecting(std::string_view what) {
  if (at_end()) support::fail("expected {} at the end of the statement", what);
  support::fail("expected {}, not '{}'", what, text_.substr(0, 40));
}

std::string_view Cursor::word() {
  const std::string_view text = rest();
  const size_t length =
      std::find_if_not(text.begin(), text.end(), is_name_character) - text.begin();
  text_.remove_prefix(length);
  return text.substr(0, length);
}

std::string Cursor::name() {
  if (peek() == '"') return string();
  if (!is_name_character(peek()) || is_digit(peek())) fail_expecting("a name");
  return std::string(word());
}

char Cursor::take() {
  if (text_.empty()) support::fail("the closing quote is missing");
  const char first = text_[0];
  text_.remove_prefix(1);
  return first;
}

char Cursor::take_unescaped() {
  const char first = take();
  if (first != '\\') return first;
  const bool is_hexadecimal = text_.starts_with('x');
  const std::string_view digits = is_hexadecimal ? text_.substr(1, 2) : text_.substr(0, 3);
  unsigned code = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), code, is_hexadecimal ? 16 : 8);
  if (error == std::errc{}) {
    text_.remove_prefix(end - text_.data());
    return static_cast<char>(code);
  }
  constexpr std::string_view kEscapes = "abfnrtv\\\"'?";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\\"'?";
  const char escape = take();
  if (kEscapes.find(escape) == std::string_view::npos) support::fail("unknown escape \\{}", escape);
  return kMeanings[kEscapes.find(escape)];
}

std::string Cursor::string() {
  if (!accept("\"")) fail_expecting("a quoted string");
  std::string result;
  while (!text_.starts_with('"')) result += take_unescaped();
  take();
  return result;
}

uint8_t Cursor::character() {
  expect("'");
  const char result = take_unescaped();
  expect("'");
  return result;
}

std::string_view Cursor::argument() {
  const std::string_view text = rest();
  size_t length = 0;
  for (int depth = 0; length < text.size() && (text[length] != ',' || depth > 0);) {
    const char next = text[length];
    depth += (next == '(' || next == '[') - (next == ')' || next == ']');
    length += next == '"' || next == '\'' ? literal_length(text.substr(length)) : 1;
  }
  text_.remove_prefix(length);
  return text.substr(0, text.substr(0, length).find_last_not_of(kBlanks) + 1);
}

}  // namespace weft::toolchain

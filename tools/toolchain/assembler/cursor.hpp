#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace weft::toolchain {

std::string lower_case(std::string_view text);
bool is_name_character(char character);
bool is_digit(char character);

// Reads the text of one statement. Every call skips blanks first. Copy it to look ahead.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text) {}

  // '\0' at the end.
  char peek();
  std::string_view rest();
  bool at_end() { return rest().empty(); }
  bool accept(std::string_view token);
  void expect(std::string_view token);
  void expect_end();

  // A run of name characters, which may be empty.
  std::string_view word();
  // A symbol's name, which may be quoted.
  std::string name();
  // A quoted string, with C's escapes.
  std::string string();
  // A quoted character.
  uint8_t character();
  // All up to the next comma outside brackets and quotes, without blanks around it.
  std::string_view argument();

  [[noreturn]] void fail_expecting(std::string_view what);

 private:
  char take();
  char take_unescaped();

  std::string_view text_;
};

// The length of the string or character literal that `text` starts with, or 1 if it is not closed.
size_t literal_length(std::string_view text);

}  // namespace weft::toolchain

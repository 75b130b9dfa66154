#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "tools/support/error.hpp"

namespace weft::wave {

// The words of a text, which white space separates, with the line of each for messages.
class Words {
 public:
  Words(std::string_view text, std::string file) : rest_(text), file_(std::move(file)) {}

  // Empty at the end of the text.
  std::string_view next() {
    const std::string_view space = take(rest_.find_first_not_of(kSpace));
    if (!rest_.empty()) line_ += std::count(space.begin(), space.end(), '\n');
    return take(rest_.find_first_of(kSpace));
  }

  void skip_line() { take(rest_.find('\n')); }

  template <typename... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    support::fail("{}:{}: {}", file_, line_, fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  static constexpr std::string_view kSpace = " \t\r\n\f\v";

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
  std::string file_;
  std::size_t line_ = 1;
};

// A word that may be anything, made fit to show in a message.
inline std::string shown(std::string_view word) {
  constexpr std::size_t kLongest = 24;
  std::string text(word.substr(0, kLongest));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return word.size() > kLongest ? text + "..." : text;
}

}  // namespace weft::wave

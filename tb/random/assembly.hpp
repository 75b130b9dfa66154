// Assembly text for programs that run with no runtime.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace weft::random {

class Assembly {
 public:
  // Statements may be separated by ';'. A label written @name is local to the current scope.
  template <class... Arguments>
  void operator()(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add(fmt::vformat(format, fmt::make_format_args(arguments...)));
  }
  void add(std::string_view statements);
  void enter_scope(std::string name) { scope_ = std::move(name); }

  // It may overwrite `scratch`.
  void load(std::string_view target, uint32_t value, std::string_view scratch);

  const std::string& text() const { return text_; }

 private:
  std::string scope_;
  std::string text_;
};

}  // namespace weft::random

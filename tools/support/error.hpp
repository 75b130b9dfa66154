#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace weft::support {

// Bad input or a failed system call. The message names the cause and is shown to the user as it is.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace weft::support

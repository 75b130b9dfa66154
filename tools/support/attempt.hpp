#pragma once

#include <exception>

namespace weft::support {

// Does `action` to every item even if it fails on some, and then throws the first failure.
template <typename Items, typename Action>
void attempt_each(const Items& items, Action action) {
  std::exception_ptr failure;
  for (const auto& item : items) {
    try {
      action(item);
    } catch (...) {
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace weft::support

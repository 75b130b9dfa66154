// What the parts of a node's checker share.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>
#include <weft/trace.hpp>

#include "tb/checkers/core/core_checker.hpp"
#include "tools/link/token.hpp"

#include "tools/protocol/token.hpp"

namespace weft::checkers {

using protocol::Token;

// The most cycles that the RTL may take to pass on a change or an event within a node.
inline constexpr std::uint64_t kLag = 16;

template <typename... Args>
[[noreturn]] void disagree(fmt::format_string<Args...> format, Args&&... args) {
  throw Mismatch(fmt::format(format, std::forward<Args>(args)...));
}

inline protocol::Token token_of(trace::token::Token token) {
  return {token.is_ctrl(), static_cast<std::uint8_t>(token.value())};
}

// `what` is as in "link 2 sent".
[[noreturn]] inline void wrong_token(std::string_view what, link::LinkToken rtl,
                                     std::optional<link::LinkToken> model) {
  disagree("{} token {} in the RTL, but {} in the model", what, link::to_string(rtl),
           model ? link::to_string(*model) : "none");
}

// Compares a token with the first of a queue, which it then removes.
template <typename Queue, typename Name>
void expect_front(Queue& queue, protocol::Token rtl, Name what) {
  if (queue.empty()) wrong_token(what(), rtl, std::nullopt);
  if (queue.front() != rtl) wrong_token(what(), rtl, queue.front());
  queue.pop_front();
}

// Something that the model could do now and the RTL has yet to. It is a lost token if it lasts.
struct Delay {
  std::string text;
  std::uint64_t since = 0;  // the cycle of the last progress at that place

  bool operator==(const Delay&) const = default;
};
using Delays = std::vector<Delay>;

}  // namespace weft::checkers

// A queue of tokens that lie side by side in memory, so that many can be moved at once.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "tools/protocol/packet.hpp"

namespace weft::fabric {

class TokenBuffer {
 public:
  using Token = protocol::Token;

  TokenBuffer() { make_room(0); }

  bool empty() const { return first_ == end_; }
  std::size_t size() const { return end_ - first_; }
  Token front() const { return places_[first_]; }
  std::span<const Token> all() const { return {places_.data() + first_, size()}; }

  // At most so many from the front, of which only the last may be a control token.
  std::span<const Token> first_run(std::size_t most) const {
    const Token* const first = places_.data() + first_;
    most = std::min(most, size());
    for (std::size_t count = 0; count < most; count += kScanned) {
      std::uint64_t several = 0;
      std::memcpy(&several, first + count, sizeof several);
      if (const std::uint64_t flags = several & kControlFlags; flags != 0) {
        return {first, std::min(most, count + std::countr_zero(flags) / kTokenBits + 1)};
      }
    }
    return {first, most};
  }

  void push_back(Token token) { append({&token, 1}); }
  void append(std::span<const Token> more) {
    if (end_ + more.size() + kScanned > places_.size()) make_room(more.size());
    std::copy_n(more.data(), more.size(), places_.data() + end_);
    end_ += more.size();
  }
  void prepend(std::span<const Token> more) {
    places_.insert(places_.begin() + first_, more.begin(), more.end());
    end_ += more.size();
  }

  void drop(std::size_t count) {
    first_ += count;
    if (empty()) first_ = end_ = 0;
  }

 private:
  // Control tokens are looked for in several places at once, so there are spare ones at the end.
  static constexpr unsigned kScanned = 4;
  static constexpr unsigned kTokenBits = 8 * sizeof(Token);
  static constexpr auto kControlFlags = std::bit_cast<std::uint64_t>(
      std::array{Token::control(0), Token::control(0), Token::control(0), Token::control(0)});

  [[gnu::noinline]] void make_room(std::size_t count) {
    places_.erase(places_.begin(), places_.begin() + first_);
    end_ -= first_;
    first_ = 0;
    places_.resize(std::max(places_.size(), 2 * (end_ + count) + kScanned));
  }

  protocol::Tokens places_;
  std::uint32_t first_ = 0;
  std::uint32_t end_ = 0;
};

}  // namespace weft::fabric

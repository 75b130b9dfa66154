// A queue of tokens that lie side by side in memory, so that many can be moved at once.
#pragma once

#include <span>

#include "tools/protocol/packet.hpp"

namespace weft::fabric {

class TokenBuffer {
 public:
  using Token = protocol::Token;

  bool empty() const { return tokens_.empty(); }
  std::size_t size() const { return tokens_.size() - first_; }
  Token front() const { return tokens_[first_]; }
  std::span<const Token> all() const { return std::span(tokens_).subspan(first_); }

  void push_back(Token token) { tokens_.push_back(token); }
  void append(std::span<const Token> more) {
    tokens_.insert(tokens_.end(), more.begin(), more.end());
  }
  void prepend(std::span<const Token> more) {
    tokens_.insert(tokens_.begin() + first_, more.begin(), more.end());
  }

  void drop(std::size_t count) {
    constexpr std::size_t kMostWasted = 256;
    first_ += count;
    if (first_ != tokens_.size() && (first_ < kMostWasted || first_ < size())) return;
    tokens_.erase(tokens_.begin(), tokens_.begin() + first_);
    first_ = 0;
  }

 private:
  protocol::Tokens tokens_;
  std::size_t first_ = 0;  // Those before it have been dropped.
};

}  // namespace weft::fabric

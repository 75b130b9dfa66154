// A queue of tokens that lie side by side in memory, so that many can be moved at once.
#pragma once

#include <algorithm>
#include <span>

#include "tools/protocol/packet.hpp"

namespace weft::fabric {

class TokenBuffer {
 public:
  using Token = protocol::Token;

  bool empty() const { return first_ == end_; }
  std::size_t size() const { return end_ - first_; }
  Token front() const { return places_[first_]; }
  std::span<const Token> all() const { return {places_.data() + first_, size()}; }

  void push_back(Token token) {
    if (end_ == places_.size()) make_room(1);
    places_[end_++] = token;
  }
  void append(std::span<const Token> more) {
    if (end_ + more.size() > places_.size()) make_room(more.size());
    std::ranges::copy(more, places_.data() + end_);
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
  [[gnu::noinline]] void make_room(std::size_t count) {
    places_.erase(places_.begin(), places_.begin() + first_);
    end_ -= first_;
    first_ = 0;
    places_.resize(std::max(places_.size(), 2 * (end_ + count)));
  }

  protocol::Tokens places_;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
};

}  // namespace weft::fabric

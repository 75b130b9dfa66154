// The tokens that wait at a channel end for the fabric. They may be of several short packets.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "sim/model/bits.hpp"
#include "sim/model/core.hpp"

namespace weft::model {

class UnsentTokens {
 public:
  bool empty() const { return size_ == 0; }
  bool has_room(unsigned count) const { return size_ + count <= kDepth; }
  std::span<const Token> all() const { return std::span(tokens_).first(size_); }

  // The next token begins a packet.
  void open(uint32_t destination, uint8_t network) {
    openings_ |= bit(size_);
    ways_[packets_++ % kDepth] = {destination, network};
  }
  // There must be room.
  void append(std::span<const Token> more) {
    std::copy_n(more.data(), more.size(), &tokens_[size_]);
    size_ += more.size();
  }

  Outgoing oldest_packet() const {
    const unsigned length = std::countr_zero((openings_ & ~1U) | bit(size_));
    const Way way = ways_[oldest_ % kDepth];
    return {all().first(length), (openings_ & 1) != 0, way.network, way.destination};
  }
  // From the oldest packet.
  void drop(unsigned count) {
    if (tokens_[count - 1].is_closer()) ++oldest_;
    std::copy(tokens_.data() + count, tokens_.data() + count + kDepth, tokens_.data());
    size_ -= count;
    openings_ >>= count;
  }

 private:
  static constexpr unsigned kDepth = 8;

  struct Way {
    uint32_t destination = 0;
    uint8_t network = 0;
  };

  std::array<Token, 2 * kDepth> tokens_{};  // The spare half lets `drop` move a fixed number.
  unsigned size_ = 0;
  uint32_t openings_ = 0;           // a bit for each token that begins a packet
  std::array<Way, kDepth> ways_{};  // a ring, by the number of the packet
  unsigned packets_ = 0;
  unsigned oldest_ = 0;
};

}  // namespace weft::model

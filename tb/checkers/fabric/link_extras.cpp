#include "tb/checkers/fabric/link_extras.hpp"

#include <utility>

namespace weft::checkers {
namespace {

std::optional<uint8_t> answer_to(link::LinkToken token) {
  if (token.is(WEFT_CT_PROBE0)) return WEFT_CT_DRAINED0;
  if (token.is(WEFT_CT_PROBE1)) return WEFT_CT_DRAINED1;
  return std::nullopt;
}

}  // namespace

void PacketCheck::note_routed(protocol::Token token) {
  constexpr unsigned kPolynomial = 0x00B;
  for (int bit = 8; bit >= 0; --bit) {
    const bool differs = (crc_ >> 11U & 1U) != (token.bits() >> bit & 1U);
    crc_ = (crc_ << 1U ^ (differs ? kPolynomial : 0)) & 0xFFFU;
  }
  packet_tokens_ = token.is_closer() ? 0 : packet_tokens_ + 1;
  holds_back_ = packet_tokens_ <= kHeadTokens;
}

void PacketCheck::note_check_part() {
  holds_back_ &= !is_byte_due_;
  is_byte_due_ = !is_byte_due_;
}

protocol::Token PacketCheck::next_check_part() const {
  if (is_byte_due_) return protocol::Token::data(crc_);
  const unsigned digit = crc_ >> 8U;
  return protocol::Token::control((digit < 12 ? 0xF0 : 0xE0) + digit);
}

bool PacketCheck::is_due_before(protocol::Token token) const {
  return holds_back_ &&
         (packet_tokens_ == 0 || (packet_tokens_ == kHeadTokens && !token.is_closer()));
}

void DrainQuestions::note_received(link::LinkToken token, uint64_t closers) {
  if (const std::optional<uint8_t> answer = answer_to(token)) {
    earlier_answer_ = std::exchange(answer_, answer);
    closers_ = closers;
  } else if (awaited_ && token.is(*awaited_)) {
    awaited_.reset();
  }
}

void DrainQuestions::note_sent(link::LinkToken token) {
  if (const std::optional<uint8_t> answer = answer_to(token)) awaited_ = answer;
  if (earlier_answer_ && token.is(*earlier_answer_)) {
    earlier_answer_.reset();
    if (answer_ && !token.is(*answer_)) return;
  }
  if (answer_ && token.is(*answer_)) answer_.reset();
}

bool DrainQuestions::may_send(link::LinkToken token, uint64_t closers_gone) const {
  if (answer_to(token) || (earlier_answer_ && token.is(*earlier_answer_))) return true;
  return answer_ && token.is(*answer_) && closers_gone >= closers_;
}

}  // namespace weft::checkers

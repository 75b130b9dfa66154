#include "sim/model/traffic.hpp"

#include <weft/arch.h>

#include <utility>

namespace weft::model {
namespace {

// FNV-1a's step. The top bit is set so that the result is never 0.
uint32_t digest_with(uint32_t digest, std::span<const protocol::Token> tokens) {
#pragma GCC unroll 4
  for (const protocol::Token token : tokens)
    digest = (digest ^ token.bits()) * 0x01000193U | 1U << 31U;
  return digest;
}

}  // namespace

void Traffic::sent(const Sending& sending, std::span<const protocol::Token> tokens) {
  uint32_t& digest = ends_[sending.end].outgoing;
  if (digest == 0) observer_->note({PacketEvent::Kind::Opened, core_, sending});
  digest = digest_with(digest, tokens);
  const protocol::Token token = tokens.back();
  if (!token.is_closer()) return;
  observer_->note({PacketEvent::Kind::Closed, core_, sending, std::exchange(digest, 0),
                   token.is(WEFT_CT_PAUSE)});
}

void Traffic::delivered(unsigned end, std::span<const protocol::Token> tokens) {
  End& state = ends_[end];
  state.incoming = digest_with(state.incoming, tokens);
  const protocol::Token token = tokens.back();
  state.paused = token.is(WEFT_CT_PAUSE);
  if (!token.is_closer()) return;
  observer_->note({PacketEvent::Kind::Arrived,
                   core_,
                   {.end = static_cast<uint8_t>(end)},
                   std::exchange(state.incoming, 0)});
}

void Traffic::discarded(uint32_t destination) {
  observer_->note({PacketEvent::Kind::Discarded, core_, {.destination = destination}});
}

void Traffic::damaged(unsigned link) {
  observer_->note(
      {.kind = PacketEvent::Kind::Damaged, .core = core_, .link = static_cast<uint8_t>(link)});
}

void Traffic::cuts(const Sending& sending) {
  observer_->note({PacketEvent::Kind::Cuts, core_, sending});
}

}  // namespace weft::model

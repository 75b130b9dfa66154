#include "sim/fabric/link_protocol.hpp"

#include <utility>

#include "tools/link/code.hpp"

namespace weft::fabric {

std::uint32_t LinkProtocol::status() const {
  return unsigned{state_.error} << WEFT_XLINK_ERROR |
         unsigned{state_.issued > 0} << WEFT_XLINK_ISSUED |
         unsigned{state_.credit > 0} << WEFT_XLINK_HAS_CREDIT |
         unsigned{state_.recovering} << WEFT_XLINK_LRESET;
}

void LinkProtocol::tear_down() {
  end_owed_ = end_owed_ || state_.receiving_packet;
  State fresh;
  fresh.enabled = state_.enabled;
  fresh.compat = state_.compat;
  fresh.error = state_.error;
  fresh.discarding = state_.discarding || state_.sending_packet;
  state_ = fresh;
}

void LinkProtocol::disable() {
  tear_down();
  state_.enabled = false;
}

void LinkProtocol::request_hello() {
  if (state_.enabled && !state_.recovering && (state_.compat || !state_.greeted)) {
    state_.hello_due = true;
  }
}

LinkProtocol::Arrival LinkProtocol::receive(link::LinkToken token, bool buffer_full,
                                            bool credit_in_flight) {
  if (is_cleaning(token)) return Arrival::kConsumed;
  if (!state_.recovering) return receive_running(token, buffer_full, credit_in_flight);
  state_.lreset_got = token.is(WEFT_CT_LRESET);
  return Arrival::kConsumed;
}

LinkProtocol::Arrival LinkProtocol::receive_running(link::LinkToken token, bool buffer_full,
                                                    bool credit_in_flight) {
  const bool strict = !state_.compat;
  const bool is_ask = strict && token.is(WEFT_CT_ASK);
  if (token.is_routed()) {
    if (strict && state_.issued == 0) return Arrival::kOutOfStep;
    if (buffer_full) return Arrival::kOverflow;
    state_.issued -= state_.issued > 0 ? 1 : 0;
    return Arrival::kBuffered;
  }
  if (token.is(WEFT_CT_HELLO) || (is_ask && !state_.heard)) {
    if (strict && state_.heard) return Arrival::kOutOfStep;
    state_.issued = 0;
    state_.heard = true;
    return Arrival::kConsumed;
  }
  if (is_ask && state_.issued > 0 && !credit_in_flight) return Arrival::kOutOfStep;
  if (strict && token.is(WEFT_CT_LRESET)) return Arrival::kLreset;
  if (state_.credit + link::credit_of(token) > WEFT_MAX_LINK_CREDIT) return Arrival::kOverflow;
  state_.credit += link::credit_of(token);
  return Arrival::kConsumed;
}

bool LinkProtocol::note_error() {
  state_.error = true;
  state_.lreset_got = false;
  return !state_.compat && !state_.recovering;
}

void LinkProtocol::enter_recovery(bool by_lreset) {
  tear_down();
  state_.recovering = true;
  state_.lreset_got = by_lreset;
  state_.error = state_.error || by_lreset;
}

void LinkProtocol::leave_recovery() {
  state_.recovering = state_.lreset_sent = state_.lreset_got = false;
  state_.hello_due = true;
}

bool LinkProtocol::take_owed_end() { return std::exchange(end_owed_, false); }

void LinkProtocol::note_sent(link::LinkToken token) {
  state_.issued += link::credit_of(token);
  if (token.is_routed()) {
    --state_.credit;
    state_.sending_packet = !token.token().is_closer();
  } else if (token.is(WEFT_CT_HELLO)) {
    state_.credit = 0;
    state_.greeted = true;
    state_.hello_due = false;
  } else if (token.is(WEFT_CT_LRESET)) {
    state_.lreset_sent = true;
  }
}

}  // namespace weft::fabric

// One end of a link above its code: credit, greeting and recovery. It has no sense of time; its
// user says when things happen.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "tools/link/token.hpp"

namespace weft::fabric {

using protocol::Token;

class LinkProtocol {
 public:
  enum class Arrival { kConsumed, kBuffered, kLreset, kOverflow, kOutOfStep, kFailsCheck };

  struct State {
    bool enabled = false;
    bool compat = false;
    bool error = false;
    unsigned credit = 0;  // tokens that this end may send
    unsigned issued = 0;  // tokens that it has allowed the far end
    bool heard = false;
    bool greeted = false;
    bool hello_due = false;
    bool recovering = false;
    bool lreset_sent = false;
    bool lreset_got = false;
    bool receiving_packet = false;  // the last token passed on was not a closer
    bool sending_packet = false;
    bool discarding = false;  // the rest of a packet that a teardown cut
  };

  const State& state() const { return state_; }

  // The read-only bits of XLINK.
  std::uint32_t status() const;

  // Writes by software.
  void enable() { state_.enabled = true; }
  void disable();
  void set_compat(bool compat) { state_.compat = compat; }
  void clear_error() { state_.error = false; }
  void request_hello();

  // `credit_in_flight` says that a CREDIT went out so lately that an ASK may have crossed it. After
  // an error call `note_error`, and after kLreset `enter_recovery`.
  Arrival receive(link::LinkToken token, bool buffer_full, bool credit_in_flight);

  // A token that was buffered is now the switch's to take.
  void note_passed_on(Token token) { state_.receiving_packet = !token.is_closer(); }

  // Returns whether the link must now enter recovery.
  bool note_error();

  void enter_recovery(bool by_lreset);
  bool can_leave_recovery() const { return state_.lreset_sent && state_.lreset_got; }
  void leave_recovery();

  // After a teardown: whether an END must go into the buffer to close a route. It is then owed no
  // more.
  bool take_owed_end();
  bool owes_end() const { return end_owed_; }

  // How many more tokens the far end could be allowed, given the free places in the buffer.
  int room(int free_places) const {
    if (!state_.heard) return 0;
    return std::min(free_places, WEFT_MAX_LINK_CREDIT) - static_cast<int>(state_.issued);
  }
  bool owes_credit(int free_places) const {
    const int least = state_.issued < 8 ? 8 : state_.issued < 32 ? 16 : 64;
    return room(free_places) >= least;
  }
  // The largest grant that fits.
  Token credit_for(int free_places) const {
    const int places = room(free_places);
    return Token::control(places >= 64   ? WEFT_CT_CREDIT64
                          : places >= 16 ? WEFT_CT_CREDIT16
                                         : WEFT_CT_CREDIT8);
  }

  void note_sent(link::LinkToken token);
  // The same and the far end's `receive`, for routed tokens that have credit and room.
  void note_crossed(std::span<const Token> tokens, LinkProtocol& far) {
    state_.credit -= tokens.size();
    far.state_.issued -= tokens.size();
    state_.sending_packet = far.state_.receiving_packet = !tokens.back().is_closer();
  }
  void note_discarded(Token token) { state_.discarding = !token.is_closer(); }

 private:
  Arrival receive_running(link::LinkToken token, bool buffer_full, bool credit_in_flight);
  void tear_down();

  State state_;
  bool end_owed_ = false;
};

}  // namespace weft::fabric

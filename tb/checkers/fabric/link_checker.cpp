#include "tb/checkers/fabric/link_checker.hpp"

#include <algorithm>

namespace weft::checkers {
namespace {

using Arrival = fabric::LinkProtocol::Arrival;
using trace::fabric::LinkError;

constexpr std::uint64_t kWriteLag = 4;
constexpr std::uint64_t kChoiceLag = 2;    // from choosing a token to sending it
constexpr std::uint64_t kSpendingLag = 2;  // from sending it to its credit being gone

// A token that arrives this soon after a grant was not sent on that credit.
constexpr std::uint64_t kGrantLag = 4;

// The RTL's count of its buffer may lead or trail the switch's by the tokens in between.
constexpr int kBufferSlack = 2;

bool has_event(const LinkChecker::Trace& trace) {
  return trace.received() || trace.received_nop() || trace.error() != LinkError::LinkErrorNone ||
         trace.buffered() || trace.teardown() || trace.end_added() || trace.sent() ||
         trace.sent_nop() || trace.discarded();
}

std::string_view describe(Arrival arrival) {
  switch (arrival) {
    case Arrival::kBuffered:
      return "buffered";
    case Arrival::kOverflow:
      return "an overflow";
    case Arrival::kOutOfStep:
      return "out of step";
    case Arrival::kFailsCheck:
      return "a wrong or missing check";
    default:
      return "consumed";
  }
}

}  // namespace

LinkChecker::LinkChecker(fabric::Node& node, unsigned port)
    : end_(node.link(port)),
      settings_(node.system_switch().settings().ports[port]),
      depth_(node.hardware().rx_depth),
      timeout_(node.hardware().rx_timeout),
      receiver_(timeout_) {}

// Those among the first `slack` tokens of the buffer count as gone.
std::uint64_t LinkChecker::closers_gone(int slack) const {
  const auto first = buffer_.begin() + std::min<int>(slack, buffer_.size());
  return closers_buffered_ -
         std::count_if(first, buffer_.end(), [](Token token) { return token.is_closer(); });
}

void LinkChecker::restart_extras() {
  sent_check_ = received_check_ = {};
  held_back_.clear();
  questions_ = {};
}

void LinkChecker::write(std::uint64_t cycle, std::uint32_t xlink) {
  write_ = {xlink, cycle};
  last_event_ = cycle;
  busy_ = true;
  transmitter_.note_new_gaps();
  if (state().enabled && !system::has_bit(xlink, WEFT_XLINK_ENABLE)) transmitter_.allow_fall();
}

void LinkChecker::apply_write(std::uint64_t cycle) {
  const std::uint32_t value = write_.value_or(Write{}).value;
  write_.reset();
  fabric::LinkProtocol& protocol = end_.protocol;
  if (system::has_bit(value, WEFT_XLINK_ENABLE)) {
    protocol.enable();
  } else if (state().enabled) {
    protocol.disable();
    restart_extras();
    transmitter_.stop(cycle);
    due_teardown_.reset();
    cleaning_ = false;
    torn_down_ = true;
  }
  if (system::has_bit(value, WEFT_XLINK_RESET)) protocol.clear_error();
  if (system::has_bit(value, WEFT_XLINK_HELLO)) protocol.request_hello();
  if (system::has_bit(value, WEFT_XLINK_LRESET) && state().enabled && !state().compat) {
    due_teardown_ = {false, cycle};
  }
}

void LinkChecker::follow_levels(std::uint64_t cycle, const Trace& trace) {
  const bool shows_write = trace.enabled() != state().enabled || trace.teardown() ||
                           (trace.sent() && token_of(trace.sent_token()).is(WEFT_CT_HELLO));
  if (write_ && (cycle >= write_->cycle + kWriteLag ||
                 (shows_write && trace.enabled() == settings_.enabled()))) {
    apply_write(cycle);
  }
  if (cycle > kLag && !write_ && trace.enabled() != state().enabled) {
    disagree("it is {} in the RTL, but not in the model", trace.enabled() ? "enabled" : "disabled");
  }

  const std::uint32_t code_bits = trace.code() << WEFT_XLINK_ORDER;
  const bool new_code = code_bits != end_.code_bits && (cycle > kLag || trace.enabled());
  if (new_code) {
    if (code_bits != (settings_.xlink & system::kXlinkCodeBits)) {
      disagree("it changes to code bits {:03b}, which were not written", trace.code());
    }
    if (state().enabled && transmitter_.final_wires() != 0)
      disagree("it changes code with wires high");
    end_.code_bits = code_bits;
    last_event_ = cycle;
  }

  follow_listening(cycle, trace, new_code);

  if (state().recovering && !trace.recovering() && trace.enabled()) {
    if (!end_.protocol.can_leave_recovery())
      disagree("it leaves RECOVER before LRESET went both ways");
    end_.protocol.leave_recovery();
    recovered_ = cycle;
    last_event_ = cycle;
  }
}

// An error and the start of its hunt show within a few cycles of each other, in either order.
void LinkChecker::follow_listening(std::uint64_t cycle, const Trace& trace, bool new_code) {
  if (last_error_ && cycle > *last_error_ + kWriteLag) last_error_.reset();
  if (!trace.enabled()) {
    receiver_.stop();
    listening_ = false;
    unexplained_hunt_.reset();
  } else if (trace.hunting()) {
    if (listening_ && !unexplained_hunt_) unexplained_hunt_ = cycle;
  } else if (!last_error_ && (!listening_ || new_code)) {
    receiver_.start(cycle, code());
    listening_ = true;
  }
  if (unexplained_hunt_ && cycle > *unexplained_hunt_ + kLag) disagree("it hunts without an error");
}

void LinkChecker::receive_half(std::uint64_t cycle, const Trace& trace, link::Wires in) {
  receiver_.sample(cycle, in);
  was_compat_ = state().compat;
  if (was_compat_) {
    pass_on_held();
    sent_check_ = received_check_ = {};
  }
  follow_levels(cycle, trace);
  if (trace.received() || trace.received_nop()) {
    check_arrival(cycle, trace);
  } else if (trace.buffered()) {
    disagree("it buffers a token that it did not receive");
  }
  if (trace.error() != LinkError::LinkErrorNone) check_error(cycle, trace.error());
  check_teardown(cycle, trace);
}

void LinkChecker::check_arrival(std::uint64_t cycle, const Trace& trace) {
  const link::LinkToken token = trace.received() ? token_of(trace.received_token()) : link::kNop;
  receiver_.confirm_token(token);
  last_event_ = cycle;  // The switch looks at this link before its sending half has run.

  Arrival rtl = trace.buffered() ? Arrival::kBuffered : Arrival::kConsumed;
  if (trace.error() == LinkError::LinkErrorOverflow) rtl = Arrival::kOverflow;
  if (trace.error() == LinkError::LinkErrorOutOfStep) rtl = Arrival::kOutOfStep;
  if (trace.error() == LinkError::LinkErrorCheck) rtl = Arrival::kFailsCheck;

  Arrival model = Arrival::kConsumed;
  const bool is_byte = received_check_.is_byte_due() && token.is_routed();
  const bool is_check_part = !state().recovering && (token.is_check() || is_byte);
  if (is_check_part) {
    if (!receive_check_part(token)) model = Arrival::kFailsCheck;
  } else {
    model = receive(cycle, token, rtl);
  }
  if (model == Arrival::kBuffered && has_extras() && received_check_.is_due_before(token.token())) {
    model = Arrival::kFailsCheck;
  }
  if (rtl != (model == Arrival::kLreset ? Arrival::kConsumed : model)) {
    disagree("token {} is {} in the RTL, but {} in the model", to_string(token), describe(rtl),
             describe(model));
  }

  if (trace.received_check() != (is_check_part && model == Arrival::kConsumed)) {
    disagree("its trace mistakes token {}", to_string(token));
  }

  if (model == Arrival::kBuffered) buffer_token(token.token());
  if (model == Arrival::kLreset) due_teardown_ = {true, cycle};
  if (has_extras()) questions_.note_received(token, closers_buffered_);
}

// Close to a limit, the RTL's own count and timer decide.
Arrival LinkChecker::receive(std::uint64_t cycle, link::LinkToken token, Arrival rtl) {
  const bool full = free_places() <= (rtl == Arrival::kOverflow ? kBufferSlack : -kBufferSlack);
  const bool in_flight = cycle - last_credit_ < (rtl == Arrival::kOutOfStep ? 3 : 6) * timeout_;
  const bool is_too_soon = rtl == Arrival::kOutOfStep && token.is_routed() && has_extras() &&
                           first_credit_ && cycle <= *first_credit_ + kGrantLag;
  if (is_too_soon) return rtl;
  const Arrival model = end_.protocol.receive(token, full, in_flight);
  if (rtl != Arrival::kOverflow) return model;
  // A token with neither credit nor room is both errors.
  const bool is_both = model == Arrival::kOutOfStep && full && token.is_routed();
  // A token that has only just been sent may still count in the credit.
  const bool may_exceed_credit = model == Arrival::kConsumed && link::credit_of(token) != 0 &&
                                 state().credit == WEFT_MAX_LINK_CREDIT &&
                                 cycle <= last_routed_ + kSpendingLag;
  return is_both || may_exceed_credit ? rtl : model;
}

// Returns whether it is right.
bool LinkChecker::receive_check_part(link::LinkToken token) {
  if (state().compat || token != received_check_.next_check_part()) return false;
  received_check_.note_check_part();
  if (!received_check_.holds_back()) pass_on_held();
  return true;
}

void LinkChecker::buffer_token(Token token) {
  held_back_.push_back(token);
  if (has_extras()) received_check_.note_routed(token);
  if (!received_check_.holds_back()) pass_on_held();
}

void LinkChecker::pass_on_held() {
  for (const Token token : held_back_) {
    buffer_.push_back(token);
    closers_buffered_ += token.is_closer() ? 1 : 0;
    end_.protocol.note_passed_on(token);
  }
  held_back_.clear();
}

void LinkChecker::check_error(std::uint64_t cycle, LinkError error) {
  if (error == LinkError::LinkErrorTruncated) receiver_.confirm_truncation(cycle);
  if (error == LinkError::LinkErrorPattern || error == LinkError::LinkErrorCollision) {
    receiver_.confirm_error(error == LinkError::LinkErrorPattern);
  }
  receiver_.stop();
  listening_ = false;
  last_error_ = cycle;
  unexplained_hunt_.reset();
  if (end_.protocol.note_error()) due_teardown_ = {false, cycle};
}

void LinkChecker::check_teardown(std::uint64_t cycle, const Trace& trace) {
  if (trace.teardown() && state().enabled && !(write_ && !settings_.enabled())) {
    if (!due_teardown_) disagree("it enters RECOVER without cause");
    end_.protocol.enter_recovery(due_teardown_->by_lreset);
    due_teardown_.reset();
    restart_extras();
    torn_down_ = true;
  }
  if (due_teardown_ && cycle > due_teardown_->cycle + kLag) disagree("it fails to enter RECOVER");
  if (trace.end_added()) {
    if (!end_.protocol.take_owed_end()) disagree("it adds an END though no route was left open");
    buffer_.push_back(protocol::kEnd);
    ++closers_buffered_;
  }
}

void LinkChecker::send_half(std::uint64_t cycle, const Trace& trace, link::Wires out) {
  if (trace.discarded()) check_discarded();
  if (trace.sent()) check_sent(cycle, token_of(trace.sent_token()), trace.sent_check());
  if (trace.sent_nop()) check_sent(cycle, link::kNop, trace.sent_check());
  transmitter_.sample(cycle, out);

  if (has_event(trace)) last_event_ = cycle;
  busy_ = has_event(trace) || write_ || due_teardown_ || last_error_ || unexplained_hunt_ ||
          transmitter_.busy() || receiver_.busy() || cycle <= kLag;
  quiet_trace_ = trace.bits();
}

void LinkChecker::check_discarded() {
  if (unsent_.empty()) disagree("it discards a token that the switch did not give it");
  const link::LinkToken token = unsent_.front();
  unsent_.pop_front();
  if (!token.is_routed()) return;
  if (!state().discarding && !torn_down_) {
    disagree("it discards token {} without a teardown", to_string(token));
  }
  end_.protocol.note_discarded(token.token());
}

bool LinkChecker::may_send_hardware(std::uint64_t cycle, link::LinkToken token) const {
  // A repeat may already be on its way as the answer comes.
  if (token.is(WEFT_CT_LRESET)) {
    return state().recovering || (state().hello_due && cycle <= recovered_ + kChoiceLag);
  }
  if (token.is(WEFT_CT_HELLO)) return state().hello_due;
  if (token.is(WEFT_CT_ASK)) return state().greeted && !state().compat;
  if (token.is_probe_or_drained()) {
    return has_extras() && questions_.may_send(token, closers_gone(kBufferSlack));
  }
  const int credit = static_cast<int>(link::credit_of(token));
  return credit != 0 && credit <= end_.protocol.room(free_places() + kBufferSlack);
}

void LinkChecker::check_sent(std::uint64_t cycle, link::LinkToken token, bool traced_as_check) {
  if (!state().enabled) disagree("it sends token {} while disabled", to_string(token));
  const std::optional<link::LinkToken> cleaner = cleaning_token(code(), transmitter_.final_wires());
  const bool code_pending = end_.code_bits != (settings_.xlink & system::kXlinkCodeBits);
  const bool is_check_part = token.is_check() || (token.is_routed() && sent_check_.is_byte_due());
  if (traced_as_check != is_check_part) disagree("its trace mistakes token {}", to_string(token));

  if (cleaning_ && cleaner) {
    if (token != *cleaner) wrong_token("it cleans with", token, cleaner);
  } else if (is_cleaning(token)) {
    if (!(code_pending || may_clean_) || token != cleaner) {
      wrong_token("it cleans with", token, std::nullopt);
    }
  } else if (is_check_part) {
    if (!has_extras() || !sent_check_.holds_back()) disagree("it sends a check that is not due");
    if (token != sent_check_.next_check_part()) {
      wrong_token("it sends", token, sent_check_.next_check_part());
    }
    sent_check_.note_check_part();
  } else if (token.is_routed()) {
    check_routed(token.token());
    last_routed_ = cycle;
  } else if (!may_send_hardware(cycle, token)) {
    disagree("it sends {}, which is not due", name_of(token));
  }

  const bool closes = token.token().is_closer();
  if (!is_cleaning(token)) cleaning_ = cleans_after(code(), token) && (state().compat || !closes);
  may_clean_ |= token.is_probe_or_drained() || closes;
  questions_.note_sent(token);
  if (link::credit_of(token) != 0) {
    last_credit_ = cycle;
    if (state().issued == 0) first_credit_ = cycle;
  }
  if (!is_check_part) end_.protocol.note_sent(token);
  transmitter_.expect(code(), token, settings_);
  cleaning_ = cleaning_ && transmitter_.final_wires() != 0;
}

void LinkChecker::check_routed(Token token) {
  if (state().credit == 0) disagree("it sends token {} without credit", link::to_string(token));
  if (state().discarding) {
    disagree("it sends token {} of a packet that was cut", link::to_string(token));
  }
  expect_front(unsent_, token, [] { return "it sends"; });
  if (has_extras()) {
    if (sent_check_.is_due_before(token)) {
      wrong_token("it sends", token, sent_check_.next_check_part());
    }
    sent_check_.note_routed(token);
  }
  torn_down_ = may_clean_ = false;
}

bool LinkChecker::could_accept() const {
  return unsent_.empty() && (state().discarding || (state().credit > 0 && !transmitter_.busy() &&
                                                    settings_.token_gap() < kLag));
}

void LinkChecker::find_delays(std::uint64_t cycle, Delays& delays) const {
  const auto add = [&](std::string text) { delays.push_back({std::move(text), last_event_}); };
  if (end_.protocol.owes_end()) add("it owes an END to the route that a teardown left open");
  // A slow transmitter is only waiting out its gaps.
  const std::uint64_t longest_gap = std::max(settings_.symbol_gap(), settings_.token_gap());
  if (cycle < transmitter_.last_transition() + longest_gap + 2 || transmitter_.busy()) return;

  if (cleaning_) add("it has yet to clean its wires");
  if (sent_check_.holds_back() && (state().credit > 0 || unsent_.empty())) {
    add("it has yet to send a check");
  }
  if (state().hello_due) add("it has yet to send HELLO");
  if (questions_.is_asked() && held_back_.empty() && closers_gone(0) == closers_buffered_) {
    add("it has yet to answer a PROBE");
  }
  if (end_.protocol.owes_credit(free_places() - kBufferSlack)) add("it has yet to grant credit");
  if (!unsent_.empty() && (state().credit > 0 || state().discarding)) {
    add(fmt::format("it has yet to send token {}", link::to_string(unsent_.front())));
  }
}

}  // namespace weft::checkers

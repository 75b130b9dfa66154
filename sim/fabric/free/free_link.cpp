#include "sim/fabric/free/free_link.hpp"

#include <algorithm>
#include <utility>

namespace weft::fabric {
namespace {

using Arrival = LinkProtocol::Arrival;

constexpr std::size_t kParallelInputTokens = 4;

}  // namespace

FreeLink::FreeLink(Node& node, unsigned port, const std::uint64_t& cycle)
    : node_(node),
      switch_(node.system_switch()),
      port_(port),
      input_(switch_.input(port).tokens),
      output_(switch_.output(port).tokens),
      rx_depth_(static_cast<int>(node.hardware().rx_depth)),
      end_(port < switch_.layout().nrz_links ? &node.link(port) : nullptr),
      cycle_(cycle) {}

std::optional<std::uint64_t> FreeLink::code_change_cycle() const {
  if (is_parallel()) return std::nullopt;
  if ((switch_.settings().ports[port_].xlink & system::kXlinkCodeBits) == end().code_bits)
    return std::nullopt;
  return last_activity_ + node_.hardware().rx_timeout;
}

bool FreeLink::far_buffer_may_hold(protocol::Address destination) {
  const bool reports = !switch_.settings().ports[port_].is_static() &&
                       (is_parallel() || !end().protocol.state().compat);
  if (!reports || far_ == nullptr || std::ranges::none_of(far_->input_.all(), &Token::is_closer)) {
    closed_groups_ = 0;
  }
  return system::has_bit(closed_groups_, destination.group());
}

Token FreeLink::take_from_switch() {
  const Token token = switch_.take(port_);
  ++tokens_sent_;
  if (token.is_closer()) closed_groups_ |= std::exchange(open_group_, 0);
  return token;
}

std::size_t FreeLink::free_credit() const {
  if (is_parallel() || far_ == nullptr) return 0;
  const LinkProtocol::State& near = end().protocol.state();
  const LinkProtocol::State& far = far_->end().protocol.state();
  const bool is_plain =
      !near.hello_due && !near.discarding && end().code_bits == far_->end().code_bits;
  // An end that is disabled or in recovery has no credit, and has granted none.
  return is_plain ? std::min({near.credit, far.issued, unsigned(std::max(far_->free_places(), 0))})
                  : 0;
}

void FreeLink::send(std::span<const Token> tokens) {
  end().protocol.note_crossed(tokens, far_->end().protocol);
  far_->switch_.enter(far_->port_, tokens);
  last_activity_ = cycle_;
  far_->last_activity_ = far_->cycle_;
  ask_written_ = false;
  tokens_sent_ += tokens.size();
  if (tokens.back().is_closer()) closed_groups_ |= std::exchange(open_group_, 0);
}

bool FreeLink::step_parallel() {
  const std::uint64_t before = tokens_sent_;
  while (far_ != nullptr && !output_.empty() && far_->input_.size() < kParallelInputTokens) {
    far_->switch_.enter(far_->port_, take_from_switch());
  }
  return tokens_sent_ != before;
}

void FreeLink::change_code_if_due() {
  if (const auto due = code_change_cycle(); due && *due <= cycle_) {
    end().code_bits = switch_.settings().ports[port_].xlink & system::kXlinkCodeBits;
    allow_repeats();
  }
}

bool FreeLink::may_send() const {
  if (!output_.empty() || is_parallel()) return !output_.empty();
  const LinkProtocol::State& state = end().protocol.state();
  return state.recovering || state.hello_due || ask_written_ || owes_credit();
}

bool FreeLink::step() {
  if (is_parallel()) return step_parallel();
  bool moved = discard();
  while (const std::optional<Token> token = next_token()) {
    cross(*token);
    discard();
    moved = true;
  }
  return moved;
}

void FreeLink::grant_credit() {
  while (owes_credit()) cross(end().protocol.credit_for(free_places()));
}

[[gnu::noinline]] void FreeLink::cross(Token token) {
  LinkProtocol& protocol = end().protocol;
  protocol.note_sent(token);
  if (protocol.can_leave_recovery()) protocol.leave_recovery();
  last_activity_ = cycle_;
  if (far_ != nullptr) far_->receive(token, end().code_bits);
}

bool FreeLink::discard() {
  LinkProtocol& protocol = end().protocol;
  const std::size_t before = output_.size();
  while (!output_.empty()) {
    // A hardware token can only have come from a parallel port, and must not pass for this end's.
    const bool is_routed = link::LinkToken(output_.front()).is_routed();
    if (is_routed && !protocol.state().discarding) break;
    const Token token = switch_.take(port_);
    if (!is_routed) continue;
    protocol.note_discarded(token);
    note_damage();
  }
  return output_.size() != before;
}

std::optional<Token> FreeLink::next_token() {
  const LinkProtocol::State& state = end().protocol.state();
  if (!state.enabled) return std::nullopt;
  if (state.recovering) {
    if (std::exchange(may_repeat_, false)) return Token::control(WEFT_CT_LRESET);
    return std::nullopt;
  }
  if (state.hello_due) return Token::control(WEFT_CT_HELLO);
  if (owes_credit()) return end().protocol.credit_for(free_places());

  const bool has_token = !output_.empty() && !state.discarding;
  const bool ask_written = std::exchange(ask_written_, false);
  if (state.credit > 0) {
    if (!has_token) return std::nullopt;
    return take_from_switch();
  }
  // An ASK is not sent to an end that has yet to grant what it owes.
  const bool far_owes = far_ != nullptr && far_->owes_credit();
  if (!state.greeted || state.compat || far_owes) return std::nullopt;
  if (ask_written || (has_token && std::exchange(may_repeat_, false))) {
    return Token::control(WEFT_CT_ASK);
  }
  return std::nullopt;
}

void FreeLink::receive(Token token, std::uint32_t code_bits) {
  LinkProtocol& protocol = end().protocol;
  if (!protocol.state().enabled) return;
  last_activity_ = cycle_;

  const bool legible = link::code_of_xlink(code_bits) == link::code_of_xlink(end().code_bits);
  const Arrival arrival =
      legible ? protocol.receive(token, free_places() <= 0, false) : Arrival::kOutOfStep;
  if (arrival != Arrival::kBuffered && link::LinkToken(token).is_routed()) note_damage();
  if (arrival == Arrival::kBuffered) {
    switch_.enter(port_, token);
    protocol.note_passed_on(token);
  } else if (arrival == Arrival::kLreset) {
    enter_recovery(true);
  } else if (arrival != Arrival::kConsumed && protocol.note_error()) {
    enter_recovery(false);
  }
  if (protocol.can_leave_recovery()) protocol.leave_recovery();
}

void FreeLink::close_incoming_route() {
  if (!end().protocol.take_owed_end()) return;
  switch_.enter(port_, protocol::kEnd);
  note_damage();
}

void FreeLink::note_damage() const {
  if (model::Traffic* traffic = node_.attached(0).traffic()) traffic->damaged(port_);
}

void FreeLink::enter_recovery(bool by_lreset) {
  end().protocol.enter_recovery(by_lreset);
  close_incoming_route();
  may_repeat_ = true;
}

void FreeLink::allow_repeats() {
  may_repeat_ = true;
  if (far_ != nullptr) far_->may_repeat_ = true;
}

void FreeLink::write(std::uint32_t xlink) {
  LinkProtocol& protocol = end().protocol;
  const bool enable = system::has_bit(xlink, WEFT_XLINK_ENABLE);
  if (!enable || !protocol.state().enabled) end().code_bits = xlink & system::kXlinkCodeBits;
  last_activity_ = cycle_;
  allow_repeats();

  if (enable) {
    protocol.enable();
  } else {
    protocol.disable();
    close_incoming_route();
    if (!protocol.state().discarding) switch_.withdraw(port_);
  }
  if (system::has_bit(xlink, WEFT_XLINK_RESET)) protocol.clear_error();
  if (system::has_bit(xlink, WEFT_XLINK_HELLO)) {
    protocol.request_hello();
    ask_written_ = protocol.state().greeted;
  }
  if (system::has_bit(xlink, WEFT_XLINK_LRESET) && enable && !protocol.state().compat)
    enter_recovery(false);
}

}  // namespace weft::fabric

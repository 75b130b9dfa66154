#include "sim/model/resources/chanend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "sim/model/bits.hpp"
#include "sim/model/resources/resources.hpp"

namespace weft::model {
namespace {

bool is_privileged(Token token) {
  return token.is_control && token.value >= WEFT_CT_FIRST_PRIVILEGED;
}

}  // namespace

uint32_t Chanend::id() const { return uint32_t{core_.core_id} << 16 | id_; }

void Chanend::allocate(unsigned thread) {
  EventSource::allocate(thread);
  user_ = thread;
  destination_ = 0;
  network_ = 0;
  raw_ = false;
  ready_for_output_ = false;
  used_fabric_ = false;
}

Fault Chanend::check(const Request& request) const {
  using enum Opcode;
  if (request.configures_events()) return Fault::None;
  if (sends(request.op)) return check_output(request);
  const bool closed = route_ == Route::Closed;
  const uint32_t type = request.data & 0xFF;
  switch (request.op) {
    case In:
    case Int:
    case Inct:
    case Chkct:
      return check_input(request);
    case Setc:
      return check_setc(request);
    case Setd:
      return legal_if(closed && (type == WEFT_TYPE_CHANEND || type == WEFT_TYPE_CONFIG));
    case Setn:
      return legal_if(closed);
    case Testlcl:
      return legal_if(destination_ != 0);
    case Freer:
      return legal_if(closed && size_ == 0 && !claimed_ && !has_waiter_but(request.thread));
    default:
      return legal_if(request.op == Getd || request.op == Getn || request.op == Testct ||
                      request.op == Testwct);
  }
}

bool Chanend::has_waiter_but(unsigned thread) const {
  for (unsigned other = 0; other < kMaxThreads; ++other) {
    if (other != thread && core_.paused_on(*this, other) != nullptr) return true;
  }
  return false;
}

Fault Chanend::check_setc(const Request& request) const {
  return legal_if(request.is_setc(WEFT_SETC_COND_NONE) || request.is_setc(WEFT_SETC_COND_OUTRDY) ||
                  request.is_setc(WEFT_SETC_TOK_STRICT) || request.is_setc(WEFT_SETC_TOK_RAW));
}

Fault Chanend::check_output(const Request& request) const {
  const uint32_t first_refused =
      request.unprivileged ? WEFT_CT_FIRST_PRIVILEGED : WEFT_CT_FIRST_HARDWARE;
  const bool refused = request.op == Opcode::Outct && (request.data & 0xFF) >= first_refused;
  return destination_ == 0 || refused ? Fault::LinkError : Fault::None;
}

Fault Chanend::check_input(const Request& request) const {
  if (lacks_input(request.op, size_)) return Fault::None;
  bool privileged = false;
#pragma GCC unroll 4
  for (unsigned i = 0; i < std::min<unsigned>(token_count(request.op), size_); ++i) {
    const Token token = queue_[i];
    const bool fits = request.op == Opcode::Inct ? token.is_control
                      : request.op == Opcode::Chkct
                          ? token.is_control && token.value == request.data
                          : counts_as_data(token);
    if (!fits) return Fault::IllegalResource;
    privileged |= is_privileged(token);
  }
  return privileged && request.unprivileged ? Fault::LinkError : Fault::None;
}

bool Chanend::counts_as_data(Token token) const {
  return !token.is_control || (raw_ && !token.is(WEFT_CT_END));
}

unsigned Chanend::control_position() const {
  for (unsigned i = 0; i < std::min<unsigned>(kWordTokens, size_); ++i) {
    if (queue_[i].is_control) return i + 1;
  }
  return 0;
}

bool Chanend::lacks_input(Opcode op, unsigned count) const {
  const bool is_word_test = op == Opcode::Testwct;
  return count < (is_word_test ? kWordTokens : token_count(op)) &&
         std::all_of(
             queue_.begin(), queue_.begin() + count,
             [&](Token token) { return is_word_test ? !token.is_control : counts_as_data(token); });
}

uint32_t Chanend::remove(unsigned count) {
  uint32_t value = 0;
#pragma GCC unroll 4
  for (unsigned i = 0; i < count; ++i) value = value << 8 | queue_[i].value;
  std::copy(queue_.begin() + count, queue_.end(), queue_.begin());
  size_ -= count;
  return value;
}

Route Chanend::route_to_open() const {
  const unsigned channel = end_number(destination_);
  if (channel == WEFT_CHANNEL_NULL) return Route::Junk;
  if ((destination_ & 0xFF) == WEFT_TYPE_CONFIG) {
    return channel == WEFT_CT_PSCTRL || channel == WEFT_CT_SSCTRL ? Route::Fabric : Route::Junk;
  }
  if (destination_ >> 16 != core_.core_id || channel == WEFT_CHANNEL_MEMORY) return Route::Fabric;
  const bool exists = channel < core_.chanends.size() && receiver().in_use();
  return exists && !core_.switch_stopped ? Route::Local : Route::Junk;
}

Chanend& Chanend::receiver() const { return core_.chanends[end_number(destination_)]; }

std::optional<unsigned> Chanend::local_target() const {
  const bool is_local = route_ == Route::Local || (destination_ >> 16 == core_.core_id &&
                                                   (destination_ & 0xFF) == WEFT_TYPE_CHANEND);
  const unsigned channel = end_number(destination_);
  return is_local && channel < core_.chanends.size() ? std::optional(channel) : std::nullopt;
}

Claim Chanend::claim_for_fabric(unsigned source) {
  if (!in_use_) return Claim::Absent;
  if (std::exchange(claimed_, true)) return Claim::Busy;
  fabric_sender_ = source;
  return Claim::Granted;
}

bool Chanend::lacks_room(unsigned count) const {
  switch (route()) {
    case Route::Local:
      return (!is_open() && receiver().claimed_) || !receiver().has_room(count);
    case Route::Fabric:
      return !unsent_.has_room(count);
    default:
      return false;
  }
}

bool Chanend::blocks(const Request& request) const {
  if (request.is_input()) return lacks_input(request.op, size_);
  if (request.op == Opcode::Freer) return !unsent_.empty();
  return sends(request.op) && lacks_room(token_count(request.op));
}

bool Chanend::may_block(const Request& request) const {
  if (request.op == Opcode::Freer) return used_fabric_;
  return sends(request.op) && route() == Route::Fabric;
}

bool Chanend::excludes(const Request& one, const Request& other) const {
  return one.is_input() == other.is_input();
}

WaitKind Chanend::pause(const Request& request) {
  user_ = request.thread;
  if (request.is_input()) set_owner(request.thread);
  if (sends(request.op) && route_ == Route::Closed) {
    const bool opens =
        route_to_open() == Route::Local ? !receiver().claimed_ : core_.hints.route_opened;
    if (opens) open();
  }
  return Resource::pause(request);
}

void Chanend::open() {
  route_ = route_to_open();
  header_due_ = true;
  used_fabric_ |= route_ == Route::Fabric;
  if (route_ == Route::Local) {
    receiver().claimed_ = true;
    receiver().fabric_sender_.reset();
    receiver().local_sender_ = number();
    if (core_.traffic != nullptr && core_.traffic->is_paused_at(receiver().number())) {
      core_.traffic->cuts(sending());
    }
  }
  core_.transfer.route = route_;
  core_.transfer.receiver = end_number(destination_);
  core_.transfer.opened = true;
}

void Chanend::send(const Request& request) {
  if (route_ == Route::Closed) open();
  Transfer& transfer = core_.transfer;
  transfer.route = route_;
  transfer.receiver = end_number(destination_);
  transfer.moved = true;
  transfer.is_word = request.op == Opcode::Out;
  if (transfer.is_word) {
    transfer.data = request.data;
    send(std::array{Token::data(request.data >> 24), Token::data(request.data >> 16),
                    Token::data(request.data >> 8), Token::data(request.data)});
  } else {
    const Token token{request.op == Opcode::Outct, static_cast<uint8_t>(request.data)};
    transfer.data = token.bits();
    send(std::array{token});
  }
}

Sending Chanend::sending() const {
  return {static_cast<uint8_t>(number()), user_, core_.threads[user_].pc, destination_};
}

void Chanend::send(std::span<const Token> tokens) {
  if (route_ != Route::Local && core_.traffic != nullptr) {
    core_.traffic->sent(sending(), tokens);
    if (route_ == Route::Junk && header_due_) core_.traffic->discarded(destination_);
  }
  if (route_ == Route::Local) receiver().deliver(tokens);
  if (route_ == Route::Fabric) {
    if (header_due_) unsent_.open(destination_, network_);
    unsent_.append(tokens);
    core_.senders |= bit(number());
  }
  header_due_ = false;
  if (tokens.back().is_closer()) route_ = Route::Closed;
}

void Chanend::take_outgoing(size_t count) {
  unsent_.drop(count);
  if (unsent_.empty()) core_.senders &= ~bit(number());
}

void Chanend::deliver(std::span<const Token> tokens) {
  if (tokens.back().is_closer()) claimed_ = false;
  if (tokens.back().is(WEFT_CT_PAUSE)) tokens = tokens.first(tokens.size() - 1);
  if (!has_room(tokens.size())) throw std::length_error("a channel end is given too many tokens");
  std::copy_n(tokens.data(), tokens.size(), queue_.data() + size_);
  size_ += tokens.size();
  core_.tokens += tokens.size();
}

uint32_t Chanend::perform(const Request& request) {
  using enum Opcode;
  // The runtime looks at every end with these three before it prints, which is no use of them.
  if (request.op != Getd && request.op != Getn && request.op != Setn) user_ = request.thread;
  if (request.is_input() || request.configures_events() || request.op == Setc) {
    set_owner(request.thread);
  }
  if (request.configures_events()) {
    configure_events(request);
    return 0;
  }
  switch (request.op) {
    case In:
    case Int:
    case Inct:
    case Chkct:
      return remove(token_count(request.op));
    case Testct:
      return queue_[0].is_control ? 1 : 0;
    case Testwct:
      return control_position();
    case Testlcl:
      return (destination_ & 0xFF) == WEFT_TYPE_CHANEND && destination_ >> 16 == core_.core_id;
    case Getd:
      return destination_;
    case Getn:
      return network_;
    case Setd:
      destination_ = request.data;
      break;
    case Setn:
      network_ = request.data & 3;
      break;
    case Setc:
      if (request.is_setc(WEFT_SETC_TOK_RAW) || request.is_setc(WEFT_SETC_TOK_STRICT)) {
        raw_ = request.is_setc(WEFT_SETC_TOK_RAW);
      } else {
        ready_for_output_ = request.is_setc(WEFT_SETC_COND_OUTRDY);
      }
      break;
    case Freer:
      free();
      break;
    default:
      send(request);
  }
  return 0;
}

bool Chanend::ready() const {
  return ready_for_output_ ? destination_ != 0 && !lacks_room_for_word() : size_ != 0;
}

bool Chanend::readiness_unknown() const {
  if (!ready_for_output_) return false;
  // After a change to the sender, it takes a new scan.
  const std::optional<Opcode> use = core_.just_used_by(*this);
  return (use && (sets_route(*use) || use == Opcode::Setc)) ||
         (destination_ != 0 && route() == Route::Fabric);
}

// Room for output is found by a scan of all channel ends.
unsigned Chanend::notice_cycles() const {
  return EventSource::notice_cycles() + (ready_for_output_ ? 8 * kMaxChanends : 0);
}

std::string Chanend::name() const { return fmt::format("channel end {}", number()); }

std::string Chanend::status() const {
  const ChanendSummary state = summary();
  std::string text =
      destination_ == 0 ? "no destination" : fmt::format("to {:#010x}", destination_);
  if (state.open) text += ", open";
  if (state.local_sender) text += fmt::format(", claimed by channel end {}", *state.local_sender);
  if (state.fabric_sender) text += fmt::format(", claimed by link {}", *state.fabric_sender);
  const auto append = [&text](const char* label, const std::vector<Token>& tokens) {
    if (!tokens.empty()) text += label;
    for (const Token token : tokens) text += " " + to_string(token);
  };
  append(", holds", state.queue);
  append(", has yet to send", state.unsent);
  return text + event_status();
}

ChanendSummary Chanend::summary() const {
  ChanendSummary state;
  state.allocated = in_use_;
  state.destination = destination_;
  state.open = route_ != Route::Closed;
  state.fabric_sender = claiming_link();
  if (claimed_ && !fabric_sender_) state.local_sender = local_sender_;
  state.queue.assign(queue_.begin(), queue_.begin() + size_);
  state.unsent.assign(unsent_.all().begin(), unsent_.all().end());
  return state;
}

}  // namespace weft::model

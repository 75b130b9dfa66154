#include "sim/model/execution/channel_timing.hpp"

#include "sim/model/bits.hpp"

namespace weft::model {
namespace {

// From the cycle in which a change acts to the first in which another instruction can follow it.
constexpr uint64_t kChangeCycles = 4;
constexpr uint64_t kTailChangeCycles = 3;
constexpr uint64_t kTokenSeenCycles = 3;
constexpr uint64_t kContendingCycles = 2;

bool takes_tokens(Opcode op) {
  return op == Opcode::In || op == Opcode::Int || op == Opcode::Inct || op == Opcode::Chkct;
}

bool resets_end(const Request& request) {
  return request.op == Opcode::Freer ||
         (request.op == Opcode::Setc && !request.configures_events());
}

}  // namespace

unsigned ChannelTiming::parts_used(const Request& request) {
  using enum Opcode;
  const Opcode op = request.op;
  if (op == Setc || op == Freer) return kWhole;
  return sets_route(op) || op == Getd || op == Getn || op == Testlcl ? kSender : kHead;
}

unsigned ChannelTiming::parts_changed(const Request& request) {
  if (request.op == Opcode::Getr || resets_end(request)) return kWhole;
  if (sets_route(request.op)) return kSender;
  return takes_tokens(request.op) ? kHead : kNoPart;
}

bool ChannelTiming::clashes(unsigned end, unsigned parts, uint64_t cycle) const {
  const End& state = ends_[end];
  return ((parts & kSender) != 0 && cycle < state.sender_free) ||
         ((parts & kHead) != 0 && cycle < state.head_free) ||
         ((parts & kTail) != 0 && cycle < state.tail_free);
}

void ChannelTiming::change(unsigned end, unsigned parts) {
  End& state = ends_[end];
  if ((parts & kSender) != 0) {
    state.sender_free = core_.cycle + kChangeCycles;
    state.has_room = false;
  }
  if ((parts & kHead) != 0) state.head_free = core_.cycle + kChangeCycles;
  if ((parts & kTail) != 0) state.tail_free = core_.cycle + kTailChangeCycles;
  if (parts != kNoPart) scans_.note_change(core_.cycle);
}

void ChannelTiming::use_spare_cycle(uint64_t cycle) {
  const std::optional<unsigned> number = scans_.scan(cycle);
  if (!number || !core_.chanends[*number].waits_to_send()) return;
  const Chanend& end = core_.chanends[*number];
  const std::optional<unsigned> target = end.local_target();
  if (clashes(*number, kSender, cycle) || (target && clashes(*target, kTail, cycle))) return;
  const bool is_too_soon =
      target && end.route() == Route::Local && is_room_unseen(*target, kWordTokens, cycle);
  ends_[*number].has_room = end.ready() && !is_too_soon;
}

bool ChannelTiming::admits(const Request& request) {
  if (can_act(request)) return true;
  if ((waiting_ & bit(request.thread)) != 0) note_failed_try(request);
  return false;
}

bool ChannelTiming::can_act(const Request& request) const {
  if (request.op == Opcode::Getr) return core_.cycle >= pool_free_;
  const unsigned number = end_number(request.id);
  if (number >= core_.chanends.size()) return true;
  if (clashes(number, parts_used(request), core_.cycle)) return false;

  const Chanend& end = core_.chanends[number];
  if (!end.in_use()) return true;
  if (sends(request.op)) return admits_output(request, end);
  const unsigned unseen = ends_[number].entered.unseen(core_.cycle);
  return !request.is_input() || unseen == 0 || !end.lacks_input(request.op, end.queued() - unseen);
}

bool ChannelTiming::admits_output(const Request& request, const Chanend& sender) const {
  const std::optional<unsigned> target = sender.local_target();
  if (!target) return true;
  if (clashes(*target, kTail, core_.cycle)) return false;
  if (sender.route() != Route::Local || sender.check(request) != Fault::None) return true;
  const Chanend& receiver = core_.chanends[*target];
  if (!sender.is_open()) {
    if (receiver.is_claimed()) return true;
    if (!is_turn_of(request.thread, *target)) return false;
  }
  return !is_room_unseen(*target, token_count(request.op), core_.cycle);
}

// Whether tokens have left an end so lately that a sender sees no room there.
bool ChannelTiming::is_room_unseen(unsigned end, unsigned tokens, uint64_t cycle) const {
  const unsigned unseen = ends_[end].left.unseen(cycle);
  return unseen != 0 && !core_.chanends[end].has_room(tokens + unseen);
}

bool ChannelTiming::is_turn_of(unsigned contender, unsigned end) const {
  uint32_t waiting = ends_[end].waiting_links | bit(contender);
  for (unsigned thread = 0; thread < kMaxThreads; ++thread) {
    const auto& [before, after, seen_from] = contentions_[thread];
    if ((core_.cycle < seen_from ? before : after) == end) waiting |= bit(thread);
  }
  const uint32_t after_last = waiting & ~low_mask(ends_[end].last_holder + 1);
  return std::countr_zero(after_last != 0 ? after_last : waiting) == static_cast<int>(contender);
}

bool ChannelTiming::has_waiter_for_claim() const {
  bool found = false;
  for_each_bit(waiting_,
               [&](unsigned thread) { found |= waits_[thread].what == Wait::For::kClaim; });
  return found;
}

bool ChannelTiming::is_turn_of_link(unsigned end, unsigned link) {
  const unsigned contender = kMaxThreads + link;
  End& state = ends_[end];
  const Chanend& receiver = core_.chanends[end];
  if (receiver.in_use() && (receiver.is_claimed() || !is_turn_of(contender, end))) {
    state.waiting_links |= bit(contender);
    return false;
  }
  state.waiting_links &= ~bit(contender);
  state.last_holder = contender;
  return true;
}

void ChannelTiming::note(const Request& request, const Response& response) {
  const unsigned number = end_number(request.op == Opcode::Getr ? response.result : request.id);
  if (response.paused) return note_pause(request, core_.chanends[number]);
  end_wait(request.thread);
  if (response.fault != Fault::None || (request.op == Opcode::Getr && response.result == 0)) return;

  if (request.op == Opcode::Getr || request.op == Opcode::Freer) {
    pool_free_ = core_.cycle + kChangeCycles;
  }
  if (request.is_setc(WEFT_SETC_COND_OUTRDY)) scans_.note_condition(number);
  change(number, parts_changed(request));
  if (takes_tokens(request.op) || sends(request.op)) moving_end_ = &core_.chanends[number];
  if (takes_tokens(request.op)) {
    ends_[number].left = {core_.cycle + kTokenSeenCycles, token_count(request.op)};
  }
  if (core_.transfer.route == Route::Local) note_output(request);
  wake_waiters(request, number);
}

void ChannelTiming::contend(unsigned thread, std::optional<unsigned> end) {
  Contention& contention = contentions_[thread];
  if (end != contention.after)
    contention = {contention.after, end, core_.cycle + kContendingCycles};
}

void ChannelTiming::note_failed_try(const Request& request) {
  if (!sends(request.op)) return;
  const Chanend& sender = core_.chanends[end_number(request.id)];
  const bool needs_claim = !sender.is_open() && sender.route() == Route::Local;
  contend(request.thread, needs_claim ? sender.local_target() : std::nullopt);
}

void ChannelTiming::note_pause(const Request& request, const Chanend& end) {
  Wait wait{Wait::For::kNothing, end.number(), end.number(),
            token_count(request.op) == kWordTokens || request.op == Opcode::Testwct};
  if (request.is_input()) {
    wait.what = Wait::For::kTokens;
  } else if (sends(request.op) && end.route() == Route::Local) {
    wait.what = end.is_open() ? Wait::For::kRoom : Wait::For::kClaim;
    wait.queue = end.local_target().value_or(0);
  }
  if (core_.transfer.opened && core_.transfer.route == Route::Local) {
    change(end.number(), kSender);
    change(wait.queue, kTail);
  }
  waits_[request.thread] = wait;
  waiting_ |= bit(request.thread);
  note_failed_try(request);
}

void ChannelTiming::note_output(const Request& request) {
  const unsigned target = core_.transfer.receiver;
  const bool is_pause = request.op == Opcode::Outct && (request.data & 0xFF) == WEFT_CT_PAUSE;
  const unsigned tokens = is_pause ? 0 : token_count(request.op);
  End& state = ends_[target];
  change(target, kTail);
  state.entered = {core_.cycle + kTokenSeenCycles, tokens};
  if (!core_.chanends[target].is_claimed()) state.last_holder = request.thread;
}

void ChannelTiming::wake_waiters(const Request& request, unsigned end) {
  for_each_bit(waiting_, [&](unsigned thread) {
    if (is_woken(waits_[thread], request, end)) woken_ |= bit(thread);
  });
}

bool ChannelTiming::is_woken(const Wait& wait, const Request& request, unsigned end) const {
  if (wait.what == Wait::For::kNothing) return false;
  const Chanend& queue = core_.chanends[wait.queue];
  const bool fills_queue =
      core_.transfer.route == Route::Local && core_.transfer.receiver == wait.queue;
  const bool drains_queue = takes_tokens(request.op) && end == wait.queue;
  if (wait.what == Wait::For::kTokens) {
    const bool is_too_little =
        wait.is_for_a_word && request.op == Opcode::Outt && queue.queued() < kWordTokens;
    return (fills_queue && !is_too_little) || drains_queue ||
           (end == wait.own_end && resets_end(request));
  }
  if (end == wait.own_end && sets_route(request.op)) return true;
  return wait.what == Wait::For::kClaim
             ? fills_queue && !queue.is_claimed()
             : drains_queue && (!wait.is_for_a_word || queue.has_room(kWordTokens));
}

}  // namespace weft::model

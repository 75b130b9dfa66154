#include "sim/model/execution/free_run.hpp"

#include <algorithm>

#include "sim/model/bits.hpp"

namespace weft::model {
namespace {

constexpr uint32_t kFractions = 16;                      // of a cycle
constexpr uint32_t kLoneBurstCost = 3 * kFractions / 2;  // about what compiled C averages
constexpr uint64_t kMaxLead = 256;                       // cycles
constexpr uint32_t kEventBits = bit(WEFT_SR_EEBLE) | bit(WEFT_SR_IEBLE);

bool is_burst(const Thread& thread) { return (thread.sr & bit(WEFT_SR_BURST)) != 0; }

}  // namespace

Stop FreeRun::run(uint64_t until) {
  while (core_.cycle < until) {
    if (stale_) refresh();
    Thread* thread = earliest();
    const uint64_t due = thread != nullptr ? due_[thread->number] / kFractions : kNever;
    if (due > core_.cycle) {
      advance(std::min({due, until, timer_due_}));
      continue;
    }
    EventSource* source = (thread->sr & kEventBits) != 0 ? core_.firing(thread->number) : nullptr;
    if (source == nullptr && machine_.observer == nullptr && run_slice(*thread, until)) continue;
    if (const auto stop = run_one(*thread, source)) return *stop;
  }
  return Stop::Time;
}

void FreeRun::refresh() {
  wake_sleepers();
  share_pipeline();
  timer_due_ = next_timer();
  stale_ = false;
}

bool FreeRun::can_wake(const Thread& thread) const {
  return thread.state == ThreadState::Paused &&
         (core_.can_proceed(thread.number) ||
          ((thread.sr & kEventBits) != 0 && core_.firing(thread.number) != nullptr));
}

bool FreeRun::wake_sleepers() {
  bool any = false;
  for (Thread& thread : core_.threads) {
    if (!can_wake(thread)) continue;
    thread.state = ThreadState::Running;
    any = true;
  }
  return any;
}

void FreeRun::share_pipeline() {
  unsigned timed = 0;
  unsigned burst = 0;
  for (const Thread& thread : core_.threads) {
    if (thread.state != ThreadState::Running) continue;
    ++(is_burst(thread) ? burst : timed);
    due_[thread.number] = std::max(due_[thread.number], core_.cycle * kFractions);
  }
  if (timed >= WEFT_PERIOD) {
    timed_cost_ = burst_cost_ = (timed + burst) * kFractions;
  } else {
    timed_cost_ = WEFT_PERIOD * kFractions;
    burst_cost_ = std::max(kLoneBurstCost, burst * timed_cost_ / (WEFT_PERIOD - timed));
  }
  if ((machine_.control & bit(WEFT_CTRL_FIXED_SLOTS)) != 0) {
    timed_cost_ = std::max<uint32_t>(WEFT_PERIOD, machine_.config.threads) * kFractions;
  }
}

uint64_t FreeRun::next_timer() const {
  uint64_t due = kNever;
  for (const Timer& timer : core_.timers) {
    if (!timer.in_use() || timer.ready() || !(timer.armed() || core_.has_paused_thread(timer))) {
      continue;
    }
    due =
        std::min(due, (core_.cycle / kCyclesPerTick + timer.ticks_until_ready()) * kCyclesPerTick);
  }
  return due;
}

bool FreeRun::waits_on(uint32_t type) const {
  return std::any_of(core_.threads.begin(), core_.threads.end(), [type](const Thread& thread) {
    return thread.wait.resource != 0 && (thread.wait.resource & 0xFF) == type;
  });
}

Thread* FreeRun::earliest() {
  Thread* first = nullptr;
  uint64_t first_due = kNever;
  for (Thread& thread : core_.threads) {
    if (thread.state != ThreadState::Running || due_[thread.number] >= first_due) continue;
    first = &thread;
    first_due = due_[thread.number];
  }
  return first;
}

void FreeRun::advance(uint64_t target) {
  const bool stepping = pins_.live() || waits_on(WEFT_TYPE_CLOCK);
  while (core_.cycle < target && !stale_) {
    core_.cycle = stepping ? core_.cycle + 1 : target;
    core_.now = core_.cycle / kCyclesPerTick;
    stale_ = (stepping && pins_.step() && wake_sleepers()) || core_.cycle == timer_due_;
  }
}

bool FreeRun::run_slice(Thread& thread, uint64_t until) {
  uint64_t end = std::min(until, core_.cycle + kMaxLead);
  if ((thread.sr & kEventBits) != 0)
    end = pins_.live() ? core_.cycle + 1 : std::min(end, timer_due_);
  const uint32_t cost = is_burst(thread) ? burst_cost_ : timed_cost_;
  const auto span = static_cast<uint32_t>(end * kFractions - due_[thread.number]);
  const unsigned done = machine_.run_plain(thread, (span + cost - 1) / cost);
  due_[thread.number] += uint64_t{done} * cost;
  return done != 0;
}

std::optional<Stop> FreeRun::run_one(Thread& thread, EventSource* source) {
  const Retirement retired = source != nullptr ? machine_.fire(*source) : machine_.step(thread);
  due_[thread.number] +=
      std::max(timed_cost_, is_burst(thread) ? burst_cost_ : 0) + machine_.bus_cycles * kFractions;
  if (machine_.used_resource) pins_.note_instruction();
  stale_ = true;
  bool go_on = machine_.observer == nullptr || machine_.observer->retired(core_.cycle, retired);
  if (machine_.stack_observer != nullptr && retired.write_of(WEFT_REG_SP) != nullptr) {
    go_on &= machine_.stack_observer->retired(core_.cycle, retired);
  }
  if (retired.kind == RetireKind::Halted) return Stop::Halted;
  if (!go_on) return Stop::Observer;
  if (core_.transfer.moved && core_.transfer.route == Route::Fabric) return Stop::Tokens;
  return std::nullopt;
}

std::optional<uint64_t> FreeRun::next_activity() const {
  const bool busy =
      std::any_of(core_.threads.begin(), core_.threads.end(), [this](const Thread& thread) {
        return thread.state == ThreadState::Running || can_wake(thread);
      });
  const auto& sources = core_.enabled_sources();
  const bool waits_on_pins =
      waits_on(WEFT_TYPE_PORT) || waits_on(WEFT_TYPE_CLOCK) ||
      std::any_of(sources.begin(), sources.end(), [](const EventSource* source) {
        return (source->id() & 0xFF) == WEFT_TYPE_PORT && source->armed();
      });
  if (busy || (waits_on_pins && pins_.may_change())) return core_.cycle;
  const uint64_t timer = next_timer();
  return timer == kNever ? std::nullopt : std::optional(timer);
}

}  // namespace weft::model

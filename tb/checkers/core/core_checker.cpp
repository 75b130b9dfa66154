#include "tb/checkers/core/core_checker.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/model/machine.hpp"
#include "tb/checkers/core/bus_follower.hpp"
#include "tb/checkers/core/compare.hpp"
#include "tb/checkers/core/event_follower.hpp"
#include "tb/checkers/core/port_follower.hpp"

namespace weft::checkers {
namespace {

// Sleepers are looked at this often, and one that could run on so many looks in a row is lost.
constexpr uint64_t kLookInterval = 16;
constexpr unsigned kLooksUntilLost = 128;
// Nothing is pending for a thread that a lock or barrier has released, until it has acted. So an
// event retires no sooner than this after that instruction, and another may come between.
constexpr uint64_t kReleaseToEvent = 5;

// Who has which slot depends on time, and changes no result but this register's. The tests of the
// scheduler check it.
class RtlPace final : public model::PaceRegister {
 public:
  explicit RtlPace(const model::Retirement& rtl) : rtl_(rtl) {}

  uint32_t read_pace(unsigned /*thread*/) override {
    constexpr uint32_t kAvailable = 1U << WEFT_PACE_AVAILABLE;
    return kAvailable | (rtl_.first.value & (kAvailable - 1));
  }
  void write_pace(unsigned /*thread*/, uint32_t /*value*/) override {}

 private:
  const model::Retirement& rtl_;
};

}  // namespace

class CoreChecker::Follower {
 public:
  explicit Follower(model::Machine& machine)
      : machine_(machine), core_(machine.resources), events_(core_), ports_(core_) {
    core_.hints.channel_gate = nullptr;  // The RTL says when each instruction acts.
  }

  void step(uint64_t cycle, const trace::core::CoreTrace& core,
            const trace::resource::ResourceTrace& resources,
            const trace::channel::ChanendTrace& chanends, const CorePins& pins) {
    follow_time(cycle, resources);
    if (pins.bus) bus_.watch(*pins.bus);
    ports_.before_instruction(resources, pins);
    events_.watch();
    if (const auto late = std::exchange(late_, std::nullopt)) check_late(*late, core.late_value());
    if (const auto retire = core.retire(); retire.kind() != trace::core::RetireKind::RetireNone) {
      follow(from_trace(retire), retire.is_late(), resources.fired(), chanends);
    } else if (chanends.moved()) {
      compare_transfers(chanends, {});
    }
    ports_.after_instruction(pins);
    if (cycle >= next_look_) look_at_sleepers();
    ++core_.cycle;
  }

  void check_at_rest() const {
    bus_.check_at_rest();
    for (const model::Thread& thread : core_.threads) {
      if (could_run(thread)) throw lost(thread);
    }
  }

 private:
  void follow(model::Retirement rtl, bool is_late, uint32_t fired,
              const trace::channel::ChanendTrace& chanends) {
    model::Thread& thread = core_.threads[rtl.thread];
    const uint32_t pc = thread.pc;
    const uint32_t sr = thread.sr;
    const bool was_waiting = thread.wait.kind != model::WaitKind::None;
    const bool was_released = core_.released(rtl.thread);
    model::Retirement model;
    try {
      core_.hints.incomplete = rtl.kind != model::RetireKind::Done;
      core_.hints.route_opened = chanends.opened() && !chanends.from_link();
      model = execute(thread, rtl, fired);
      if (is_late) {
        rtl.first.value = thread.r[rtl.first.number];
        late_ = rtl;
      }
      compare_retirements(rtl, model, core_);
      if (chanends.any() || core_.transfer.route != model::Route::Closed) {
        compare_transfers(chanends, core_.transfer);
      }
    } catch (const Mismatch& mismatch) {
      throw Mismatch(mismatch.what() + instruction_text(pc), rtl.thread, pc);
    }
    if (was_waiting || thread.sr != sr || machine_.used_resource) events_.watch();
    last_retired_[rtl.thread] = core_.cycle;
    listens_from_[rtl.thread] = was_released ? core_.cycle + kReleaseToEvent : 0;
    looks_[rtl.thread] = 0;
    if (machine_.observer != nullptr) machine_.observer->retired(core_.cycle, model);
  }

  void check_late(const model::Retirement& expected, uint32_t value) const {
    if (value == expected.first.value) return;
    throw Mismatch(fmt::format("write to {}: RTL {:#010x}, model {:#010x}{}",
                               isa::register_name(expected.first.number), value,
                               expected.first.value, instruction_text(expected.pc)),
                   expected.thread, expected.pc);
  }

  model::Retirement execute(model::Thread& thread, const model::Retirement& rtl, uint32_t fired) {
    if (thread.state != model::ThreadState::Running && thread.state != model::ThreadState::Paused) {
      throw Mismatch(fmt::format("thread: RTL ran it at {:#x}, model has it {}", rtl.pc,
                                 thread.state == model::ThreadState::Free     ? "free"
                                 : thread.state == model::ThreadState::Parked ? "parked"
                                                                              : "halted"));
    }
    if (rtl.kind == model::RetireKind::Event || rtl.kind == model::RetireKind::Interrupt) {
      return machine_.fire(events_.taken(thread.number, fired));
    }
    // What was due when the thread's last instruction retired comes before this one.
    const model::EventSource* missed = events_.overdue(thread.number, last_retired_[thread.number]);
    if (missed != nullptr && core_.cycle >= listens_from_[thread.number]) {
      throw Mismatch("event: RTL took none, model fires " + missed->name());
    }
    model::BusDevices* const attached = std::exchange(machine_.bus, &bus_);
    RtlPace pace(rtl);
    model::PaceRegister* const scheduler = std::exchange(machine_.pace, &pace);
    const model::Retirement model = machine_.step(thread);
    machine_.pace = scheduler;
    machine_.bus = attached;
    return model;
  }

  void follow_time(uint64_t cycle, const trace::resource::ResourceTrace& rtl) {
    core_.cycle = cycle;
    core_.now = core_.reference.ticks(cycle);
    const bool keeps_count = !core_.timers.empty();
    if (rtl.reference_ticked() != core_.reference.steps_in(cycle) ||
        (keeps_count && rtl.now() != static_cast<uint32_t>(core_.now))) {
      throw Mismatch(fmt::format("timer: RTL {}{}, model {}", rtl.now(),
                                 rtl.reference_ticked() ? " and a step" : "",
                                 static_cast<uint32_t>(core_.now)));
    }
  }

  std::string instruction_text(uint32_t pc) const {
    const auto instruction = machine_.instruction_at(pc);
    return instruction ? fmt::format(", in `{}`", isa::disassemble(*instruction)) : "";
  }

  bool could_run(const model::Thread& thread) const {
    return thread.state == model::ThreadState::Running ||
           (thread.state == model::ThreadState::Paused &&
            (core_.outlook(thread.number) == model::Outlook::kGoesOn ||
             events_.overdue(thread.number, core_.cycle) != nullptr));
  }

  Mismatch lost(const model::Thread& thread) const {
    return Mismatch("thread: RTL leaves it asleep, model can run it" + instruction_text(thread.pc),
                    thread.number, thread.pc);
  }

  // A running thread is left to `check_at_rest`: it may be on the bus for any length of time.
  void look_at_sleepers() {
    next_look_ = core_.cycle + kLookInterval;
    for (const model::Thread& thread : core_.threads) {
      unsigned& looks = looks_[thread.number];
      const bool asleep =
          thread.state == model::ThreadState::Paused || core_.released(thread.number);
      looks = asleep && could_run(thread) ? looks + 1 : 0;
      if (looks == kLooksUntilLost) throw lost(thread);
    }
  }

  model::Machine& machine_;
  model::Resources& core_;
  EventFollower events_;
  PortFollower ports_;
  BusFollower bus_;
  std::array<uint64_t, model::kMaxThreads> last_retired_{};
  std::array<uint64_t, model::kMaxThreads> listens_from_{};
  std::array<unsigned, model::kMaxThreads> looks_{};
  uint64_t next_look_ = 0;
  // What retired in the cycle before with a late result, which here has the model's value.
  std::optional<model::Retirement> late_;
};

CoreChecker::CoreChecker(model::Core& core)
    : follower_(std::make_unique<Follower>(core.machine())) {}
CoreChecker::~CoreChecker() = default;

void CoreChecker::step(uint64_t cycle, const trace::core::CoreTrace& core,
                       const trace::resource::ResourceTrace& resources,
                       const trace::channel::ChanendTrace& chanends, const CorePins& pins) {
  follower_->step(cycle, core, resources, chanends, pins);
}

void CoreChecker::check_at_rest() const { follower_->check_at_rest(); }

}  // namespace weft::checkers

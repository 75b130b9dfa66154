// Runs a core with no RTL to follow, one issue slot after another. Resources::cycle is the cycle in
// which an instruction acts, some cycles after its slot. Time passes in the same way whether or not
// anything observes the run, and wherever the caller stops it.
//
// free_run.cpp has the loop and what follows an instruction, wake_ups.cpp what ends a pause, and
// fast.cpp the shortcut for instructions that need only registers and RAM, or that move tokens
// through a channel end.
#pragma once

#include "sim/model/core.hpp"
#include "sim/model/execution/channel_timing.hpp"
#include "sim/model/execution/event_watch.hpp"
#include "sim/model/execution/pin_exchange.hpp"
#include "sim/model/execution/scheduler.hpp"
#include "sim/model/execution/speculation.hpp"
#include "sim/model/machine.hpp"

namespace weft::model {

class FreeRun final : private PaceRegister {
 public:
  explicit FreeRun(Machine& machine);

  Stop run(uint64_t until);
  std::optional<uint64_t> next_activity() const;
  PinExchange& pins() { return pins_; }
  ChannelTiming& channels() { return channels_; }
  // To be called when anything but `run` changes the core.
  void disturb() { alarm_ = 0; }
  // The fabric has taken tokens from an end, or given it some.
  void note_fabric_moved(const Chanend& end);

 private:
  static constexpr uint64_t kIssueToAct = 5;  // cycles
  // A thread that is not due issues no sooner than this after its last instruction.
  static constexpr uint64_t kLeastGap = WEFT_PERIOD + 1;

  // What a thread's next slot is for.
  enum class Next : uint8_t {
    kInstruction,
    kHiddenJump,      // to a trap's handler, or to a started thread's first instruction
    kDivideResult,    // the second issue of a divide
    kWishboneResult,  // and that of an access which the model has already made
    kWishboneError,
  };

  struct Turn {
    Next next = Next::kInstruction;
    uint64_t last_slot = 0;  // of its last pause, while it sleeps
    uint64_t woken_in = kNever;
  };

  // Where steady turns have ended, and why. With neither reason, their time was up.
  struct SteadyEnd {
    uint64_t slot = 0;  // the next to be picked
    bool needs_issue = false;
    bool is_disturbed = false;  // by a transfer, after which `run` must look around or return
  };

  uint64_t slot() const { return std::max(core_.cycle, kIssueToAct) - kIssueToAct; }

  // fast.cpp. Both return the thread whose slot has come if it needs `issue`, or else kNobody.
  unsigned run_plain_slots(uint64_t until);
  unsigned run_plain_slot();
  SteadyEnd run_steadily(uint64_t from, uint64_t end);
  bool run_transfer(Thread& thread, uint64_t slot);
  template <Opcode kOpcode>
  bool move_tokens(Thread& thread, uint32_t id, uint32_t& data);
  bool is_disturbed() const { return has_new_tokens_ || alarm_ <= core_.cycle; }
  uint32_t threads_that_need_issue() const;
  void forget_rhythm() {
    rhythm_.reset();
    next_batch_ = slot() + patience_;
  }
  uint64_t run_batches(uint64_t from, uint64_t end);
  bool run_batch(uint64_t periods);

  // free_run.cpp
  std::optional<Stop> issue(Thread& thread);
  Retirement execute(Thread& thread);
  bool serve_route(const Chanend& end);
  void follow_transfer();
  Retirement take_event(const Thread& thread);
  void note_busy_threads();
  void follow_write_to_other(const Thread& writer);
  void follow_instruction(const Thread& thread, const isa::Instruction& instruction,
                          const Retirement& retired, bool was_second_issue);
  void go_on(const Thread& thread, uint64_t paced_cycles, uint64_t burst_cycles);
  void begin_divide(const Thread& thread);
  void note_classes(const Thread& thread);
  uint32_t read_pace(unsigned thread) override { return scheduler_.read_pace(thread); }
  void write_pace(unsigned thread, uint32_t value) override;

  // wake_ups.cpp
  void put_to_sleep(const Thread& thread);
  void wake(unsigned thread, uint64_t wake_cycle);
  void look_around();
  void look_at_sleeper(const Thread& thread);
  void rouse_for_event(unsigned thread);
  uint64_t next_timer() const;

  Machine& machine_;
  Resources& core_;
  PinExchange pins_;
  ChannelTiming channels_;
  EventWatch events_;
  Scheduler scheduler_;
  std::array<Turn, kMaxThreads> turns_;
  // Sets of threads, with a bit for each.
  uint32_t sleepers_ = low_mask(kMaxThreads);  // have not issued since they paused, or never ran
  uint32_t unusual_ = low_mask(kMaxThreads);   // whose next slot needs `issue`
  uint32_t about_to_issue_ = 0;  // the threads whose registers no other could write just now
  uint32_t allocated_threads_ = 1;
  uint32_t timed_threads_ = 0;

  // Many slots of several threads are run as one batch, once nothing unusual has happened for long.
  static constexpr uint64_t kSmallestBatch = 512;  // slots
  std::optional<Scheduler::Rhythm> rhythm_;
  Speculation speculation_;
  uint64_t next_batch_ = kSmallestBatch;  // the slot before which none is tried
  uint64_t batch_slots_ = kSmallestBatch;
  uint64_t patience_ = kSmallestBatch;  // the wait after a failure, which doubles with each

  uint64_t alarm_ = 0;              // the cycle at which to look for wake-ups and events again
  uint64_t first_spare_cycle_ = 0;  // since resources were last used, or a channel end scanned
  uint64_t divider_free_ = 0;
  bool has_new_tokens_ = false;  // which `run` has yet to report
  bool class_changed_ = false;
};

}  // namespace weft::model

// The eight slots that paced and timed threads share out while any is claimed: WEFT_PACE in
// docs/scheduling.md. Sets of threads have a bit for each.
#pragma once

#include <weft/arch.h>

#include <array>
#include <cstdint>

namespace weft::model {

class Frame {
 public:
  Frame() { give_each_its_own(); }

  uint32_t read(unsigned thread) const;
  void write(unsigned thread, uint32_t value);
  // Those that are allocated and are not burst threads, paced or not.
  void set_timed_threads(uint32_t threads) { timed_ = threads; }

  bool is_claimed(uint64_t slot) const { return (claimed_ >> slot % WEFT_FRAME & 1) != 0; }
  bool any_claimed() const { return claimed_ != 0; }
  uint32_t paced_threads() const { return threads_in(claimed_, claimants_); }
  // The set of the one thread whose slot it is, or an empty set.
  uint32_t owner(uint64_t slot) const;
  uint32_t threads_without_slot() const;
  // Whether every slot has an owner.
  bool is_crowded() const;
  // A thread with no slot has issued in this one, and keeps it if it is nobody's.
  void settle_in(uint64_t slot, unsigned thread);
  // Ends a slot, which those who may no longer have it then lose.
  void pass(uint64_t slot);
  // Whether a whole frame may pass with no change.
  bool settled() const;

 private:
  using Holders = std::array<uint8_t, WEFT_FRAME>;

  static uint32_t threads_in(uint32_t slots, const Holders& holders);
  uint32_t slots_claimed_by(unsigned thread) const;
  uint32_t plain_threads() const { return timed_ & ~paced_threads(); }
  void give_each_its_own();

  uint32_t timed_ = 0;
  uint32_t claimed_ = 0;  // slots
  Holders claimants_{};
  uint32_t occupied_ = 0;  // slots that are the home of a plain timed thread
  Holders occupants_{};
};

}  // namespace weft::model

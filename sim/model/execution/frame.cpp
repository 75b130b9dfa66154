#include "sim/model/execution/frame.hpp"

#include <numeric>

#include "sim/model/bits.hpp"

namespace weft::model {
namespace {

constexpr uint32_t kAllSlots = low_mask(WEFT_FRAME);

// A request is the pace plus the first slot.
uint32_t slots_asked_for(uint32_t request) {
  const uint32_t pace = std::bit_floor(request);
  uint32_t slots = 0;
  for (uint32_t slot = request - pace; pace > 1 && slot < WEFT_FRAME; slot += pace)
    slots |= bit(slot);
  return slots;
}

}  // namespace

uint32_t Frame::threads_in(uint32_t slots, const Holders& holders) {
  uint32_t threads = 0;
  for_each_bit(slots, [&](unsigned slot) { threads |= bit(holders[slot]); });
  return threads;
}

uint32_t Frame::slots_claimed_by(unsigned thread) const {
  uint32_t slots = 0;
  for_each_bit(claimed_,
               [&](unsigned slot) { slots |= claimants_[slot] == thread ? bit(slot) : 0; });
  return slots;
}

void Frame::give_each_its_own() {
  occupied_ = kAllSlots;
  std::iota(occupants_.begin(), occupants_.end(), 0);
}

uint32_t Frame::read(unsigned thread) const {
  return claimed_ << WEFT_PACE_CLAIMED | slots_claimed_by(thread) << WEFT_PACE_OWN |
         plain_threads() << WEFT_PACE_PLAIN_THREADS | bit(WEFT_PACE_AVAILABLE);
}

void Frame::write(unsigned thread, uint32_t value) {
  if ((value >> WEFT_PACE_EXPECTED & kAllSlots) != claimed_) return;
  const uint32_t asked = slots_asked_for(value >> WEFT_PACE_REQUEST & low_mask(4));
  const uint32_t others = claimed_ & ~slots_claimed_by(thread);
  if ((others & asked) != 0) return;
  claimed_ = others | asked;
  for_each_bit(asked, [&](unsigned slot) { claimants_[slot] = thread; });
  if (!any_claimed()) give_each_its_own();
}

uint32_t Frame::owner(uint64_t slot) const {
  const unsigned place = slot % WEFT_FRAME;
  if (is_claimed(slot)) return bit(claimants_[place]);
  return (occupied_ & bit(place)) != 0 ? bit(occupants_[place]) & plain_threads() : 0;
}

uint32_t Frame::threads_without_slot() const {
  return ~paced_threads() & ~threads_in(occupied_, occupants_);
}

bool Frame::is_crowded() const {
  for (unsigned slot = 0; slot < WEFT_FRAME; ++slot) {
    if (owner(slot) == 0) return false;
  }
  return true;
}

void Frame::settle_in(uint64_t slot, unsigned thread) {
  if (owner(slot) != 0) return;
  occupied_ |= bit(slot % WEFT_FRAME);
  occupants_[slot % WEFT_FRAME] = thread;
}

void Frame::pass(uint64_t slot) {
  if (!any_claimed()) return;
  const unsigned place = slot % WEFT_FRAME;
  if (is_claimed(slot) || (plain_threads() & bit(occupants_[place])) == 0) occupied_ &= ~bit(place);
  if (is_claimed(slot) && (timed_ & bit(claimants_[place])) == 0) claimed_ &= ~bit(place);
  if (!any_claimed()) give_each_its_own();
}

bool Frame::settled() const {
  return !any_claimed() || ((paced_threads() & ~timed_) == 0 && (occupied_ & claimed_) == 0 &&
                            (threads_in(occupied_, occupants_) & ~plain_threads()) == 0);
}

}  // namespace weft::model

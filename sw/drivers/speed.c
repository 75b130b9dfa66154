#include "speed.h"

#include <weft.h>

static unsigned count_slots(unsigned state, unsigned lowest_bit) {
  unsigned count = 0;
  for (unsigned bits = (uint8_t)(state >> lowest_bit); bits != 0; bits &= bits - 1) ++count;
  return count;
}

unsigned __weft_own_pace(void) {
  static const unsigned char kPaceBySlots[] = {[1] = 8, [2] = 4, [4] = 2};
  return kPaceBySlots[count_slots(getps(WEFT_PS_PACE), WEFT_PACE_OWN)];
}

static bool has_slots_for_all(bool is_burst) {
  const unsigned state = getps(WEFT_PS_PACE);
  const unsigned claimed = count_slots(state, WEFT_PACE_CLAIMED);
  return claimed == 0 ||
         claimed + count_slots(state, WEFT_PACE_PLAIN_THREADS) + is_burst <= WEFT_FRAME;
}

bool __weft_speed_up(unsigned speed, thread_class_t* before) {
  const unsigned pace = __weft_own_pace();
  before->has_changed = false;
  if (pace != 0 && (speed == TIMED || pace <= speed)) return true;

  before->pace = pace;
  before->was_burst = __WEFT_STATUS(1 << WEFT_SR_BURST) != 0;
  if (speed == TIMED && !has_slots_for_all(before->was_burst)) return false;
  if (speed == TIMED && !before->was_burst) return true;

  before->had_fixed_slots = getps(WEFT_PS_CTRL) >> WEFT_CTRL_FIXED_SLOTS & 1;
  if (speed == TIMED) {
    weft_become_timed();
  } else if (!weft_set_pace(speed)) {
    return false;
  }
  return before->has_changed = true;
}

void __weft_restore_class(const thread_class_t* before) {
  if (!before->has_changed) return;
  if (__weft_own_pace() != before->pace) {
    weft_set_pace(before->pace);
    if (!before->had_fixed_slots) weft_set_fixed_slots(0);
  }
  if (before->was_burst) weft_become_burst();
}

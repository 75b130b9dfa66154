/* Decides which slots a paced thread gets. The hardware only records the claim. */
#include <weft.h>

enum { kAllSlots = (1 << WEFT_FRAME) - 1 };

/* Trying first slots in this order packs slow paces together, which leaves room for a fast one. */
static const unsigned char kFirstSlots[WEFT_FRAME] = {0, 4, 2, 6, 1, 5, 3, 7};

static unsigned field(unsigned state, unsigned lowest_bit) {
  return state >> lowest_bit & kAllSlots;
}

static unsigned count_ones(unsigned bits) {
  unsigned count = 0;
  for (; bits != 0; bits &= bits - 1) count++;
  return count;
}

static unsigned slots_of(unsigned pace, unsigned first) {
  unsigned slots = 0;
  for (unsigned slot = first; slot < WEFT_FRAME; slot += pace) slots |= 1u << slot;
  return slots;
}

/* The first slot of a free set for this pace, or -1 if the request must be refused. */
static int find_room(unsigned state, unsigned pace) {
  const unsigned taken = field(state, WEFT_PACE_CLAIMED) & ~field(state, WEFT_PACE_OWN);
  const unsigned other_timed =
      field(state, WEFT_PACE_PLAIN_THREADS) & ~(1u << get_logical_core_id());
  if (count_ones(taken) + count_ones(slots_of(pace, 0)) + count_ones(other_timed) > WEFT_FRAME) {
    return -1;
  }
  for (unsigned i = 0; i < WEFT_FRAME; i++) {
    if (kFirstSlots[i] < pace && (slots_of(pace, kFirstSlots[i]) & taken) == 0)
      return kFirstSlots[i];
  }
  return -1;
}

/* Fails if the claims are no longer those of `state`. Returns the slots that the caller then has.
 */
static unsigned try_to_claim(unsigned state, unsigned request) {
  const unsigned expected = field(state, WEFT_PACE_CLAIMED);
  __WEFT_ASM("set ps[%0], %1", "r"(WEFT_PS_PACE),
             "r"(expected << WEFT_PACE_EXPECTED | request << WEFT_PACE_REQUEST));
  return field(getps(WEFT_PS_PACE), WEFT_PACE_OWN);
}

static int is_burst(void) {
  unsigned bit;
  __asm__ volatile("getsr r11, %1\nmov %0, r11" : "=r"(bit) : "n"(1 << WEFT_SR_BURST) : "r11");
  return bit != 0;
}

int weft_set_pace(unsigned n) {
  if (n == 0) {
    while (try_to_claim(getps(WEFT_PS_PACE), 0) != 0) continue;
    return 1;
  }
  if (n != 2 && n != 4 && n != 8) return 0;

  const int was_burst = is_burst();
  for (;;) {
    const unsigned state = getps(WEFT_PS_PACE);
    const int first = state >> WEFT_PACE_AVAILABLE & 1 ? find_room(state, n) : -1;
    if (first < 0) break;
    weft_become_timed();
    if (try_to_claim(state, n + first) == slots_of(n, first)) {
      weft_set_fixed_slots(1);
      return 1;
    }
  }
  if (was_burst) weft_become_burst();
  return 0;
}

// Synthetic traffic on a square mesh. Each core makes packets at random times, at a mean of PERCENT
// of what one link can carry, for the destinations of PATTERN. A packet's latency runs from when it
// was due to leave until its last token has been read, so it includes the wait at its source.
#include <stdio.h>
#include <stdlib.h>
#include <timer.h>
#include <weft.h>
#include <xcore/chanend.h>
#include <xcore/hwtimer.h>
#include <xcore/parallel.h>

enum { UNIFORM, TRANSPOSE, HOT_SPOT };
enum { SIDE = 4, CORES = SIDE * SIDE, HOT_CORE = 5, HOT_PERCENT = 20 };
enum { WORDS = 8, PACKET_TOKENS = 3 + 4 * WORDS + 1, TICKS_PER_TOKEN = 4 };
enum { START = 16000, WARM = START + 3000, STOP = WARM + 20000, MAX_PACKETS = 512 };

static struct {
  uint32_t due;
  chanend_t destination;
} plan[MAX_PACKETS];
static unsigned planned, sent, received, total_ticks;

static unsigned random_below(unsigned limit) {
  static uint32_t state;
  state = weft_crc_word(state + 1, weft_core_index(), WEFT_BOOT_CRC_POLYNOMIAL) * 2654435761u;
  return (uint64_t)state * limit >> 32;
}

static unsigned pick_destination(unsigned me) {
  if (PATTERN == TRANSPOSE) return me % SIDE * SIDE + me / SIDE;
  if (PATTERN == HOT_SPOT && random_below(100) < HOT_PERCENT) return HOT_CORE;
  return (me + 1 + random_below(CORES - 1)) % CORES;
}

// Each slot of one packet's length has the same chance to hold one.
static void make_plan(unsigned me) {
  enum { SLOT = PACKET_TOKENS * TICKS_PER_TOKEN };
  for (uint32_t due = START + random_below(SLOT); due < STOP; due += SLOT) {
    if (random_below(100) >= PERCENT) continue;
    const unsigned core = pick_destination(me);
    if (core == me) continue;
    plan[planned].due = due;
    plan[planned++].destination = weft_chanend_id(core, 0);
  }
}

DECLARE_JOB(send, (chanend_t, chanend_t));
void send(chanend_t out, chanend_t own_end) {
  weft_become_burst();
  const hwtimer_t timer = hwtimer_alloc();
  for (unsigned i = 0; i < planned; i++) {
    const uint32_t due = plan[i].due;
    chanend_set_dest(out, plan[i].destination);
    hwtimer_wait_until(timer, due);
    for (unsigned word = 0; word < WORDS; word++) chanend_out_word(out, due);
    chanend_out_end_token(out);
    sent += due >= WARM;
  }
  weft_barrier();
  delay_ticks(10000);  // for the packets that are still in the links' buffers
  chanend_set_dest(out, own_end);
  chanend_out_end_token(out);
}

DECLARE_JOB(receive, (chanend_t));
void receive(chanend_t in) {
  weft_become_burst();
  const hwtimer_t timer = hwtimer_alloc();
  while (!chanend_test_control_token_next_byte(in)) {
    uint32_t due = 0;
    for (unsigned word = 0; word < WORDS; word++) due = chanend_in_word(in);
    chanend_check_end_token(in);
    if (due < WARM) continue;
    total_ticks += hwtimer_get_time(timer) - due;
    received++;
  }
  chanend_check_end_token(in);
}

int main(void) {
  const chanend_t in = chanend_alloc();
  const chanend_t out = chanend_alloc();
  make_plan(weft_core_index());
  weft_barrier();
  if (get_reference_time() >= START) {
    fputs("start-up took too long\n", stderr);
    exit(1);
  }
  PAR_JOBS(PJOB(send, (out, in)), PJOB(receive, (in)));
  printf("%u %u %u\n", sent, received, total_ticks);
  weft_barrier();
  return 0;
}

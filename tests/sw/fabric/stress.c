// Every core sends random packets to all the others for as long as core 0 says, among requests for
// remote memory, requests to switches, and text. Without faults, every packet must come once, whole
// and in order. With them, each core must end by hearing well from all the others again. Either
// way, no packet may come to an end that it was not sent to.
// scripts/stress_fabric.py runs it with other seeds, systems and faults.
// cc: -O2
// run: --system mesh-2x2
// run: --system two_links.toml
// run: --system last_links.toml
// stderr: busy
// stdout: ok
#include <stdbool.h>
#include <xcore/hwtimer.h>
#include <xcore/parallel.h>

#include "fabric.h"

#ifndef SEED
#define SEED 1
#define TICKS 6000
#define HAS_FAULTS 0
#define MAX_WORDS 32
#endif

// A lane is a sending and a receiving thread on each core, and has channel ends of its own. The
// last lane has one sender for each end, so its packets can be split by PAUSE.
enum { LANES = 3, PAUSED_LANE = LANES - 1, MAX_CORES = 64 };
// Decoys are the channel ends after those of the lanes. Nobody sends to them.
enum { DECOYS = 6 };
enum { START_TICKS = 500, REPLY_TICKS = 16000, RESUMED_PACKETS = 2 };

typedef union {
  struct {
    unsigned sequence : 17, is_last : 1, lane : 2, from : 6, to : 6;
  };
  uint32_t word;
} label_t;

typedef struct {
  unsigned next, good_in_a_row;
} flow_t;

// A packet is its label, a seal that shows the label to be true, the words from `first` up to `end`
// in steps of `step`, and END.
typedef struct {
  uint32_t first, step, end;
} body_t;

static volatile bool stopping;
static uint32_t mailbox;
static chanend_t decoys[DECOYS];
static flow_t flows[LANES][MAX_CORES];
static unsigned sequences[LANES][MAX_CORES];

static unsigned core_after(unsigned steps) {
  return (weft_core_index() + steps) % weft_core_count();
}

static unsigned partner_steps(void) { return 1 + SEED % (weft_core_count() - 1); }

static uint32_t scramble(uint32_t word) {
  word *= 0x9E3779B1;
  return word ^ word >> 15;
}

static uint32_t seal_of(label_t label) { return scramble(scramble(label.word) + SEED); }

// Half the bodies read as headers for a decoy, where they go if a link takes data for a header.
static body_t body_of(label_t label) {
  const uint32_t hash = seal_of(label);
  const unsigned words = (hash >> 16) * MAX_WORDS >> 16;
  if (hash & 1) {
    const uint32_t first = weft_chanend_id(label.to, LANES) | (hash & 0x7F);
    return (body_t){first, 1, first + words};
  }
  const uint32_t step = scramble(hash) | 1;
  return (body_t){step, step, step + words * step};
}

static void send_packet(chanend_t c, unsigned lane, unsigned to, bool is_last) {
  const label_t label = {{sequences[lane][to]++, is_last, lane, weft_core_index(), to}};
  const body_t body = body_of(label);
  const uint32_t pause_at = body.first + body.step * (label.sequence % 16);
  chanend_set_dest(c, weft_chanend_id(to, lane));
  chanend_out_word(c, label.word);
  chanend_out_word(c, seal_of(label));
  uint32_t word = body.first;
  if (lane == PAUSED_LANE) {
    for (; word != body.end && word != pause_at; word += body.step) chanend_out_word(c, word);
    chanend_out_control_token(c, XS1_CT_PAUSE);
  }
  for (; word != body.end; word += body.step) chanend_out_word(c, word);
  chanend_out_end_token(c);
}

DECLARE_JOB(send_lane, (unsigned));
void send_lane(unsigned lane) {
  const chanend_t c = chanend_alloc();
  const unsigned first = lane == PAUSED_LANE ? partner_steps() : 1;
  const unsigned choices = lane == PAUSED_LANE ? 1 : weft_core_count() - 1;
  unsigned state = SEED << 16 | weft_core_index() << 2 | lane;
  weft_become_burst();
  while (!stopping) send_packet(c, lane, core_after(first + next_random(&state) % choices), false);
  // By chance a core may have had nothing since the last fault, and it needs a few packets to
  // judge.
  for (unsigned left = HAS_FAULTS ? RESUMED_PACKETS + 1 : 1; left > 0; left--) {
    for (unsigned n = 0; n < choices; n++) send_packet(c, lane, core_after(first + n), left == 1);
  }
}

static bool take_word(chanend_t c, uint32_t* word) {
  if (chanend_test_control_token_next_word(c)) return false;
  *word = chanend_in_word(c);
  return true;
}

// Takes tokens up to an END, and says whether that was the only one.
static bool take_end(chanend_t c) {
  for (bool is_first = true;; is_first = false) {
    if (!chanend_test_control_token_next_byte(c)) {
      chanend_in_byte(c);
    } else if (chanend_in_control_token(c) == XS1_CT_END) {
      return is_first;
    }
  }
}

static bool take_body(chanend_t c, unsigned lane, label_t* label) {
  uint32_t taken;
  if (!take_word(c, &label->word) || !take_word(c, &taken)) return false;
  if (taken != seal_of(*label)) return false;
  CHECK(label->to == weft_core_index() && label->lane == lane);
  const body_t body = body_of(*label);
  for (uint32_t word = body.first; word != body.end; word += body.step) {
    if (!take_word(c, &taken) || taken != word) return false;
  }
  return true;
}

DECLARE_JOB(receive_lane, (chanend_t, unsigned));
void receive_lane(chanend_t c, unsigned lane) {
  weft_become_burst();
  for (unsigned senders = lane == PAUSED_LANE ? 1 : weft_core_count() - 1; senders > 0;) {
    label_t label;
    const bool has_body = take_body(c, lane, &label);
    if (!take_end(c) || !has_body) {
      CHECK(HAS_FAULTS);
      continue;
    }
    flow_t* const flow = &flows[lane][label.from];
    CHECK(HAS_FAULTS || label.sequence == flow->next);
    flow->good_in_a_row = label.sequence == flow->next ? flow->good_in_a_row + 1 : 0;
    flow->next = (label_t){{label.sequence + 1}}.sequence;
    if (label.is_last) {
      CHECK(!HAS_FAULTS || flow->good_in_a_row >= RESUMED_PACKETS);
      stopping = true;
      senders--;
    }
  }
}

// The library's calls would wait for ever for a reply that a fault has destroyed.
static bool reply_comes(chanend_t c, hwtimer_t timer) {
  if (!HAS_FAULTS) return true;
  hwtimer_set_trigger_time(timer, get_reference_time() + REPLY_TICKS);
  SELECT_RES(CASE_THEN(c, comes), CASE_THEN(timer, is_late)) {
  comes:
    return true;
  is_late:
    return false;
  }
}

static bool is_granted(chanend_t c, hwtimer_t timer, const uint32_t* value) {
  if (!reply_comes(c, timer)) return false;
  uint32_t taken;
  const bool is_right = chanend_test_control_token_next_byte(c) &&
                        chanend_in_control_token(c) == XS1_CT_ACK &&
                        (!value || (take_word(c, &taken) && taken == *value));
  return is_right && take_end(c);
}

// Each core asks only its partner, so no server has two requests, and they cannot deadlock.
static bool partner_answers(chanend_t c, hwtimer_t timer, uint32_t value) {
  const unsigned partner = core_after(partner_steps());
  chanend_set_dest(c, weft_chanend_id(partner, WEFT_CHANNEL_MEMORY));
  say(c, "WRITE4");
  chanend_out_word(c, (uintptr_t)&mailbox);
  say(c, "R");
  chanend_out_word(c, value);
  say(c, "END");
  if (!is_granted(c, timer, NULL)) return false;

  say(c, "READ4");
  chanend_out_word(c, (uintptr_t)&mailbox);
  say(c, "R END");
  if (!is_granted(c, timer, &value)) return false;

  chanend_set_dest(c, control_port(partner, WEFT_CT_PSCTRL));
  say(c, "READID R END");
  const uint32_t core_id = weft_tile_id(partner);
  return is_granted(c, timer, &core_id);
}

// A fault may garble the return address in a request, and the reply then rightly goes there.
static void check_decoys(void) {
  for (unsigned n = 0; n < DECOYS; n++) {
    if (is_empty(decoys[n])) continue;
    CHECK(HAS_FAULTS && chanend_test_control_token_next_byte(decoys[n]));
    const unsigned token = chanend_in_control_token(decoys[n]);
    CHECK(token == XS1_CT_ACK || token == XS1_CT_NACK);
    take_end(decoys[n]);
  }
}

// Text that a fault destroys is a failure of its own, so with faults only core 0 prints.
DECLARE_JOB(make_requests, (void));
void make_requests(void) {
  const chanend_t c = chanend_alloc();
  const hwtimer_t timer = hwtimer_alloc();
  const uint32_t start = get_reference_time();
  unsigned state = SEED;
  bool answered = false;
  weft_become_timed();  // That leaves most slots to the lanes.
  while (!stopping) {
    answered = partner_answers(c, timer, next_random(&state));
    CHECK(answered || HAS_FAULTS);
    while (!answered && reply_comes(c, timer)) take_end(c);
    check_decoys();
    if (!HAS_FAULTS || weft_core_index() == 0) fputs("busy\n", stderr);
    if (weft_core_index() == 0 && get_reference_time() - start > TICKS) stopping = true;
  }
  CHECK(answered);
}

int main(void) {
  chanend_t ends[LANES];
  for (unsigned lane = 0; lane < LANES; lane++) ends[lane] = chanend_alloc();
  for (unsigned n = 0; n < DECOYS; n++) decoys[n] = chanend_alloc();
  weft_allow_remote(1);
  // A barrier would hold a node that has been reset for ever.
  delay_ticks(START_TICKS);
  PAR_JOBS(PJOB(make_requests, ()), PJOB(send_lane, (0)), PJOB(send_lane, (1)),
           PJOB(send_lane, (2)), PJOB(receive_lane, (ends[0], 0)), PJOB(receive_lane, (ends[1], 1)),
           PJOB(receive_lane, (ends[2], 2)));
  weft_barrier();
  if (weft_core_index() == 0) puts("ok");
  return 0;
}

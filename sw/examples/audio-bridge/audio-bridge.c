// Core 0 filters the sound from one codec, and core 1 plays it on another, three frames after it
// was sampled. Meanwhile another thread prints how loud it is.
#include <stdio.h>
#include <stdlib.h>
#include <weft.h>
#include <weft/i2s.h>
#include <xcore/chanend.h>
#include <xcore/parallel.h>
#include <xcore/select.h>

enum { FRAMES = 112, REPORT_FRAMES = 28, REPORTS = FRAMES / REPORT_FRAMES };

static const i2s_t source = {
    .bclk = XS1_PORT_1A, .lrclk = XS1_PORT_1B, .input = XS1_PORT_1C, .clock = XS1_CLKBLK_1};
static const i2s_t sink = {
    .bclk = XS1_PORT_1A, .lrclk = XS1_PORT_1B, .output = XS1_PORT_1D, .clock = XS1_CLKBLK_1};

static volatile unsigned frames_sent;
static volatile int peak;

DECLARE_JOB(capture, (chanend_t));
DECLARE_JOB(report, (void));

// A low-pass filter with the taps 1, 3, 3, 1.
static inline int16_t smooth(int history[3], int sample) {
  const int sum = sample + 3 * (history[0] + history[1]) + history[2];
  history[2] = history[1];
  history[1] = history[0];
  history[0] = sample;
  return sum >> 3;
}

void capture(chanend_t link) {
  int left_history[3] = {0}, right_history[3] = {0};
  i2s_start(&source);
  for (unsigned i = 0; i < FRAMES; ++i) {
    const i2s_frame_t frame = i2s_exchange(&source, (i2s_frame_t){0, 0});
    const int16_t left = smooth(left_history, frame.left >> 16);
    const int16_t right = smooth(right_history, frame.right >> 16);
    // A packet for each frame leaves the link free in between.
    chanend_out_word(link, (uint32_t)left << 16 | (uint16_t)right);
    chanend_out_end_token(link);
    if (abs(left) > peak) peak = abs(left);
    frames_sent = i + 1;
  }
}

void report(void) {
  for (unsigned i = 1; i <= REPORTS; ++i) {
    while (frames_sent < i * REPORT_FRAMES) continue;
    printf("%u frames, peak %d\n", i * REPORT_FRAMES, peak);
  }
}

// It looks for a packet just as each frame starts, and packets arrive well after that, so each is
// found in the same frame whatever its exact delay.
static void play(chanend_t link) {
  for (;;) {
    uint32_t pair = 0;
    SELECT_RES(CASE_THEN(link, on_packet), DEFAULT_THEN(on_none)) {
    on_packet:
      pair = chanend_in_word(link);
      chanend_check_end_token(link);
      break;
    on_none:
      break;
    }
    i2s_exchange(&sink, (i2s_frame_t){pair & 0xFFFF0000, pair << 16});
  }
}

int main(void) {
  const chanend_t link = chanend_alloc();
  chanend_set_dest(link, weft_chanend_id(1, 0));
  weft_barrier();
  weft_become_timed();
  if (weft_core_index() == 0) {
    PAR_JOBS(PJOB(capture, (link)), PJOB(report, ()));
  } else {
    i2s_start(&sink);
    play(link);
  }
  return 0;
}

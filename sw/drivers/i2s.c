#include <weft/i2s.h>
#include <xclib.h>

#include "helpers.h"
#include "speed.h"

enum { WORD_BITS = 32, FRAME_BITS = 64, LEAST_HALF_PERIOD = 10 };

static void open_words(port_t port, xclock_t clock, uint32_t idle, int is_output) {
  if (!port) return;
  port_start_buffered(port, WORD_BITS);
  if (is_output) {
    PORT_OUT_BITS(port, idle, 1);
    port_sync(port);
  }
  port_set_clock(port, clock);
}

/* Each returns a count at which LRCLK will fall. */
static port_timestamp_t make_clocks(const i2s_t* i2s) {
  open_words(i2s->lrclk, i2s->clock, 1, 1);
  port_set_clock(i2s->bclk, i2s->clock);
  port_set_out_clock(i2s->bclk);
  clock_start(i2s->clock);
  port_out_at_time(i2s->lrclk, WORD_BITS, 0);
  return WORD_BITS;
}

static port_timestamp_t follow_clocks(const i2s_t* i2s) {
  port_enable(i2s->lrclk);
  port_set_clock(i2s->lrclk, i2s->clock);
  port_clear_buffer(i2s->lrclk);
  clock_set_source_port(i2s->clock, i2s->bclk);
  clock_start(i2s->clock);
  port_in_when_pinseq(i2s->lrclk, PORT_UNBUFFERED, 1);
  port_in_when_pinseq(i2s->lrclk, PORT_UNBUFFERED, 0);
  return port_get_trigger_time(i2s->lrclk) + FRAME_BITS;
}

static inline void send(const i2s_t* i2s, uint32_t lrclk, int32_t sample) {
  if (i2s->rate) port_out(i2s->lrclk, lrclk);
  if (i2s->output) port_out(i2s->output, bitrev(sample));
}

void i2s_start(const i2s_t* i2s) {
  if (i2s->rate) {
    clock_enable_at_most(i2s->clock, FRAME_BITS * i2s->rate, LEAST_HALF_PERIOD);
  } else {
    clock_enable(i2s->clock);
  }
  port_enable(i2s->bclk);
  open_words(i2s->input, i2s->clock, 0, 0);
  open_words(i2s->output, i2s->clock, 0, 1);

  /* A word starts one clock after LRCLK changes. */
  const port_timestamp_t first_bit = (i2s->rate ? make_clocks(i2s) : follow_clocks(i2s)) + 1;
  if (i2s->output) port_out_at_time(i2s->output, first_bit, 0);
  send(i2s, ~0u, 0);
  if (!i2s->input) return;

  /* With nothing to send, nothing has waited for the frame yet. */
  if (!i2s->output && !i2s->rate) port_in_at_time(i2s->input, first_bit - 1);
  /* A timed input ends its word at that time, which lines up all that follow. */
  port_set_trigger_time(i2s->input, first_bit + WORD_BITS - 1);
}

i2s_frame_t i2s_exchange(const i2s_t* i2s, i2s_frame_t next) {
  /* This is a quarter of the shortest frame, and so leaves the caller its half. */
  WEFT_DEADLINE(exchange, WEFT_AT_PACE(TIMED, WEFT_CYCLES(WORD_BITS * LEAST_HALF_PERIOD)));
  i2s_frame_t frame = {0, 0};
  if (i2s->input) frame.left = bitrev(port_in(i2s->input));
  send(i2s, 0, next.left);
  if (i2s->input) frame.right = bitrev(port_in(i2s->input));
  send(i2s, ~0u, next.right);
  WEFT_DEADLINE_END(exchange);
  return frame;
}

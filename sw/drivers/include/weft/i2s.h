/* Stereo I2S, with 32 clocks for each channel. Half a period of BCLK must be at least 10 core
 * cycles: 48 kHz needs a core of 62 MHz. */
#pragma once

#include <xcore/port.h>

typedef struct {
  port_t bclk, lrclk;
  port_t input, output; /* one of them may be 0 */
  xclock_t clock;
  unsigned rate; /* of frames, rounded down, if this side makes the clocks; otherwise 0 */
} i2s_t;

typedef struct {
  int32_t left, right; /* at the top of the word */
} i2s_frame_t;

/* Returns as the first frame begins, in which the output is silent. */
__WEFT_EXTERN void i2s_start(const i2s_t* i2s);

/* Returns the frame that is under way, when it ends, and sends `next` in the one after. Call it
 * again within half a frame. */
__WEFT_EXTERN i2s_frame_t i2s_exchange(const i2s_t* i2s, i2s_frame_t next);

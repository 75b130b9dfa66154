// Makes the clocks for a codec, and sends its sound back with the channels swapped.
#include <weft.h>
#include <weft/i2s.h>

enum { FRAMES = 36 };

static const i2s_t i2s = {.bclk = XS1_PORT_1A,
                          .lrclk = XS1_PORT_1B,
                          .input = XS1_PORT_1C,
                          .output = XS1_PORT_1D,
                          .clock = XS1_CLKBLK_1,
                          .rate = 48000};

int main(void) {
  weft_become_timed();
  i2s_frame_t frame = {0, 0};
  i2s_start(&i2s);
  for (unsigned i = 0; i < FRAMES; ++i)
    frame = i2s_exchange(&i2s, (i2s_frame_t){frame.right, frame.left});
  clock_stop(i2s.clock);
  return 0;
}

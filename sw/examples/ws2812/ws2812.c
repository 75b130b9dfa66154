// Shows three colours on a chain of LEDs, and then moves them along.
#include <weft.h>
#include <weft/ws2812.h>

int main(void) {
  static const uint32_t colours[] = {0xFF8000, 0x12C034, 0x0155FE, 0xFF8000};
  weft_become_timed();
  ws2812_open(XS1_PORT_1A, XS1_CLKBLK_1);
  ws2812_show(XS1_PORT_1A, colours, 3);
  ws2812_show(XS1_PORT_1A, colours + 1, 3);
  return 0;
}

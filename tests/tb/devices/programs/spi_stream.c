// Sends a frame of each size up to 9 and one of 64, in each way that the call allows, with the
// sequence below. It prints the answers, and then how many frames had gaps.
#include <stdio.h>
#include <string.h>
#include <weft.h>
#include <weft/spi.h>

static const spi_t spi = {XS1_PORT_1A,  XS1_PORT_1B,  XS1_PORT_1C, XS1_PORT_1D,
                          XS1_CLKBLK_1, XS1_CLKBLK_2, MODE};
static unsigned with_gaps;

static void send_frame(const uint8_t* out, uint8_t* in, size_t size) {
  spi_master_select(&spi);
  with_gaps += !spi_master_transfer(&spi, out, in, size);
  spi_master_deselect(&spi);
  if (in) fwrite(in, 1, size, stdout);
}

int main(void) {
  static const uint8_t sizes[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 64};
  uint8_t out[64], in[64];
  for (unsigned i = 0; i < sizeof out; ++i) out[i] = 157 * i;
  if (HAS_INTERRUPTS) __asm__ volatile("setsr %0" : : "n"(XS1_SR_IEBLE_MASK));
  spi_master_open(&spi, HZ);
  for (unsigned i = 0; i < sizeof sizes; ++i) {
    send_frame(out, in, sizes[i]);
    send_frame(out, NULL, sizes[i]);
    send_frame(NULL, in, sizes[i]);
  }
  printf("%u with gaps", with_gaps);
}

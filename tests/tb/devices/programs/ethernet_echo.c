// Sends back each of FRAMES frames, after sleeping for LATE_US. Then it prints a dot for each that
// was sound, d if it was damaged, s for a bad size, and o for an overrun.
#include <stdio.h>
#include <string.h>
#include <timer.h>
#include <weft/ethernet.h>

static const mii_t mii = {XS1_PORT_4A, XS1_PORT_4B, XS1_PORT_1A,  XS1_PORT_1B,
                          XS1_PORT_1C, XS1_PORT_1D, XS1_CLKBLK_1, XS1_CLKBLK_2};
static int sizes[FRAMES];
static _Alignas(4) uint8_t copy[ETHERNET_MOST_BYTES + 3];

int main(void) {
  ethernet_t* const ethernet = ethernet_open(&mii);
  delay_microseconds(LATE_US);
  for (unsigned i = 0; i < FRAMES; ++i) {
    uint8_t* frame;
    sizes[i] = ethernet_receive(ethernet, &frame);
    if (sizes[i] < 0) continue;
    if (IS_UNALIGNED) frame = memcpy(copy + 1 + i % 3, frame, sizes[i]);
    ethernet_send(ethernet, frame, sizes[i]);
  }
  ethernet_flush(ethernet);
  for (unsigned i = 0; i < FRAMES; ++i) putchar(sizes[i] > 0 ? '.' : "dso"[-sizes[i] - 1]);
  return ethernet_has_frame(ethernet) || ethernet_send(ethernet, sizes, 1515) != ETHERNET_BAD_SIZE;
}

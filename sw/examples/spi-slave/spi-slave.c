// Serves three frames as an SPI slave, and prints what they held. The master gives the second up.
#include <stdio.h>
#include <weft.h>
#include <weft/spi.h>

enum { MODE = 0, FRAMES = 3, SIZE = 4 };

static const spi_t spi = {.sclk = XS1_PORT_1A,
                          .mosi = XS1_PORT_1B,
                          .miso = XS1_PORT_1C,
                          .cs = XS1_PORT_1D,
                          .data_clock = XS1_CLKBLK_1,
                          .mode = MODE};

int main(void) {
  static const uint8_t answers[FRAMES][SIZE] = {
      {0x81, 0x7E, 0xC3}, {0xA5, 0xFF}, {0x0F, 0xF0, 0x55, 0xAA}};
  uint8_t received[FRAMES][SIZE];
  size_t sizes[FRAMES];

  weft_become_timed();
  spi_slave_open(&spi);
  for (unsigned i = 0; i < FRAMES; ++i)
    sizes[i] = spi_slave_serve(&spi, answers[i], received[i], SIZE);

  for (unsigned i = 0; i < FRAMES; ++i) {
    printf("frame %u:", i);
    for (size_t byte = 0; byte < sizes[i]; ++byte) printf(" %02x", received[i][byte]);
    putchar('\n');
  }
  return 0;
}

// Sends two frames to an SPI slave at 25 MHz, with no gap between bytes, and prints its answers.
#include <stdio.h>
#include <string.h>
#include <weft/spi.h>

enum { MODE = 0 };

static const spi_t spi = {.sclk = XS1_PORT_1A,
                          .mosi = XS1_PORT_1B,
                          .miso = XS1_PORT_1C,
                          .cs = XS1_PORT_1D,
                          .data_clock = XS1_CLKBLK_1,
                          .pace_clock = XS1_CLKBLK_2,
                          .mode = MODE};

static void send_frame(const char* text) {
  char answer[8];
  const size_t size = strlen(text);
  spi_master_select(&spi);
  spi_master_transfer(&spi, text, answer, size);
  spi_master_deselect(&spi);
  fwrite(answer, 1, size, stdout);
}

int main(void) {
  spi_master_open(&spi, 25000000);
  send_frame("ping");
  send_frame("weft!\n");
  return 0;
}

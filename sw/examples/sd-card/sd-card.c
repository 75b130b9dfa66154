// Prints the text in block 0 of an SD or MMC card, and copies it to block 1.
#include <stdio.h>
#include <weft/sd.h>

static const spi_t spi = {.sclk = XS1_PORT_1A,
                          .mosi = XS1_PORT_1B,
                          .miso = XS1_PORT_1C,
                          .cs = XS1_PORT_1D,
                          .data_clock = XS1_CLKBLK_1,
                          .pace_clock = XS1_CLKBLK_2};

int main(void) {
  static uint8_t block[SD_BLOCK_BYTES];
  sd_status_t status = sd_open(&spi, 25000000);
  if (status == SD_OK) status = sd_read(&spi, 0, block);
  if (status == SD_OK) status = sd_write(&spi, 1, block);
  if (status != SD_OK) {
    printf("the card failed with status %d\n", status);
    return 1;
  }
  printf("%.*s", SD_BLOCK_BYTES, block);
  printf("block 2 is %s\n", sd_read(&spi, 2, block) == SD_REFUSED ? "past the end" : "there");
  return 0;
}

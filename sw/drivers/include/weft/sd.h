/* An SD card of any capacity, or an MMC card, on an SPI master in mode 0. Transfers carry CRCs. */
#pragma once

#include <weft/spi.h>

#define SD_BLOCK_BYTES 512

typedef enum {
  SD_OK,
  SD_NO_ANSWER, /* no card, or it stayed busy */
  SD_UNSUPPORTED,
  SD_REFUSED, /* as for a block beyond its end */
  SD_DAMAGED  /* a CRC was wrong */
} sd_status_t;

/* Opens the SPI master, starts the card at 400 kHz, and then moves to `hz`. That is held to
 * 25 MHz for an SD card, and to 20 MHz for an MMC card. */
__WEFT_EXTERN sd_status_t sd_open(const spi_t* spi, unsigned hz);

__WEFT_EXTERN sd_status_t sd_read(const spi_t* spi, uint32_t block, uint8_t data[SD_BLOCK_BYTES]);
__WEFT_EXTERN sd_status_t sd_write(const spi_t* spi, uint32_t block,
                                   const uint8_t data[SD_BLOCK_BYTES]);

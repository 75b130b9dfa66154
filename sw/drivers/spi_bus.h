/* What the SPI master and slave share. */
#pragma once

#include <stdbool.h>
#include <weft/spi.h>
#include <xclib.h>

#include "helpers.h"

/* A port shifts its lowest bit first. */
static inline uint32_t reversed(uint32_t byte) { return bitrev(byte) >> 24; }

static inline unsigned samples_on_second_edge(const spi_t* spi) { return spi->mode & 1; }

/* Ports sample as their clock rises, so SCLK is inverted in the modes that sample as it falls. */
static inline void open_sclk(const spi_t* spi) {
  port_enable(spi->sclk);
  if (spi->mode == 1 || spi->mode == 2) port_set_invert(spi->sclk);
  clock_enable(spi->data_clock);
  clock_set_source_port(spi->data_clock, spi->sclk);
}

static inline void open_data(const spi_t* spi, port_t port) {
  port_start_buffered(port, 8);
  port_set_clock(port, spi->data_clock);
}

/* spi_master_transfer(), but it takes a pace only if `may_take_a_pace`. */
bool __weft_spi_transfer(const spi_t* spi, const uint8_t* out, uint8_t* in, size_t size,
                         bool may_take_a_pace);

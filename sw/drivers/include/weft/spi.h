/* SPI, in modes 0 to 3, top bit first, with an active-low select. The data ports are clocked by the
 * SCLK pin, so they keep in step with it however slow the thread is. */
#pragma once

#include <xcore/port.h>

typedef struct {
  port_t sclk, mosi, miso, cs; /* all 1 bit wide */
  xclock_t data_clock;
  xclock_t pace_clock; /* for a master only */
  unsigned mode;
} spi_t;

/* The rate is rounded down, and may be from 1/1020 to 1/20 of the core's clock. Call this again,
 * between frames, to change it. */
__WEFT_EXTERN void spi_master_open(const spi_t* spi, unsigned hz);
__WEFT_EXTERN void spi_master_select(const spi_t* spi);
__WEFT_EXTERN uint8_t spi_master_exchange(const spi_t* spi, uint8_t byte);
__WEFT_EXTERN void spi_master_deselect(const spi_t* spi);

/* A slave needs 250 core cycles from CS to the first clock, 100 for each bit, and 400 between
 * frames. It drives MISO only while it is selected. */
__WEFT_EXTERN void spi_slave_open(const spi_t* spi);

/* Serves the next whole frame: sends `size` bytes of `out` and then ones, and keeps up to `size`
 * bytes in `in`. Returns how many it kept. The bits of a byte that is cut short are dropped. */
__WEFT_EXTERN size_t spi_slave_serve(const spi_t* spi, const uint8_t* out, uint8_t* in,
                                     size_t size);

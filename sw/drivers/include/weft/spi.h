/* SPI, in modes 0 to 3, top bit first, with an active-low select. */
#pragma once

#include <xcore/port.h>

typedef struct {
  port_t sclk, mosi, miso, cs; /* all 1 bit wide */
  xclock_t data_clock;
  xclock_t pace_clock; /* for a master only */
  unsigned mode;
} spi_t;

/* The rate is rounded down to the core's clock over a multiple of 4, from 4 to 1,020: so 25 MHz at
 * most on a 100 MHz core. Call this again, between frames, to change it. */
__WEFT_EXTERN void spi_master_open(const spi_t* spi, unsigned hz);
__WEFT_EXTERN void spi_master_select(const spi_t* spi);
__WEFT_EXTERN void spi_master_deselect(const spi_t* spi);

/* One byte each way, from any thread at any rate. */
__WEFT_EXTERN uint8_t spi_master_exchange(const spi_t* spi, uint8_t byte);

/* Sends `size` bytes of `out`, and stores as many in `in`, which may be the same memory. A null
 * `out` sends ones, and a null `in` drops the answers. Returns 1 if there was no gap between bytes.
 *
 * For that the caller is a timed thread meanwhile. Above 1/20 of the core's clock it takes pace 4,
 * and above 1/8 pace 2. If it cannot, or it has interrupts on, or both pointers are null, the same
 * bytes go with gaps and this returns 0. */
__WEFT_EXTERN int spi_master_transfer(const spi_t* spi, const void* out, void* in, size_t size);

/* A slave needs 250 core cycles from CS to the first clock, 100 for each bit, and 400 between
 * frames. It drives MISO only while it is selected. */
__WEFT_EXTERN void spi_slave_open(const spi_t* spi);

/* Serves the next whole frame: sends `size` bytes of `out` and then ones, and keeps up to `size`
 * bytes in `in`. Returns how many it kept. The bits of a byte that is cut short are dropped. */
__WEFT_EXTERN size_t spi_slave_serve(const spi_t* spi, const uint8_t* out, uint8_t* in,
                                     size_t size);

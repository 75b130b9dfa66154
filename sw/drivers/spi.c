#include <weft/spi.h>
#include <xclib.h>
#include <xcore/select.h>

#include "helpers.h"

/* A port shifts its lowest bit first. */
static inline uint32_t reversed(uint32_t byte) { return bitrev(byte) >> 24; }

static inline unsigned samples_on_second_edge(const spi_t* spi) { return spi->mode & 1; }

/* Ports sample as their clock rises, so SCLK is inverted in the modes that sample as it falls. */
static void open_sclk(const spi_t* spi) {
  port_enable(spi->sclk);
  if (spi->mode == 1 || spi->mode == 2) port_set_invert(spi->sclk);
  clock_enable(spi->data_clock);
  clock_set_source_port(spi->data_clock, spi->sclk);
}

static void open_data(const spi_t* spi, port_t port) {
  port_start_buffered(port, 8);
  port_set_clock(port, spi->data_clock);
}

/* Where the first edge samples, the first bit must go out before any edge. */
static inline void start_byte(const spi_t* spi, port_t port, uint8_t byte) {
  if (samples_on_second_edge(spi)) {
    port_out(port, reversed(byte));
    return;
  }
  port_set_clock(port, XS1_CLKBLK_REF);
  PORT_OUT_BITS(port, byte >> 7, 1);
  port_sync(port);
  port_set_clock(port, spi->data_clock);
  PORT_OUT_BITS(port, reversed(byte) >> 1, 7);
}

static void rest_for_half_a_period(const spi_t* spi) {
  PORT_OUT_BITS(spi->sclk, samples_on_second_edge(spi), 1);
  port_sync(spi->sclk);
}

static void set_cs(const spi_t* spi, unsigned level) {
  port_out(spi->cs, level);
  port_sync(spi->cs);
  rest_for_half_a_period(spi);
}

void spi_master_open(const spi_t* spi, unsigned hz) {
  /* Data follows SCLK by 8 cycles, so half a period takes 10 or more. */
  clock_enable_at_most(spi->pace_clock, 2 * hz, 5);
  clock_start(spi->pace_clock);
  open_sclk(spi);
  port_set_buffered(spi->sclk);
  port_set_transfer_width(spi->sclk, 32);
  port_set_clock(spi->sclk, spi->pace_clock);
  port_enable(spi->cs);
  set_cs(spi, 1);
  open_data(spi, spi->mosi);
  open_data(spi, spi->miso);
  port_clear_buffer(spi->miso);
  clock_start(spi->data_clock);
}

void spi_master_select(const spi_t* spi) { set_cs(spi, 0); }
void spi_master_deselect(const spi_t* spi) { set_cs(spi, 1); }

uint8_t spi_master_exchange(const spi_t* spi, uint8_t byte) {
  start_byte(spi, spi->mosi, byte);
  PORT_OUT_BITS(spi->sclk, samples_on_second_edge(spi) ? 0xAAAA : 0x5555, 16);
  port_sync(spi->sclk);
  return reversed(port_in(spi->miso));
}

void spi_slave_open(const spi_t* spi) {
  open_sclk(spi);
  port_enable(spi->cs);
  open_data(spi, spi->mosi);
  open_data(spi, spi->miso);
  clock_start(spi->data_clock);
}

size_t spi_slave_serve(const spi_t* spi, const uint8_t* out, uint8_t* in, size_t size) {
  const port_t mosi = spi->mosi, miso = spi->miso, cs = spi->cs;
  const uint8_t first = size > 0 ? out[0] : 0xFF;
  size_t sent = 1, kept = 0;

  port_in_when_pinseq(cs, PORT_UNBUFFERED, 1);
  port_in_when_pinseq(cs, PORT_UNBUFFERED, 0);
  port_clear_buffer(mosi);
  start_byte(spi, miso, first);
  port_set_trigger_in_equal(cs, 1);

  SELECT_RES(CASE_THEN(mosi, on_byte), CASE_THEN(miso, on_room), CASE_THEN(cs, on_end)) {
  on_byte: {
    const uint8_t byte = reversed(port_in(mosi));
    if (kept < size) in[kept++] = byte;
    SELECT_CONTINUE_NO_RESET;
  }
  on_room:
    port_out(miso, sent < size ? reversed(out[sent++]) : 0xFF);
    SELECT_CONTINUE_NO_RESET;
  on_end:
    break;
  }
  triggerable_disable_all();

  /* A reset lets go of MISO, and forgets what was left to send. */
  open_data(spi, miso);
  if (port_endin(mosi) >= 8 && kept < size) in[kept++] = reversed(port_in(mosi));
  return kept;
}

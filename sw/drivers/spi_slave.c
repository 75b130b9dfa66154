#include <xcore/select.h>

#include "speed.h"
#include "spi_bus.h"

/* What the header asks of a master, in core cycles. Two events must be served in a byte's time, and
 * a third may be under way. */
enum { CS_TO_CLOCK = 250, SHORTEST_BIT = 100, EVENT_CYCLES = 8 * SHORTEST_BIT / 3 };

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
  port_set_trigger_in_equal(cs, 0);
  WEFT_DEADLINE(first_bit, WEFT_AT_PACE(TIMED, WEFT_CYCLES(CS_TO_CLOCK)));
  port_in(cs);
  port_clear_buffer(mosi);
  start_byte(spi, miso, first);
  WEFT_DEADLINE_END(first_bit);
  port_set_trigger_in_equal(cs, 1);

  SELECT_RES(CASE_THEN(mosi, on_byte), CASE_THEN(miso, on_room), CASE_THEN(cs, on_end)) {
  on_byte: {
    WEFT_EVENT_DEADLINE(WEFT_AT_PACE(TIMED, WEFT_CYCLES(EVENT_CYCLES)));
    const uint8_t byte = reversed(port_in(mosi));
    if (kept < size) in[kept++] = byte;
    SELECT_CONTINUE_NO_RESET;
  }
  on_room:
    WEFT_EVENT_DEADLINE(WEFT_AT_PACE(TIMED, WEFT_CYCLES(EVENT_CYCLES)));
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

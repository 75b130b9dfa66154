// port_protocol.h: each protocol carries words from one port to another, through stalls.
// run: --system port_protocol.toml
// stdout: done
#include <xcore/hwtimer.h>
#include <xcore/parallel.h>
#include <xcore/port_protocol.h>

#include "../runtime/check.h"

enum { WORDS = 4, INITIAL = 9 };

static const port_t out = XS1_PORT_4A, in = XS1_PORT_4B;
static const port_t valid_out = XS1_PORT_1A, valid_in = XS1_PORT_1B;
static const port_t room_out = XS1_PORT_1C, room_in = XS1_PORT_1D;
static const xclock_t out_clock = XS1_CLKBLK_1, in_clock = XS1_CLKBLK_2, source = XS1_CLKBLK_3;
static const port_t source_pin = XS1_PORT_1E;

// Both sides follow one clock pin, so that their edges agree.
static void reset(void) {
  clock_enable(source);
  clock_set_divide(source, 4);
  port_enable(source_pin);
  port_set_clock(source_pin, source);
  port_set_out_clock(source_pin);
  port_start_buffered(out, 32);
  port_start_buffered(in, 32);
  port_enable(valid_out), port_enable(valid_in), port_enable(room_out), port_enable(room_in);
  clock_enable(out_clock), clock_set_source_port(out_clock, source_pin);
  clock_enable(in_clock), clock_set_source_port(in_clock, source_pin);
}

static void stall(unsigned ticks) {
  const hwtimer_t timer = hwtimer_alloc();
  hwtimer_delay(timer, ticks);
  hwtimer_free(timer);
}

static void send(void* unused) {
  for (unsigned i = 1; i <= WORDS; i++) {
    port_out(out, 0x12345678 * i);
    stall(300);
  }
}

static void receive(void* unused) {
  for (unsigned i = 1; i <= WORDS; i++) CHECK(port_in(in) == 0x12345678 * i);
}

static void start(void) {
  CHECK(port_peek(in) == INITIAL);
  clock_start(out_clock), clock_start(in_clock), clock_start(source);
}

int main(void) {
  reset();
  port_protocol_out_strobed_master(out, valid_out, out_clock, INITIAL);
  port_protocol_in_strobed_slave(in, valid_in, in_clock);
  start();
  PAR_FUNCS(PFUNC(send, 0), PFUNC(receive, 0));

  reset();
  port_protocol_out_handshake(out, room_in, valid_out, out_clock, INITIAL);
  port_protocol_in_handshake(in, valid_in, room_out, in_clock);
  start();
  PAR_FUNCS(PFUNC(send, 0), PFUNC(receive, 0));

  // The slave answers a strobe on the next edge, so the master first reads the initial value.
  reset();
  port_protocol_out_strobed_slave(out, room_in, out_clock, INITIAL);
  port_protocol_in_strobed_master(in, room_out, in_clock);
  port_out(out, 0x12345678);
  start();
  CHECK(port_in(in) == (0x2345678 << 4 | INITIAL));
  puts("done");
}

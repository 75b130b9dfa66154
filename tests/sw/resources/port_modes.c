// Widths, conditions, drive modes, fixed directions and partial transfers.
// run: --system wired.toml
// status: 0
#include "loopback.h"

static uint32_t driven(port_t port, uint32_t value) {
  port_out(port, value);
  port_sync(port);
  spin(8);
  return port_peek(port);
}

static void widths(void) {
  static const struct {
    port_t from, to;
    uint32_t value, rest, shifted_in;
  } cases[] = {
      {XS1_PORT_1A, XS1_PORT_1B, 0x1, 0x44D5E6F7, 0x891A2B3C},
      {XS1_PORT_4A, XS1_PORT_4B, 0xF, 0x089ABCDE, 0xF1234567},
      {XS1_PORT_8A, XS1_PORT_8B, 0xEF, 0x0089ABCD, 0xEF123456},
      {XS1_PORT_16A, XS1_PORT_16B, 0xCDEF, 0x000089AB, 0xCDEF1234},
      {XS1_PORT_32A, XS1_PORT_32B, 0x89ABCDEF, 0, 0x89ABCDEF},
  };
  for (unsigned i = 0; i < 5; ++i) {
    port_enable(cases[i].from);
    port_enable(cases[i].to);
    EXPECT(port_out_shift_right(cases[i].from, 0x89ABCDEF), cases[i].rest);
    spin(8);
    EXPECT(port_in(cases[i].to), cases[i].value);
    EXPECT(port_in_shift_right(cases[i].to, 0x12345678), cases[i].shifted_in);
    port_set_trigger_value(cases[i].to, 0x89ABCDEF);
    EXPECT(__WEFT_GET("getd", cases[i].to), cases[i].value);
    port_disable(cases[i].from);
    spin(8);
    EXPECT(port_peek(cases[i].to), 0);
  }
}

// Port 4B sees 5 and then, from count 2, the digits 5, 5, 6, 4, 9, 3, 5, 5.
static void expect_first_match(int line, unsigned condition, uint32_t data, uint32_t value,
                               unsigned time) {
  connect(XS1_PORT_4A, 32, XS1_PORT_4B, 0);
  port_set_clock(XS1_PORT_4A, XS1_CLKBLK_REF);
  driven(XS1_PORT_4A, 0x55555555);
  port_set_clock(XS1_PORT_4A, CLOCK);
  port_out_at_time(XS1_PORT_4A, 2, 0x55394655);
  weft_port_set_condition(XS1_PORT_4B, condition, data);
  clock_start(CLOCK);
  expect(line, port_in(XS1_PORT_4B), value);
  expect(line, port_get_trigger_time(XS1_PORT_4B), time);
}

static void transition(unsigned transfer_width, uint32_t value) {
  connect(XS1_PORT_1A, 32, XS1_PORT_1B, transfer_width);
  port_out_at_time(XS1_PORT_1A, 6, 0x3);
  weft_port_set_condition(XS1_PORT_1B, WEFT_SETC_COND_TRANSITION, 0);
  clock_start(CLOCK);
  EXPECT(port_in(XS1_PORT_1B), value);
  EXPECT(port_get_trigger_time(XS1_PORT_1B), 8);
}

// The resistors on port 4C give 0101.
static void drive_modes(void) {
  port_enable(XS1_PORT_4C);
  EXPECT(driven(XS1_PORT_4C, 0x3), 0x3);
  SETC(XS1_PORT_4C, DRIVE_PULL_UP);
  EXPECT(driven(XS1_PORT_4C, 0x3), 0x1);
  SETC(XS1_PORT_4C, DRIVE_PULL_DOWN);
  EXPECT(driven(XS1_PORT_4C, 0x3), 0x7);
  port_in(XS1_PORT_4C);
  spin(8);
  EXPECT(port_in(XS1_PORT_4C), 0x5);

  port_enable(XS1_PORT_1A);
  port_enable(XS1_PORT_1B);
  port_set_invert(XS1_PORT_1A);
  EXPECT(driven(XS1_PORT_1A, 1), 1);
  EXPECT(port_peek(XS1_PORT_1B), 0);
  port_set_invert(XS1_PORT_1B);
  EXPECT(port_peek(XS1_PORT_1B), 1);
}

static void fixed_directions(void) {
  port_enable(XS1_PORT_4C);
  SETC(XS1_PORT_4C, DIR_OUT);
  driven(XS1_PORT_4C, 0xA);
  EXPECT(port_in(XS1_PORT_4C), 0xA);
  spin(8);
  EXPECT(port_peek(XS1_PORT_4C), 0xA);

  // With its clock stopped, only an input that does not wait for a sample can complete.
  slow_clock(CLOCK);
  attach(XS1_PORT_4C, 0);
  SETC(XS1_PORT_4C, DIR_IN);
  EXPECT(port_in(XS1_PORT_4C), 0x5);

  // A match is kept though nobody waits, until SETD, SETC or SETV drops it.
  port_enable(XS1_PORT_4A);
  port_enable(XS1_PORT_4B);
  SETC(XS1_PORT_4B, DIR_IN);
  weft_port_set_condition(XS1_PORT_4B, WEFT_SETC_COND_GR, 8);
  for (unsigned way = 0; way < 4; ++way) {
    driven(XS1_PORT_4A, 9);
    driven(XS1_PORT_4A, 12);
    if (way == 1) port_set_trigger_value(XS1_PORT_4B, 8);
    if (way == 2) SETC(XS1_PORT_4B, COND_GR);
    if (way == 3) __WEFT_PUT_R11("setv", XS1_PORT_4B, 0);
    EXPECT(port_in(XS1_PORT_4B), way == 0 ? 9 : 12);
    driven(XS1_PORT_4A, 0);
    SETC(XS1_PORT_4B, COND_GR);
  }
}

static void fixing_a_direction_restarts_the_word(void) {
  connect(XS1_PORT_4A, 0, XS1_PORT_4B, 32);
  port_out_at_time(XS1_PORT_4A, 3, 0);
  clock_start(CLOCK);
  port_sync(XS1_PORT_4A);
  clock_stop(CLOCK);
  SETC(XS1_PORT_4B, DIR_IN);
  clock_start(CLOCK);
  port_in(XS1_PORT_4B);
  EXPECT(port_get_trigger_time(XS1_PORT_4B), 7);
}

static void partial_transfers(void) {
  connect(XS1_PORT_4A, 32, XS1_PORT_4B, 32);
  port_set_shift_count(XS1_PORT_4A, 12);
  port_out(XS1_PORT_4A, 0xFFFFFCBA);
  clock_start(CLOCK);
  EXPECT(INPW(XS1_PORT_4B, 16) >> 16, 0xCBA0);
  port_set_shift_count(XS1_PORT_4B, 8);
  EXPECT(port_in(XS1_PORT_4B) >> 16, 0xCCCB);

  connect(XS1_PORT_1A, 4, XS1_PORT_1B, 8);
  EXPECT(port_out_shift_right_at_time(XS1_PORT_1A, 1, 0x6D), 0x6);
  clock_start(CLOCK);
  port_out(XS1_PORT_1A, 0x6);
  EXPECT(port_in_shift_right_at_time(XS1_PORT_1B, 8, 0x12345678), 0x6D123456);
}

static void cancelling(void) {
  connect(XS1_PORT_4A, 0, XS1_PORT_4B, 0);
  port_out_at_time(XS1_PORT_4A, 1000, 7);
  port_clear_trigger_time(XS1_PORT_4A);
  clock_start(CLOCK);
  EXPECT(time_of_level(XS1_PORT_4B, 7), 1);
  port_out_at_time(XS1_PORT_4A, 6, 2);
  port_clear_buffer(XS1_PORT_4A);
  port_out(XS1_PORT_4A, 3);
  EXPECT(port_in_at_time(XS1_PORT_4B, 5), 7);
  EXPECT(port_in_at_time(XS1_PORT_4B, 6), 3);

  // A time with no data turns an output round.
  port_set_trigger_time(XS1_PORT_4A, 9);
  EXPECT(time_of_level(XS1_PORT_4B, 0), 9);
}

static void clock_port_moves_no_data(void) {
  slow_clock(CLOCK);
  attach(XS1_PORT_1G, 32);
  port_set_out_clock(XS1_PORT_1G);
  port_out(XS1_PORT_1G, 1);
  port_out(XS1_PORT_1G, 1);
  port_sync(XS1_PORT_1G);
  EXPECT(port_in(XS1_PORT_1G), 0);
  EXPECT(port_endin(XS1_PORT_1G), 0);
  EXPECT(port_peek(XS1_PORT_1G), 0);
}

// The limit of a paused INPW goes to the word that has yet to leave, so a whole word comes in.
static void partial_input_behind_an_output(void) {
  slow_clock(CLOCK);
  attach(XS1_PORT_4A, 32);
  port_out(XS1_PORT_4A, 0);
  clock_start(CLOCK);
  (void)INPW(XS1_PORT_4A, 4);
  EXPECT(port_get_trigger_time(XS1_PORT_4A), 9);
}

int main(void) {
  widths();
  expect_first_match(__LINE__, WEFT_SETC_COND_EQ, 4, 4, 5);
  expect_first_match(__LINE__, WEFT_SETC_COND_NEQ, 5, 6, 4);
  expect_first_match(__LINE__, WEFT_SETC_COND_GR, 6, 9, 6);
  expect_first_match(__LINE__, WEFT_SETC_COND_LS, 4, 3, 7);
  transition(0, 0);
  transition(4, 0x6);
  drive_modes();
  fixed_directions();
  fixing_a_direction_restarts_the_word();
  partial_transfers();
  partial_input_behind_an_output();
  cancelling();
  clock_port_moves_no_data();
  return failures;
}

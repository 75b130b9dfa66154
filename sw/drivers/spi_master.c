/* SCLK and MOSI are data ports on one clock, which ticks twice for each bit. They start together
 * because that clock is stopped while they are loaded. MISO is clocked by the SCLK pin. */
#include <string.h>

#include "speed.h"
#include "spi_bus.h"

/* The shortest half period, in core cycles, that each kind of thread can keep up with no gap. */
enum { SHORTEST_AT_2 = 2, SHORTEST_AT_4 = 4, SHORTEST_TIMED = 10 };
enum { TICKS_PER_PAIR = 32 };
static const uint32_t kPulses = 0xAAAAAAAA;

/* What MOSI sends for a byte: each bit twice, the top one first. */
#define TWICE(byte, bit) ((byte) >> (bit) & 1 ? 0xC000 >> 2 * (bit) : 0)
#define SPREAD(byte)                                                                    \
  (TWICE(byte, 0) | TWICE(byte, 1) | TWICE(byte, 2) | TWICE(byte, 3) | TWICE(byte, 4) | \
   TWICE(byte, 5) | TWICE(byte, 6) | TWICE(byte, 7))
#define SPREAD_4(n) SPREAD(n), SPREAD(n + 1), SPREAD(n + 2), SPREAD(n + 3)
#define SPREAD_16(n) SPREAD_4(n), SPREAD_4(n + 4), SPREAD_4(n + 8), SPREAD_4(n + 12)
#define SPREAD_64(n) SPREAD_16(n), SPREAD_16(n + 16), SPREAD_16(n + 32), SPREAD_16(n + 48)
static const uint16_t kSpread[] = {SPREAD_64(0), SPREAD_64(64), SPREAD_64(128), SPREAD_64(192)};

/* In core cycles, for each clock block. A block cannot be asked for its rate. */
static uint16_t* half_period_of(const spi_t* spi) {
  static uint16_t half_periods[8];
  return &half_periods[XS1_RES_ID_RESNUM(spi->pace_clock) % 8];
}

static inline void rest(const spi_t* spi) {
  PORT_OUT_BITS(spi->sclk, samples_on_second_edge(spi), 1);
}

static void set_cs(const spi_t* spi, unsigned level) {
  port_out(spi->cs, level);
  port_sync(spi->cs);
  rest(spi);
  port_sync(spi->sclk);
}

static void open_output(const spi_t* spi, port_t port) {
  port_set_buffered(port);
  port_set_transfer_width(port, 32);
  port_set_clock(port, spi->pace_clock);
}

void spi_master_open(const spi_t* spi, unsigned hz) {
  const unsigned ticks_per_second = hz > UINT_MAX / 2 ? UINT_MAX : 2 * hz;
  *half_period_of(spi) = 2 * clock_enable_at_most(spi->pace_clock, ticks_per_second, 1);
  clock_start(spi->pace_clock);
  open_sclk(spi);
  open_output(spi, spi->sclk);
  port_enable(spi->mosi);
  open_output(spi, spi->mosi);
  port_enable(spi->cs);
  set_cs(spi, 1);
  open_data(spi, spi->miso);
  port_clear_buffer(spi->miso);
  /* A later sample leaves a slave more time to answer. */
  weft_set_delay(spi->data_clock, WEFT_SETC_RISE_DELAY, 1);
  clock_start(spi->data_clock);
}

void spi_master_select(const spi_t* spi) { set_cs(spi, 0); }
void spi_master_deselect(const spi_t* spi) { set_cs(spi, 1); }

ALWAYS_INLINE void send_byte(port_t mosi, port_t sclk, uint8_t byte) {
  PORT_OUT_BITS(mosi, kSpread[byte], 16);
  PORT_OUT_BITS(sclk, kPulses, 16);
}

uint8_t spi_master_exchange(const spi_t* spi, uint8_t byte) {
  clock_stop(spi->pace_clock);
  send_byte(spi->mosi, spi->sclk, byte);
  clock_start(spi->pace_clock);
  rest(spi);
  const uint8_t answer = reversed(port_in(spi->miso));
  port_sync(spi->sclk);
  return answer;
}

ALWAYS_INLINE uint32_t spread_pair(uint8_t first, uint8_t second) {
  uint32_t pair = kSpread[first] | (uint32_t)kSpread[second] << 16;
  NEEDED_NOW(pair);
  return pair;
}

ALWAYS_INLINE void send_pair(port_t mosi, port_t sclk, uint32_t pair) {
  port_out(mosi, pair);
  port_out(sclk, kPulses);
}

ALWAYS_INLINE void receive(port_t miso, uint8_t* in, int index, bool keeps) {
  const uint32_t answer = port_in(miso);
  if (keeps) in[index] = reversed(answer);
}

/* Three or more bytes, with no gap. The ports hold the next pair while one is going out, and an odd
 * byte goes first. The index counts up to 0, which saves the loop an instruction. */
ALWAYS_INLINE void stream(const spi_t* spi, const uint8_t* out, uint8_t* in, size_t size,
                          bool keeps) {
  const port_t mosi = spi->mosi, sclk = spi->sclk, miso = spi->miso;
  const unsigned first_size = 2 - size % 2;
  const uint32_t second_pair = spread_pair(out[first_size], out[first_size + 1]);
  const uint8_t *out_end = out + size, *out_past = out_end + 1;
  uint8_t* in_behind = keeps ? in + size - 3 : NULL;
  int index = first_size + 2 - size;

  clock_stop(spi->pace_clock);
  if (first_size == 1) {
    send_byte(mosi, sclk, out[0]);
  } else {
    send_pair(mosi, sclk, spread_pair(out[0], out[1]));
  }
  NEEDED_NOW(out_end);
  NEEDED_NOW(out_past);
  NEEDED_NOW(in_behind);
  NEEDED_NOW(index);
  clock_start(spi->pace_clock);
  send_pair(mosi, sclk, second_pair);
  if (first_size == 2) receive(miso, in_behind, index - 1, keeps);

  while (index != 0) {
    WEFT_EACH_ROUND(pair, WEFT_AT_PACE(2, WEFT_CYCLES(SHORTEST_AT_2 * TICKS_PER_PAIR)),
                    WEFT_AT_PACE(4, WEFT_CYCLES(SHORTEST_AT_4 * TICKS_PER_PAIR)),
                    WEFT_AT_PACE(TIMED, WEFT_CYCLES(SHORTEST_TIMED * TICKS_PER_PAIR)));
    const uint32_t pair = spread_pair(out_end[index], out_past[index]);
    receive(miso, in_behind, index, keeps);
    send_pair(mosi, sclk, pair);
    ++index;
    NEEDED_NOW(index);
    receive(miso, in_behind, index, keeps);
    ++index;
  }
  WEFT_DEADLINE_END(pair);
  receive(miso, in_behind, 0, keeps);
  receive(miso, in_behind, 1, keeps);
  receive(miso, in_behind, 2, keeps);
  rest(spi);
  port_sync(sclk);
}

static __attribute__((noinline)) void stream_both_ways(const spi_t* spi, const uint8_t* out,
                                                       uint8_t* in, size_t size) {
  stream(spi, out, in, size, true);
}

static __attribute__((noinline)) void stream_out(const spi_t* spi, const uint8_t* out,
                                                 size_t size) {
  stream(spi, out, NULL, size, false);
}

static void exchange_pair(const spi_t* spi, const uint8_t* out, uint8_t* in) {
  clock_stop(spi->pace_clock);
  send_pair(spi->mosi, spi->sclk, spread_pair(out[0], out[1]));
  const port_t miso = spi->miso;
  clock_start(spi->pace_clock);
  const uint32_t first = port_in(miso), second = port_in(miso);
  rest(spi);
  port_sync(spi->sclk);
  if (in) in[0] = reversed(first), in[1] = reversed(second);
}

/* An event or an interrupt in the middle of a stream could part MOSI from SCLK. */
static bool speed_up_for(const spi_t* spi, bool may_take_a_pace, thread_class_t* before) {
  const unsigned half_period = *half_period_of(spi);
  const unsigned speed = half_period >= SHORTEST_TIMED  ? TIMED
                         : half_period >= SHORTEST_AT_4 ? 4
                                                        : 2;
  if (__WEFT_STATUS(XS1_SR_EEBLE_MASK | XS1_SR_IEBLE_MASK)) return false;
  const unsigned pace = __weft_own_pace();
  if (!may_take_a_pace && speed != TIMED && (pace == 0 || pace > speed)) return false;
  return __weft_speed_up(speed, before);
}

bool __weft_spi_transfer(const spi_t* spi, const uint8_t* out, uint8_t* in, size_t size,
                         bool may_take_a_pace) {
  if (!out && in) out = memset(in, 0xFF, size);
  thread_class_t before;
  if (size < 2 || !out || !speed_up_for(spi, may_take_a_pace, &before)) {
    for (size_t i = 0; i < size; ++i) {
      const uint8_t answer = spi_master_exchange(spi, out ? out[i] : 0xFF);
      if (in) in[i] = answer;
    }
    return size < 2;
  }
  if (size == 2) {
    exchange_pair(spi, out, in);
  } else if (in) {
    stream_both_ways(spi, out, in, size);
  } else {
    stream_out(spi, out, size);
  }
  __weft_restore_class(&before);
  return true;
}

int spi_master_transfer(const spi_t* spi, const void* out, void* in, size_t size) {
  return __weft_spi_transfer(spi, out, in, size, true);
}

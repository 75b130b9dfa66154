#include "uart_line.h"
#include "worker.h"

/* A port with a fixed direction keeps the time of a start bit until the thread comes for it. */
ALWAYS_INLINE void expect_start_bit(port_t port) { __WEFT_SETC(port, WEFT_SETC_COND_TRANSITION); }

/* ---- A slow line, in the caller's thread ---- */

/* A thread that comes too late for a sample waits for the port's count to wrap. That shows in the
 * time that the data bits have taken, which is judged while the stop bit is on its way. */
static __attribute__((noinline)) int receive_slowly(port_t port, uint32_t bit_time) {
  port_in(port);
  uint32_t time = (port_get_trigger_time(port) << FRACTION_BITS) + bit_time;
  port_clear_trigger_in(port);
  /* The first wait is a bit and a half, which can be more than the port counts. */
  if (__builtin_expect(bit_time >> 31, 0)) port_in_at_time(port, time >> FRACTION_BITS);
  time += bit_time / 2;
  port_set_trigger_time(port, time >> FRACTION_BITS);
  const bool was_high = port_peek(port);
  const uint32_t began = time_now();

  uint32_t samples = 0;
  for (unsigned bit = 0; bit < DATA_BITS; ++bit) {
    WEFT_EACH_ROUND(slow_bit, WEFT_AT_PACE(TIMED, WEFT_CYCLES(SHORTEST_SLOW_BIT / 2)));
    samples = port_in_shift_right(port, samples);
    time += bit_time;
    port_set_trigger_time(port, time >> FRACTION_BITS);
  }
  WEFT_DEADLINE_END(slow_bit);

  WEFT_DEADLINE(verdict, WEFT_AT_PACE(TIMED, WEFT_CYCLES(SHORTEST_SLOW_BIT)));
  const uint32_t eighths = 8 * ticks_since(began), bit_ticks = bit_time >> FRACTION_BITS;
  int result = samples >> (32 - DATA_BITS);
  /* If the thread came early in the start bit, the line should still have been low. */
  if (was_high && eighths > 66 * bit_ticks) result = UART_FRAMING_ERROR;
  if (eighths > 72 * bit_ticks) result = UART_OVERRUN;
  NEEDED_NOW(result);
  WEFT_DEADLINE_END(verdict);
  const bool has_stop_bit = port_in(port);
  expect_start_bit(port);
  return has_stop_bit || result < 0 ? result : UART_FRAMING_ERROR;
}

/* ---- A fast line, in a worker ---- */

/* The shortest bit, in core cycles, for a worker at pace 4 and for a timed one. */
enum { SHORTEST_AT_4 = 33, SHORTEST_TIMED = 96 };

/* Cycles from the sample of a stop bit until the port is ready for a start bit. The sample is early
 * by half of this, so that a sender may be as much too fast as too slow. */
enum { REARM_PACED = 16, REARM_TIMED = 28 };

typedef struct {
  port_t port;
  uint32_t bit_time;
  volatile uint32_t first_fraction; /* of the time of the first data bit */
  volatile uint32_t to_stop_bit;    /* from the last data bit, in the unit of bit_time */
  volatile enum { CLOSING, LISTENING, CLOSED } state;
  queue_t frames;
} receiver_t;

/* Each next time is worked out before the wait, because a thread is slow to wake. There is then
 * room for two instructions more in each bit. */
ALWAYS_INLINE uint32_t sample(port_t port, fine_time_t* time, uint32_t to_next, uint32_t samples) {
  advance(time, to_next);
  WEFT_DEADLINE_END(bit);
  WEFT_DEADLINE(bit, WEFT_AT_PACE(2, WEFT_CYCLES(SHORTEST_BIT + 2)),
                WEFT_AT_PACE(4, WEFT_CYCLES(SHORTEST_AT_4)),
                WEFT_AT_PACE(TIMED, WEFT_CYCLES(SHORTEST_TIMED * 2 / 3)));
  samples = port_in_shift_right(port, samples);
  port_set_trigger_time(port, time->ticks);
  return samples;
}

/* There is little time between two frames, so the work of queue_put() is spread over the bits. */
static void listen(void* argument) {
  receiver_t* const receiver = argument;
  const port_t port = receiver->port;
  const uint32_t bit_time = receiver->bit_time;
  const uint32_t to_first_bit = (bit_time + bit_time / 2) >> FRACTION_BITS;
  uint32_t samples = 0, state;
  expect_start_bit(port);
  do {
    port_in(port);
    fine_time_t time = {port_get_trigger_time(port) + to_first_bit, 0};
    port_set_trigger_time(port, time.ticks);
    WEFT_DEADLINE_END(frame);
    port_clear_trigger_in(port);
    time.fraction = receiver->first_fraction;
    samples = sample(port, &time, bit_time, samples);
    samples = sample(port, &time, bit_time, samples);
    uint32_t written = receiver->frames.written;
    samples = sample(port, &time, bit_time, samples);
    uint32_t index = written % QUEUE_ENTRIES;
    NEEDED_NOW(index);
    samples = sample(port, &time, bit_time, samples);
    volatile uint32_t* entry = &receiver->frames.entries[index];
    NEEDED_NOW(entry);
    samples = sample(port, &time, bit_time, samples);
    ++written;
    NEEDED_NOW(written);
    samples = sample(port, &time, bit_time, samples);
    samples = sample(port, &time, bit_time, samples);
    samples = sample(port, &time, receiver->to_stop_bit, samples);
    state = receiver->state;
    WEFT_DEADLINE_END(bit);

    WEFT_DEADLINE(frame, WEFT_AT_PACE(2, WEFT_CYCLES(2 * SHORTEST_BIT + 4)),
                  WEFT_AT_PACE(4, WEFT_CYCLES(2 * SHORTEST_AT_4 + 4)),
                  WEFT_AT_PACE(TIMED, WEFT_CYCLES(2 * SHORTEST_TIMED - 32)));
    samples = port_in_shift_right(port, samples);
    expect_start_bit(port);
    *entry = samples;
    receiver->frames.written = written;
    bell_ring(receiver->frames.bell);
  } while (state != CLOSING);
  WEFT_DEADLINE_END(frame);

  /* A return would read the stack, which a new worker may be using. */
  receiver->state = CLOSED;
  __WEFT_ASM("freet", );
}

/* A port keeps its receiver's memory for the next time that it is opened. */
static receiver_t** receiver_of(port_t port) {
  static receiver_t* receivers[16];
  return &receivers[XS1_RES_ID_RESNUM(port)];
}

static void start_receiver(const uart_t* uart) {
  const unsigned cycles = cycles_in_a_bit(uart);
  const unsigned speed = cycles >= SHORTEST_TIMED ? TIMED : cycles >= SHORTEST_AT_4 ? 4 : 2;
  const unsigned early_ticks = (speed == TIMED ? REARM_TIMED : REARM_PACED) / 2 / CYCLES_PER_TICK;

  receiver_t** const kept = receiver_of(uart->port);
  if (!*kept) *kept = NEW_WORKER(listen, sizeof(receiver_t));
  receiver_t* const receiver = *kept;
  receiver->port = uart->port;
  receiver->bit_time = uart->bit_time;
  receiver->first_fraction = (uart->bit_time + uart->bit_time / 2) << FRACTION_BITS;
  receiver->to_stop_bit = uart->bit_time - (early_ticks << FRACTION_BITS);
  receiver->state = LISTENING;
  queue_open(&receiver->frames);
  while (!__weft_start_worker(receiver, speed)) {
    if (speed != 2 && __weft_own_pace() == 2 && weft_set_pace(4)) continue;
    REQUIRE(speed != 2,
            "uart: receiving at this baud rate needs a free thread that can have pace 2");
    REQUIRE(speed != 4,
            "uart: receiving at this baud rate needs a free thread that can have pace 4");
    REQUIRE(false,
            "uart: receiving at this baud rate needs a free thread, and an issue slot for it");
  }
}

static void stop_any_receiver(port_t port) {
  receiver_t* const receiver = *receiver_of(port);
  if (!receiver || receiver->state == CLOSED) return;
  receiver->state = CLOSING;
  while (receiver->state != CLOSED) {
    port_clear_trigger_time(port);
    port_clear_trigger_in(port);
  }
  if (!receiver->frames.bell) return;
  lock_release(receiver->frames.bell);
  lock_free(receiver->frames.bell);
}

/* The samples of a frame are at the top of the word, and the stop bit is the highest. */
ALWAYS_INLINE int take_byte(port_t port) {
  uint32_t samples;
  if (!queue_take(&(*receiver_of(port))->frames, &samples)) return UART_OVERRUN;
  return (int32_t)samples < 0 ? (int)(samples << 1 >> (32 - DATA_BITS)) : UART_FRAMING_ERROR;
}

/* ---- The calls ---- */

void uart_open_rx(uart_t* uart, port_t port, unsigned baud) {
  set_line(uart, port, baud);
  stop_any_receiver(port);
  port_enable(port);
  __WEFT_SETC(port, WEFT_SETC_DIR_IN);
  if (is_fast(uart)) {
    start_receiver(uart);
  } else {
    expect_start_bit(port);
  }
}

int uart_read(const uart_t* uart) {
  return is_fast(uart) ? take_byte(uart->port) : receive_slowly(uart->port, uart->bit_time);
}

void uart_close(const uart_t* uart) {
  stop_any_receiver(uart->port);
  port_disable(uart->port);
}

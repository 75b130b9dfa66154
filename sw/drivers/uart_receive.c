#include "uart_line.h"
#include "worker.h"

/* A port with a fixed direction keeps the time of a start bit until the thread comes for it. */
ALWAYS_INLINE void expect_start_bit(port_t port) { __WEFT_SETC(port, WEFT_SETC_COND_TRANSITION); }

/* ---- A slow line, in the caller's thread ---- */

ALWAYS_INLINE uint32_t sample_slowly(port_t port, uint32_t next_time, uint32_t samples) {
  /* A bit, less the time to wake. */
  WEFT_EACH_ROUND(slow_bit, WEFT_AT_PACE(TIMED, WEFT_CYCLES(SHORTEST_SLOW_BIT - 16)));
  samples = port_in_shift_right(port, samples);
  port_set_trigger_time(port, next_time >> FRACTION_BITS);
  return samples;
}

/* A thread that comes too late for a sample waits for the port's count to wrap. That shows in the
 * time that the data bits have taken, which is judged while the stop bit is on its way. */
int __weft_uart_sample_byte(port_t port, uint32_t bit_time) {
  port_in(port);
  uint32_t time = (port_get_trigger_time(port) << FRACTION_BITS) + bit_time;
  /* The first wait is a bit and a half, which can be more than the port counts. */
  if (__builtin_expect(bit_time >> 31, 0)) {
    port_clear_trigger_in(port);
    port_in_at_time(port, time >> FRACTION_BITS);
  }
  time += bit_time / 2;
  port_set_trigger_time(port, time >> FRACTION_BITS);
  port_clear_trigger_in(port);
  /* In memory, these cost the caller less than in registers that would have to be saved. */
  const volatile uint32_t was_high = port_peek(port), began = time_now();

  /* The 1 counts the samples: it reaches bit 0 with the last but one. */
  uint32_t samples = sample_slowly(port, time += bit_time, 1 << (DATA_BITS - 1));
  /* If the line was high, the start bit must have been all but over. */
  const volatile uint32_t latest = began + (bit_time >> FRACTION_BITS) * (was_high ? 33 : 36) / 4;
  while (samples % 2 == 0) samples = sample_slowly(port, time += bit_time, samples);
  /* An early stop bit gives the caller more time. */
  samples = sample_slowly(port, time + bit_time - bit_time / 8, samples);

  int result = samples >> (32 - DATA_BITS);
  const uint32_t now = time_now();
  if (__builtin_expect((int32_t)(now - latest) > 0, 0) && began && now) {
    result = now - latest > bit_time >> FRACTION_BITS ? UART_OVERRUN : UART_FRAMING_ERROR;
  }
  NEEDED_NOW(result);
  WEFT_DEADLINE_END(slow_bit);
  const uint32_t stop_bit = port_in(port);
  expect_start_bit(port);
  return result | (stop_bit - 1); /* With no stop bit, that is UART_FRAMING_ERROR. */
}

/* ---- A fast line, in a worker ---- */

/* The shortest bit, in core cycles, for a worker at pace 4 and for a timed one. */
enum { SHORTEST_AT_4 = 33, SHORTEST_TIMED = 96 };

/* Cycles from the sample of a stop bit until the port is ready for a start bit. The sample is early
 * by half of this, so that a sender may be as much too fast as too slow. */
enum { REARM_PACED = 16, REARM_TIMED = 28 };

/* From that sample to the next frame's first, with a sender that is some percent fast. A deadline
 * also counts the 4 cycles or more that follow when its last instruction has acted. */
#define TO_NEXT_FRAME(bit, rearm, percent) \
  (2 * (bit) + (rearm) / 2 - (bit) * FRAME_BITS * (percent) / 100 + 4)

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

    WEFT_DEADLINE(frame, WEFT_AT_PACE(2, WEFT_CYCLES(TO_NEXT_FRAME(SHORTEST_BIT, REARM_PACED, 1))),
                  WEFT_AT_PACE(4, WEFT_CYCLES(TO_NEXT_FRAME(SHORTEST_AT_4, REARM_PACED, 2))),
                  WEFT_AT_PACE(TIMED, WEFT_CYCLES(TO_NEXT_FRAME(SHORTEST_TIMED, REARM_TIMED, 3))));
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

static receiver_t* start_receiver(const uart_t* uart) {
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
  return receiver;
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
int __weft_uart_take_byte(port_t port, receiver_t* receiver) {
  (void)port;
  uint32_t samples;
  if (!queue_take(&receiver->frames, &samples)) return UART_OVERRUN;
  if (__builtin_expect((int32_t)samples >= 0, 0)) return UART_FRAMING_ERROR;
  samples <<= 1;
  NEEDED_NOW(samples);
  return samples >> (32 - DATA_BITS);
}

/* ---- The calls ---- */

void uart_open_rx(uart_t* uart, port_t port, unsigned baud) {
  set_line(uart, port, baud);
  stop_any_receiver(port);
  port_enable(port);
  __WEFT_SETC(port, WEFT_SETC_DIR_IN);
  if (is_fast(uart)) {
    uart->receiver = start_receiver(uart);
  } else {
    expect_start_bit(port);
  }
}

void uart_close(const uart_t* uart) {
  stop_any_receiver(uart->port);
  port_disable(uart->port);
}

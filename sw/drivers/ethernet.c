/* Each direction has a worker, and a ring of frames between it and the caller. A position in a ring
 * counts words and never wraps. A frame is always in one piece: the last one may hang over the
 * ring's end, into spare words. */
#include <string.h>
#include <weft/ethernet.h>
#include <xcore/port_protocol.h>

#include "worker.h"

enum { CRC_BYTES = 4, MOST_WORDS = (ETHERNET_MOST_BYTES + CRC_BYTES + 3) / 4 };
enum { PREAMBLE_CLOCKS = 16, GAP_CLOCKS = 24, START_OF_FRAME = 0xD };

/* At 100 Mbit/s on the slowest core, in its cycles. */
enum { MII_HZ = 25000000, CYCLES_PER_CLOCK = 3, CYCLES_PER_WORD = 8 * CYCLES_PER_CLOCK };

/* The CRC instructions shift data in at the top, so their state runs 32 bits behind IEEE 802.3's.
 * The seed is the state that becomes all ones in that time. */
static const uint32_t kPolynomial = 0xEDB88320, kCrcSeed = 0x9226F562, kAllOnes = 0xFFFFFFFF;

/* Adds the low bytes of a word to a CRC, from none to 3. A loop would take twice as long. */
ALWAYS_INLINE uint32_t add_part_of_word(uint32_t crc, uint32_t word, unsigned bytes) {
  if (bytes & 1) {
    __asm__("crc8 %0, %1, %1, %2" : "+r"(crc), "+r"(word) : "r"(kPolynomial));
  }
  if (bytes & 2) {
    __asm__("crc8 %0, %1, %1, %2\ncrc8 %0, %1, %1, %2"
            : "+&r"(crc), "+&r"(word)
            : "r"(kPolynomial));
  }
  return crc;
}

/* ---- Receiving ---- */

typedef struct {
  uint32_t dropped_before; /* the count of frames that found no room */
  uint32_t crc;            /* of the words that are sure to be whole */
  int unused_words;        /* MOST_WORDS less the number of those, negated */
  uint32_t start, end; /* the port's times of the start delimiter, and of the first idle clock */
  uint32_t words[MOST_WORDS + 2];
} received_t;

enum { RECEIVE_RING_WORDS = 2048, RECEIVED_WORDS = sizeof(received_t) / sizeof(uint32_t) };

typedef struct {
  volatile uint32_t head, tail, dropped;
  bell_t bell;
  port_t rxd, rx_dv;
  uint32_t next;     /* the position after the frame that the caller has */
  uint32_t reported; /* of the dropped frames */
  uint32_t ring[RECEIVE_RING_WORDS + RECEIVED_WORDS];
} receiver_t;

ALWAYS_INLINE received_t* received_at(receiver_t* receiver, uint32_t position) {
  return (received_t*)&receiver->ring[position % RECEIVE_RING_WORDS];
}

/* The port takes only the nibbles of a frame, and ends a word with the start delimiter. */
ALWAYS_INLINE void expect_frame(port_t rxd) {
  port_set_ready_strobed(rxd);
  __WEFT_SETC(rxd, XS1_SETC_COND_EQ);
}

/* Within a frame the data port runs free, so that no input waits for ever. The port of RX_DV keeps
 * the time at which it fell, and that gives the size. */
static void receive_frames(void* argument) {
  receiver_t* const receiver = argument;
  const port_t rxd = receiver->rxd, rx_dv = receiver->rx_dv;
  /* A frame that is under way is let go by. */
  __WEFT_SETC(rx_dv, XS1_SETC_COND_EQ);
  port_in(rx_dv);
  expect_frame(rxd);
  for (;;) {
    received_t* const frame = received_at(receiver, receiver->head);
    uint32_t* words_end = &frame->words[MOST_WORDS];
    uint32_t least_tail = receiver->head - (RECEIVE_RING_WORDS - RECEIVED_WORDS);
    uint32_t crc = kCrcSeed;
    int index = -MOST_WORDS;
    NEEDED_NOW(words_end);
    NEEDED_NOW(least_tail);
    NEEDED_NOW(crc);
    NEEDED_NOW(index);
    WEFT_DEADLINE_END(between_frames);

    /* The thread must stay within a word of the pins, or it would not see where the frame ends. */
    WEFT_DEADLINE(first_word, WEFT_AT_PACE(2, WEFT_CYCLES(2 * CYCLES_PER_WORD - CYCLES_PER_CLOCK)));
    port_in(rxd);
    port_set_no_ready(rxd);
    __WEFT_SETC(rx_dv, XS1_SETC_COND_EQ); /* It forgets the last gap. */
    const uint32_t start = port_get_trigger_time(rxd);
    if (__builtin_expect((int32_t)(receiver->tail - least_tail) < 0, 0)) {
      WEFT_DEADLINE_END(first_word);
      ++receiver->dropped;
      bell_ring(receiver->bell);
      port_in(rx_dv);
      expect_frame(rxd);
      continue;
    }
    WEFT_DEADLINE_END(first_word);
    do {
      WEFT_EACH_ROUND(word, WEFT_AT_PACE(2, WEFT_CYCLES(CYCLES_PER_WORD)));
      const uint32_t word = port_in(rxd);
      words_end[index] = word;
      if (!port_peek(rx_dv)) break;
      crc = weft_crc_word(crc, word, kPolynomial);
      ++index;
      NEEDED_NOW(index);
    } while (index != 0);
    WEFT_DEADLINE_END(word);

    /* The frame may have ended in the next word. */
    WEFT_DEADLINE(between_frames,
                  WEFT_AT_PACE(2, WEFT_CYCLES((GAP_CLOCKS + PREAMBLE_CLOCKS) * CYCLES_PER_CLOCK)));
    words_end[index + 1] = port_in(rxd);
    port_in(rx_dv);
    expect_frame(rxd);
    frame->end = port_get_trigger_time(rx_dv);
    frame->start = start;
    frame->crc = crc;
    frame->unused_words = index;
    frame->dropped_before = receiver->dropped;
    KEEP_ORDER();
    receiver->head += RECEIVED_WORDS + index;
    bell_ring(receiver->bell);
  }
}

static int check_frame(const received_t* frame) {
  const unsigned size = (uint16_t)(frame->end - frame->start - 1) / 2;
  if (frame->unused_words == 0 || size - CRC_BYTES - ETHERNET_LEAST_BYTES >
                                      (unsigned)ETHERNET_MOST_BYTES - ETHERNET_LEAST_BYTES) {
    return ETHERNET_BAD_SIZE;
  }
  /* The worker's CRC lacks the last part of a word, and may lack a whole one before that. */
  unsigned done = MOST_WORDS + frame->unused_words;
  uint32_t crc = frame->crc;
  if (done < size / 4) crc = weft_crc_word(crc, frame->words[done++], kPolynomial);
  crc = add_part_of_word(crc, frame->words[done], size);
  return ((done ^ size / 4) | ~crc) == 0 ? (int)size - CRC_BYTES : ETHERNET_DAMAGED;
}

/* ---- Sending ---- */

typedef struct {
  uint32_t words_before_last, bits_in_last;
  uint32_t clocks; /* from its preamble to the next one, at the least gap */
  uint32_t words[MOST_WORDS];
} queued_t;

enum { SEND_RING_WORDS = 1024, QUEUED_WORDS = sizeof(queued_t) / sizeof(uint32_t) };
enum { QUEUED_HEADER_WORDS = QUEUED_WORDS - MOST_WORDS };

typedef struct {
  volatile uint32_t head, tail;
  volatile uint32_t gone; /* the position before which all has left the pins */
  bell_t bell;
  port_t txd, tx_clk;
  uint32_t ring[SEND_RING_WORDS + QUEUED_WORDS];
} sender_t;

ALWAYS_INLINE queued_t* queued_at(sender_t* sender, uint32_t position) {
  return (queued_t*)&sender->ring[position % SEND_RING_WORDS];
}

static void send_frames(void* argument) {
  sender_t* const sender = argument;
  const port_t txd = sender->txd;
  uint32_t tail = 0;
  for (;;) {
    while (sender->head == tail) bell_wait(sender->bell);
    for (;;) {
      const queued_t* const frame = queued_at(sender, tail);
      const uint32_t* last = &frame->words[frame->words_before_last];
      int index = -frame->words_before_last;
      NEEDED_NOW(last);
      NEEDED_NOW(index);
      port_out(txd, 0x55555555);
      WEFT_DEADLINE_END(next_preamble);

      WEFT_DEADLINE(first_word, WEFT_AT_PACE(4, WEFT_CYCLES(2 * CYCLES_PER_WORD - 8)));
      port_out(txd, 0x05555555 | (uint32_t)START_OF_FRAME << 28);
      const uint32_t next_start = port_get_trigger_time(txd) + frame->clocks;
      WEFT_DEADLINE_END(first_word);
      do {
        WEFT_EACH_ROUND(sent_word, WEFT_AT_PACE(4, WEFT_CYCLES(CYCLES_PER_WORD)));
        port_out(txd, last[index]);
        ++index;
        NEEDED_NOW(index);
      } while (index != 0);
      WEFT_DEADLINE_END(sent_word);
      uint32_t word = *last;
      NEEDED_NOW(word);
      port_set_shift_count(txd, frame->bits_in_last);
      port_out(txd, word);

      /* Two words are still to go out, for 2 clocks each at the least. */
      WEFT_DEADLINE(next_preamble,
                    WEFT_AT_PACE(4, WEFT_CYCLES((2 + 2 + GAP_CLOCKS) * CYCLES_PER_CLOCK)));
      tail += frame->words_before_last + 1 + QUEUED_HEADER_WORDS;
      sender->tail = tail;
      if (__builtin_expect(sender->head == tail, 0)) {
        WEFT_DEADLINE_END(next_preamble);
        port_in_at_time(sender->tx_clk, next_start);
        break;
      }
      port_set_trigger_time(txd, next_start);
    }
    sender->gone = tail;
  }
}

ALWAYS_INLINE uint32_t copy_word(uint32_t crc, uint32_t* to, uint32_t word) {
  *to = word;
  return weft_crc_word(crc, word, kPolynomial);
}

/* Copies a frame of 60 bytes or more, and adds its CRC. */
ALWAYS_INLINE void fill(uint32_t* to, const uint32_t* from, size_t size) {
  uint32_t crc = kCrcSeed;
  const uint32_t* const blocks_end = from + size / 16 * 4;
  do {
    const uint32_t a = from[0], b = from[1], c = from[2], d = from[3];
    crc = copy_word(copy_word(crc, to, a), to + 1, b);
    crc = copy_word(copy_word(crc, to + 2, c), to + 3, d);
    from += 4, to += 4;
    NEEDED_NOW(from);
    NEEDED_NOW(to);
  } while (from != blocks_end);
  if (size & 8) {
    const uint32_t a = from[0], b = from[1];
    crc = copy_word(copy_word(crc, to, a), to + 1, b);
    from += 2, to += 2;
  }
  if (size & 4) crc = copy_word(crc, to++, *from++);
  if (size % 4 == 0) {
    *to = weft_crc_word(crc, kAllOnes, kPolynomial);
    return;
  }
  const unsigned bits = size % 4 * 8;
  const uint32_t last = *from;
  crc = weft_crc_word(add_part_of_word(crc, last, size), kAllOnes, kPolynomial);
  to[0] = (last & ((1u << bits) - 1)) | crc << bits;
  to[1] = crc >> (32 - bits);
}

/* Makes a frame fit for fill(), in the place that it will have. */
static __attribute__((noinline)) void align_and_pad(uint32_t* to, const void* frame, size_t size) {
  if (size < ETHERNET_LEAST_BYTES) {
#pragma clang loop unroll(full)
    for (unsigned i = 0; i < ETHERNET_LEAST_BYTES / 4; ++i) to[i] = 0;
  }
  memcpy(to, frame, size);
}

/* ---- The calls ---- */

struct ethernet {
  receiver_t receiver; /* first, as the whole is its worker's data */
  sender_t* sender;
};

static void open_clock(xclock_t clock, port_t pin) {
  port_enable(pin);
  clock_enable(clock);
  clock_set_source_port(clock, pin);
}

static void open_receiver(receiver_t* receiver, const mii_t* mii) {
  open_clock(mii->rx_clock, mii->rx_clk);
  port_enable(mii->rx_dv);
  port_set_clock(mii->rx_dv, mii->rx_clock);
  __WEFT_SETC(mii->rx_dv, WEFT_SETC_DIR_IN);
  port_set_trigger_in_equal(mii->rx_dv, 0);
  clock_set_ready_src(mii->rx_clock, mii->rx_dv);
  port_start_buffered(mii->rxd, 32);
  port_set_clock(mii->rxd, mii->rx_clock);
  __WEFT_SETC(mii->rxd, WEFT_SETC_DIR_IN);
  port_set_slave(mii->rxd);
  port_set_trigger_value(mii->rxd, START_OF_FRAME);
  clock_start(mii->rx_clock);
  receiver->head = receiver->tail = receiver->next = 0;
  receiver->dropped = receiver->reported = 0;
  receiver->rxd = mii->rxd;
  receiver->rx_dv = mii->rx_dv;
  receiver->bell = lock_alloc();
}

/* TXD must move within 25 ns after a rise of TX_CLK. It moves 6 to 7 core cycles after the edge
 * that sends it, so that edge is a rise too, and is delayed to make up whole periods. */
static unsigned transmit_delay(void) {
  enum { PIN_TO_PIN_CYCLES = 6, LATEST_EIGHTHS = 5 };
  /* A clock that is only just above a multiple of the PHY's counts as that multiple. */
  const uint64_t hz = (weft_ref_hz() - weft_ref_hz() / 8192) * CYCLES_PER_TICK;
  unsigned cycles = 0, periods = 0;
  while (cycles < PIN_TO_PIN_CYCLES) cycles = software_quotient(++periods * hz, MII_HZ) + 1;
  REQUIRE(8ull * (cycles + 1) * MII_HZ <= (8 * periods + LATEST_EIGHTHS) * hz,
          "ethernet: at this clock TXD would be late; a core of 75 MHz, or 77 or more, will do");
  return cycles - PIN_TO_PIN_CYCLES;
}

static void open_sender(sender_t* sender, const mii_t* mii) {
  open_clock(mii->tx_clock, mii->tx_clk);
  port_set_invert(mii->tx_clk);
  port_set_clock(mii->tx_clk, mii->tx_clock);
  const unsigned delay = transmit_delay();
  weft_set_delay(mii->tx_clock, WEFT_SETC_FALL_DELAY, delay);
  weft_set_delay(mii->tx_clock, WEFT_SETC_RISE_DELAY, delay);
  port_enable(mii->tx_en);
  port_start_buffered(mii->txd, 32);
  port_protocol_out_strobed_master(mii->txd, mii->tx_en, mii->tx_clock, 0);
  clock_start(mii->tx_clock);
  sender->head = sender->tail = sender->gone = 0;
  sender->txd = mii->txd;
  sender->tx_clk = mii->tx_clk;
  sender->bell = lock_alloc();
}

ethernet_t* ethernet_open(const mii_t* mii) {
  REQUIRE(weft_ref_hz() >= CYCLES_PER_CLOCK * MII_HZ / CYCLES_PER_TICK,
          "ethernet: the core's clock must be 75 MHz or more");
  ethernet_t* const ethernet = NEW_WORKER(receive_frames, sizeof *ethernet);
  ethernet->sender = NEW_WORKER(send_frames, sizeof *ethernet->sender);
  open_sender(ethernet->sender, mii);
  open_receiver(&ethernet->receiver, mii);
  REQUIRE(__weft_start_worker(ethernet, 2),
          "ethernet: receiving needs a free thread that can have pace 2");
  REQUIRE(__weft_start_worker(ethernet->sender, 4),
          "ethernet: sending needs a free thread that can have pace 4");
  return ethernet;
}

int ethernet_has_frame(const ethernet_t* ethernet) {
  const receiver_t* const receiver = &ethernet->receiver;
  return receiver->head != receiver->next || receiver->dropped != receiver->reported;
}

int ethernet_receive(ethernet_t* ethernet, uint8_t** bytes) {
  receiver_t* const receiver = &ethernet->receiver;
  const uint32_t position = receiver->next;
  received_t* const frame = received_at(receiver, position);
  receiver->tail = position;
  *bytes = NULL;
  for (;;) {
    /* Frames that were dropped are reported in their places among the others. */
    const uint32_t dropped = receiver->dropped;
    const bool has_frame = receiver->head != position;
    KEEP_ORDER();
    if ((has_frame ? frame->dropped_before : dropped) != receiver->reported) {
      ++receiver->reported;
      return ETHERNET_OVERRUN;
    }
    if (has_frame) break;
    bell_wait(receiver->bell);
  }
  receiver->next = position + RECEIVED_WORDS + frame->unused_words;
  *bytes = (uint8_t*)frame->words;
  return check_frame(frame);
}

int ethernet_send(ethernet_t* ethernet, const void* frame, size_t size) {
  if (__builtin_expect(size > ETHERNET_MOST_BYTES, 0)) return ETHERNET_BAD_SIZE;
  sender_t* const sender = ethernet->sender;
  const uint32_t head = sender->head;
  while (__builtin_expect(head - sender->tail > SEND_RING_WORDS - QUEUED_WORDS, 0)) continue;

  queued_t* const queued = queued_at(sender, head);
  if (__builtin_expect(((uintptr_t)frame % 4 | (size < ETHERNET_LEAST_BYTES)) != 0, 0)) {
    align_and_pad(queued->words, frame, size);
    frame = queued->words;
    if (size < ETHERNET_LEAST_BYTES) size = ETHERNET_LEAST_BYTES;
  }
  const size_t last_byte = size + CRC_BYTES - 1;
  queued->words_before_last = last_byte / 4;
  queued->bits_in_last = 8 * (last_byte % 4 + 1);
  queued->clocks = PREAMBLE_CLOCKS + 2 * (size + CRC_BYTES) + GAP_CLOCKS;
  uint32_t new_head = head + QUEUED_HEADER_WORDS + last_byte / 4 + 1;
  NEEDED_NOW(new_head);
  fill(queued->words, frame, size);
  KEEP_ORDER();
  sender->head = new_head;
  bell_ring(sender->bell);
  return 0;
}

void ethernet_flush(const ethernet_t* ethernet) {
  while (ethernet->sender->gone != ethernet->sender->head) continue;
}

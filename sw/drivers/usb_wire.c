/* A 0 is sent as a change between J and K, and a 1 as no change. After six ones a 0 is stuffed in.
 * Packets are coded before they are sent, but decoded as they come: an acknowledgement is due
 * 7.5 bits after the end, and only if the CRC is right. */
#include "usb_wire.h"

#include <setjmp.h>
#include <stdbool.h>
#include <xclib.h>

enum { SYNC = 0x80, MOST_ONES = 6, CRC_BYTES = 2 };

/* The sync byte, the identifier, the data and the CRC. */
enum { MOST_BYTES = 2 + USB_PACKET_BYTES + CRC_BYTES };

/* With stuffed bits, the end of the packet, and the gap after it. */
enum { MOST_BITS = 8 * MOST_BYTES * 7 / 6 + 6, TOKEN_BITS = 32 * 7 / 6 + 6, TURNAROUND_BITS = 18 };

/* The polynomials have their bits reversed. A sound packet leaves the residue. */
enum { CRC5 = 0x14, CRC16 = 0xA001, CRC16_RESIDUE = 0xB001 };

/* ---- Sending ---- */

typedef struct {
  unsigned count;
  uint8_t states[TOKEN_BITS + MOST_BITS];
} signal_t;

static void add_packet(signal_t* signal, const uint8_t* bytes, unsigned size) {
  uint8_t* next = &signal->states[signal->count];
  if (signal->count != 0) *next++ = J, *next++ = J; /* Packets must be 2 bits apart, or more. */
  unsigned state = J, ones = 0;
  for (unsigned i = 0; i <= size; ++i) {
    for (unsigned bits = 0x100 | (i == 0 ? SYNC : bytes[i - 1]); bits != 1; bits >>= 1) {
      if (bits & 1) {
        ++ones;
      } else {
        state ^= J ^ K, ones = 0;
      }
      *next++ = state;
      if (ones == MOST_ONES) *next++ = state ^= J ^ K, ones = 0;
    }
  }
  *next++ = SE0, *next++ = SE0, *next++ = J;
  signal->count = next - signal->states;
}

static void add_token(signal_t* signal, unsigned id, unsigned address, unsigned endpoint) {
  enum { FIELD_BITS = 11, ALL = 0x1F };
  const unsigned fields = address | endpoint << 7;
  unsigned crc = ALL;
  for (unsigned bit = 0; bit < FIELD_BITS; ++bit) {
    crc = crc >> 1 ^ ((crc ^ fields >> bit) & 1 ? CRC5 : 0);
  }
  const unsigned all = fields | (crc ^ ALL) << FIELD_BITS;
  add_packet(signal, (const uint8_t[]){id, all, all >> 8}, 3);
}

ALWAYS_INLINE uint32_t add_to_crc(uint32_t crc, uint8_t byte) {
  return weft_crc_byte(crc ^ byte, 0, CRC16);
}

static void add_data(signal_t* signal, const packet_t* packet) {
  uint8_t bytes[MOST_BYTES];
  unsigned size = 0;
  uint32_t crc = 0xFFFF;
  bytes[size++] = packet->id;
  for (unsigned i = 0; i < packet->size; ++i)
    crc = add_to_crc(crc, bytes[size++] = packet->data[i]);
  bytes[size++] = ~crc;
  bytes[size++] = ~crc >> 8;
  add_packet(signal, bytes, size);
}

/* Drives J for a bit, then the states, and lets go. The port is left to keep the next change. */
static __attribute__((noinline)) void send(const usb_t* usb, const uint8_t* states,
                                           unsigned count) {
  const port_t port = usb->port;
  const uint32_t bit_time = usb->bit_time;
  __WEFT_SETC(port, WEFT_SETC_DIR_OUT);
  port_out(port, J);
  port_sync(port);
  fine_time_t time = {port_get_trigger_time(port), 0};
  for (unsigned i = 0; i < count; ++i) {
    WEFT_EACH_ROUND(sent_bit, WEFT_AT_PACE(2, WEFT_CYCLES(SHORTEST_BIT - 16)));
    advance(&time, bit_time);
    port_out_at_time(port, time.ticks, states[i]);
  }
  WEFT_DEADLINE_END(sent_bit);
  /* It takes a while to let go, so the last bit is cut short by that. */
  advance(&time, bit_time - (8 << FRACTION_BITS));
  port_out_at_time(port, time.ticks, J);
  port_sync(port);
  __WEFT_SETC(port, WEFT_SETC_DIR_IN);
  port_set_trigger_value(port, J);
}

void __weft_usb_keep_alive(const usb_t* usb) {
  static const uint8_t kEndOfPacket[] = {SE0, SE0, J};
  send(usb, kEndOfPacket, sizeof kEndOfPacket);
}

void __weft_usb_reset(const usb_t* usb, uint32_t until) {
  __WEFT_SETC(usb->port, WEFT_SETC_DIR_OUT);
  port_out(usb->port, SE0);
  hwtimer_wait_until(usb->timer, until);
  static const uint8_t kIdle = J;
  send(usb, &kIdle, 1);
}

/* ---- Receiving ---- */

/* A time between edges, times bits_per_tick, has its number of bits at the top of the word. */
enum { RUN_SHIFT = 29 };

/* A packet's bytes are logged inverted, with their first bits highest, and with the data starting
 * on a word. Noise could fill two bits for each that passes before the time-out. */
typedef struct {
  uint8_t unused, nothing_yet, sync, id;
  union {
    uint8_t bytes[2 * (TURNAROUND_BITS + MOST_BITS) / 8 + 8];
    uint32_t words[USB_PACKET_BYTES / 4];
  } body;
} log_t;

ALWAYS_INLINE uint32_t byte_of(uint32_t logged) { return bitrev(~logged) >> 24; }
ALWAYS_INLINE uint32_t word_of(uint32_t logged) { return byterev(bitrev(~logged)); }

/* Follows a packet from edge to edge, so that the device's rate may be off. Each edge ends a run of
 * ones with a 0. The lines may cross a little apart, so they are read some time after it. Returns
 * the number of bytes. Only the timer's event ends it if the lines stay at J or K. */
static __attribute__((noinline)) unsigned follow_edges(port_t port, uint32_t bits_per_tick,
                                                       uint8_t* log) {
  uint32_t half_a_bit = 1 << (RUN_SHIFT - 1), run_shift = RUN_SHIFT, inverted_bits = 1, state;
  unsigned count = 1;
  NEEDED_NOW(half_a_bit);
  NEEDED_NOW(run_shift);
  port_in(port);
  uint32_t last = port_get_trigger_time(port) * bits_per_tick - half_a_bit;
  NEEDED_NOW(last);
  NEEDED_NOW(inverted_bits);
  NEEDED_NOW(count);
  port_set_trigger_value(port, K);
  do {
    WEFT_EACH_ROUND(edge, WEFT_AT_PACE(2, WEFT_CYCLES(SHORTEST_BIT)));
    port_in(port);
    const uint32_t now = port_get_trigger_time(port) * bits_per_tick;
    uint32_t run = (now - last) >> run_shift;
    NEEDED_NOW(run);
    state = port_peek(port);
    port_set_trigger_value(port, state);
    last = now - half_a_bit;
    uint32_t is_stuffed = run == MOST_ONES + 1;
    NEEDED_NOW(is_stuffed);
    run -= is_stuffed;
    inverted_bits = (inverted_bits << run) + 1 - is_stuffed;
    count += run;
    log[count / 8] = inverted_bits >> count % 8;
  } while (state != SE0);
  WEFT_DEADLINE_END(edge);
  return count / 8;
}

/* The vector of the timer's event. */
static void give_up(void) {
  register uint32_t event_data __asm__("r11");
  __asm__ volatile("get r11, ed" : "=r"(event_data));
  longjmp(*(jmp_buf*)event_data, 1);
}

ALWAYS_INLINE void arm_time_out(hwtimer_t timer, uint32_t ticks, jmp_buf* way_out) {
  /* The linker counts the handler's stack as part of this function's. */
  __asm__ volatile(
      ".stack_extra %1.nstackwords + 16; .thread_entry; ldap r11, %1; setv res[%0], r11"
      :
      : "r"(timer), "i"(give_up)
      : "r11");
  __WEFT_PUT_R11("setev", timer, way_out);
  hwtimer_set_trigger_time(timer, hwtimer_get_time(timer) + ticks);
  __WEFT_ASM("clre; eeu res[%0]", "r"(timer));
}

ALWAYS_INLINE void disarm_time_out(hwtimer_t timer) {
  __WEFT_ASM("clre", );
  hwtimer_clear_trigger_time(timer);
}

ALWAYS_INLINE bool is_data(uint8_t id) { return id == DATA0 || id == DATA1; }

/* `size` counts the data and its CRC. */
ALWAYS_INLINE bool has_sound_data(const log_t* log, unsigned size) {
  if (size - CRC_BYTES > USB_PACKET_BYTES) return false;
  uint32_t crc = 0xFFFF;
  if (size >= 4) crc = weft_crc_word(crc ^ word_of(log->body.words[0]), 0, CRC16);
  if (size >= 8) crc = weft_crc_word(crc ^ word_of(log->body.words[1]), 0, CRC16);
  WEFT_BOUNDED(3, for (unsigned i = size & ~3; i < size; ++i)) {
    crc = add_to_crc(crc, byte_of(log->body.bytes[i]));
  }
  return crc == CRC16_RESIDUE;
}

static usb_status_t send_and_receive(const usb_t* usb, const signal_t* signal, packet_t* answer) {
  static const uint8_t kAck[] = {K, J, K, J, K, J, K, K, J, J, K, J, J, K, K, K, SE0, SE0, J};
  const uint32_t bit_ticks = (usb->bit_time >> FRACTION_BITS) + 1;
  log_t log;
  log.sync = log.id = 0;
  jmp_buf way_out;
  if (setjmp(way_out)) {
    disarm_time_out(usb->timer);
    return USB_NO_ANSWER;
  }
  arm_time_out(usb->timer, (signal->count + TURNAROUND_BITS + MOST_BITS) * bit_ticks, &way_out);
  __WEFT_ASM("setsr %0", "n"(XS1_SR_EEBLE_MASK));
  send(usb, signal->states, signal->count);
  const unsigned size =
      follow_edges(usb->port, usb->bits_per_tick, (uint8_t*)&log + offsetof(log_t, nothing_yet)) -
      2;

  /* The device drives the lines for 3 bits from the start of SE0, which was about one bit ago. */
  WEFT_DEADLINE(acknowledgement, WEFT_AT_PACE(2, WEFT_CYCLES(6 * SHORTEST_BIT)));
  disarm_time_out(usb->timer);
  const uint32_t lines_free = hwtimer_get_time(usb->timer) + 3 * bit_ticks;
  const uint8_t id = byte_of(log.id);
  const bool has_data = is_data(id);
  const bool is_sound =
      byte_of(log.sync) == SYNC && (has_data ? has_sound_data(&log, size) : size == 0);
  hwtimer_wait_until(usb->timer, lines_free);
  WEFT_DEADLINE_END(acknowledgement);
  if (!is_sound) {
    /* A damaged packet may not have ended yet. */
    hwtimer_delay(usb->timer, MOST_BITS * bit_ticks);
    return USB_DAMAGED;
  }
  if (has_data) send(usb, kAck, sizeof kAck);

  answer->id = id;
  answer->size = has_data ? size - CRC_BYTES : 0;
  for (unsigned i = 0; i < answer->size; ++i) answer->data[i] = byte_of(log.body.bytes[i]);
  return USB_OK;
}

usb_status_t __weft_usb_transact(const usb_t* usb, unsigned token, unsigned endpoint,
                                 const packet_t* out, packet_t* answer) {
  signal_t signal;
  signal.count = 0;
  add_token(&signal, token, usb->address, endpoint);
  if (out) add_data(&signal, out);
  return send_and_receive(usb, &signal, answer);
}

void __weft_usb_open_wires(usb_t* usb, port_t port) {
  usb->port = port;
  usb->bit_time = __weft_bit_time(BITS_PER_SECOND);
  /* With its low half clear, a product does not feel the wrap of the port's 16-bit time. */
  const uint32_t exact = software_quotient((uint64_t)BITS_PER_SECOND << RUN_SHIFT, weft_ref_hz());
  usb->bits_per_tick = (exact + 0x8000) & ~0xFFFFu;
  port_enable(port);
  __WEFT_SETC(port, WEFT_SETC_DIR_IN);
  port_set_trigger_in_not_equal(port, J);
}

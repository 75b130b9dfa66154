/* A packet is: sequence number, size (or a signal), data, CRC, END.
 *
 * A message is first offered, and sent only when the other side says that it is reading. A signal
 * fits in a channel end's queue. A message would wait in the link, and block the packets behind it,
 * among them perhaps the acknowledgement for which its receiver is waiting on another channel. */
#include <string.h>
#include <weft/checked.h>
#include <xcore/assert.h>
#include <xcore/channel_streaming.h>
#include <xcore/select.h>

#include "fabric/address.h"

enum { SEQUENCE, SIZE, HEADER_BYTES, CRC_BYTES = 4, TIMEOUTS_PER_RESET = 4 };

/* The signals, which stand in place of a size. */
enum { OFFER = 0xFD, READING = 0xFE, ACKNOWLEDGEMENT = 0xFF };

typedef struct {
  uint8_t bytes[HEADER_BYTES + WEFT_CHECKED_MAX_BYTES + CRC_BYTES];
  size_t length;
} packet_t;

/* Starting from the destination makes a packet invalid anywhere else that a fault may send it. */
static uint32_t crc_of(const packet_t* packet, chanend_t destination) {
  uint32_t crc = destination;
  for (size_t i = 0; i < packet->length; i++) {
    crc = weft_crc_byte(crc, packet->bytes[i], WEFT_BOOT_CRC_POLYNOMIAL);
  }
  return weft_crc_word(crc, 0, WEFT_BOOT_CRC_POLYNOMIAL);
}

static void transmit(chanend_t c, const packet_t* packet) {
  const uint32_t crc = crc_of(packet, chanend_get_dest(c));
  s_chan_out_buf_byte(c, packet->bytes, packet->length);
  chanend_out_word(c, __builtin_bswap32(crc));
  chanend_out_end_token(c);
}

static void send_signal(const weft_checked_t* channel, uint8_t sequence, uint8_t signal) {
  packet_t packet;
  packet.bytes[SEQUENCE] = sequence;
  packet.bytes[SIZE] = signal;
  packet.length = HEADER_BYTES;
  transmit(channel->end, &packet);
}

static bool token_comes_within(const weft_checked_t* channel, uint32_t ticks) {
  hwtimer_clear_trigger_time(channel->timer);
  hwtimer_set_trigger_time(channel->timer, hwtimer_get_time(channel->timer) + ticks);
  bool came;
  SELECT_RES_ORDERED(CASE_THEN(channel->end, token), CASE_THEN(channel->timer, silence)) {
  token:
    came = true;
    break;
  silence:
    came = false;
    break;
  }
  triggerable_disable_all();
  return came;
}

/* Reads up to END, trusting nothing. A packet that stops short is given up after the timeout. */
static bool read_packet(const weft_checked_t* channel, packet_t* packet) {
  const chanend_t c = channel->end;
  bool intact = true;
  for (packet->length = 0;;) {
    if (!token_comes_within(channel, channel->timeout)) return false;
    if (chanend_test_control_token_next_byte(c)) {
      if (chanend_in_control_token(c) == XS1_CT_END) break;
      intact = false;
    } else if (packet->length < sizeof packet->bytes) {
      packet->bytes[packet->length++] = chanend_in_byte(c);
    } else {
      chanend_in_byte(c);
      intact = false;
    }
  }
  if (!intact || packet->length < HEADER_BYTES + CRC_BYTES) return false;
  packet->length -= CRC_BYTES;
  const size_t size = packet->bytes[SIZE] >= OFFER ? 0 : packet->bytes[SIZE];
  const uint32_t crc = crc_of(packet, c);
  return packet->length == HEADER_BYTES + size &&
         memcmp(&crc, packet->bytes + packet->length, CRC_BYTES) == 0;
}

typedef enum { NOTHING_NEW, NEXT_OFFERED, NEXT_MESSAGE, LAST_WANTED, LAST_ACKNOWLEDGED } news_t;

/* Reads one packet, and answers it if it repeats a message that has been delivered. */
static news_t take_packet(weft_checked_t* channel, packet_t* packet) {
  if (!read_packet(channel, packet)) {
    channel->damaged_packets++;
    return NOTHING_NEW;
  }
  const uint8_t sequence = packet->bytes[SEQUENCE], size = packet->bytes[SIZE];
  if (size == READING || size == ACKNOWLEDGEMENT) {
    if (sequence != channel->sent) return NOTHING_NEW;
    return size == READING ? LAST_WANTED : LAST_ACKNOWLEDGED;
  }
  if (sequence == channel->received) return size == OFFER ? NEXT_OFFERED : NEXT_MESSAGE;
  send_signal(channel, sequence, ACKNOWLEDGEMENT);
  return NOTHING_NEW;
}

/* One attempt. An offer from the other side means that its acknowledgement was lost. That offer is
 * left unanswered, and will come again. */
static bool try_to_deliver(weft_checked_t* channel, const packet_t* message) {
  send_signal(channel, channel->sent, OFFER);
  packet_t packet;
  for (bool is_sent = false; token_comes_within(channel, channel->timeout);) {
    const news_t news = take_packet(channel, &packet);
    if (news == LAST_WANTED) {
      if (!is_sent) transmit(channel->end, message);
      is_sent = true;
    } else if (news != NOTHING_NEW) {
      return news == LAST_ACKNOWLEDGED;
    }
  }
  return false;
}

bool weft_checked_open(weft_checked_t* channel, chanend_t end, uint32_t timeout) {
  const int link = weft_link_towards(core_id_of(chanend_get_dest(end)));
  *channel =
      (weft_checked_t){.end = end, .timer = hwtimer_alloc(), .timeout = timeout, .link = link};
  return channel->timer != 0;
}

void weft_checked_send(weft_checked_t* channel, const void* data, size_t size) {
  xassert(size <= WEFT_CHECKED_MAX_BYTES);
  packet_t packet;
  packet.bytes[SEQUENCE] = channel->sent;
  packet.bytes[SIZE] = size;
  memcpy(packet.bytes + HEADER_BYTES, data, size);
  packet.length = HEADER_BYTES + size;

  for (unsigned timeouts = 1; !try_to_deliver(channel, &packet); timeouts++) {
    channel->link_errors += weft_link_take_error(channel->link);
    if (timeouts % TIMEOUTS_PER_RESET == 0 && channel->link != WEFT_NO_LINK) {
      weft_link_reset(channel->link);
      channel->link_resets++;
    }
    channel->retries++;
  }
  channel->sent++;
}

size_t weft_checked_receive(weft_checked_t* channel, void* data, size_t capacity) {
  packet_t packet;
  for (news_t news = NOTHING_NEW; news != NEXT_MESSAGE;) {
    if (news == NEXT_OFFERED) send_signal(channel, channel->received, READING);
    chanend_test_control_token_next_byte(channel->end); /* waits, with no time limit */
    news = take_packet(channel, &packet);
  }
  const size_t size = packet.bytes[SIZE];
  xassert(size <= capacity);
  send_signal(channel, channel->received++, ACKNOWLEDGEMENT);
  memcpy(data, packet.bytes + HEADER_BYTES, size);
  return size;
}

void weft_checked_close(weft_checked_t* channel, uint32_t quiet) {
  packet_t packet;
  while (token_comes_within(channel, quiet)) take_packet(channel, &packet);
  channel->link_errors += weft_link_take_error(channel->link);
  hwtimer_free(channel->timer);
}

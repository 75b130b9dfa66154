/* Gets messages to the host past this core's own open streams, which hold the links that they need.
 *
 * A message goes in parts, each small enough to wait whole in a processor link. After each part,
 * a route that stays open in the host's direction is closed with PAUSE. The waiting part is then
 * the first to get the link, and the stream opens again with its next token. */
#include <weft.h>

#include "fabric/address.h"
#include "host/host.h"

/* In rounds of looking at the open routes. Another thread may be in the middle of a packet that
 * will soon end by itself, and which is better left whole. A stream that nobody reads takes no
 * PAUSE. */
enum { ROUNDS_ALONE = 8, ROUNDS_AMONG_THREADS = 512, MOST_ROUNDS = 4096 };

/* In the form of WEFT_BLOCK_HOST_WAY: every other core, over one link. */
enum { EVERY_WAY = 1 << WEFT_HOST_WAY_LINKS_SHIFT | 0xFFFF };

/* threads/thread.c replaces this. */
__attribute__((weak)) bool __weft_starts_threads = false;

/* Instructions that may trap: see probe.S. If one does, the rest are skipped. */
#define SKIPPABLE(instructions) "ldap r11, 9f\n" instructions "\n9:"
#define ATTEMPT(text, result, c) \
  __asm__ volatile(SKIPPABLE(text) : "+&r"(result) : "r"(c) : "r11", "memory")

/* 0 if the end is not allocated. */
__WEFT_INLINE resource_t destination_of(chanend_t c) {
  resource_t destination = 0;
  ATTEMPT("getd %0, res[%1]", destination, c);
  return destination;
}

/* Messages use network 0, so no other matters. SETN traps while a route is open, and only then is
 * the 0 left in place. */
__WEFT_INLINE bool is_open_on_network_0(chanend_t c) {
  unsigned network = 1;
  ATTEMPT("getn %0, res[%1]; bt %0, 9f; setn res[%1], %0; ldc %0, 1", network, c);
  return network == 0;
}

/* Fails if another thread is waiting for room at the end. */
__WEFT_INLINE bool try_to_pause(chanend_t c) {
  unsigned paused = false;
  ATTEMPT("outct res[%1], " __WEFT_STRING(WEFT_CT_PAUSE) "; ldc %0, 1", paused, c);
  return paused;
}

/* That thread is away from the end for a moment in each word. Tries at even intervals could fall
 * into step with it, and miss the moment every time. */
__WEFT_INLINE void break_step(unsigned round) {
  for (unsigned turns = round % 32; turns; turns--) __asm__ volatile("");
}

/* Requests to hardware are left out: they end soon, and PAUSE would spoil them. */
static bool is_in_way(resource_t destination, uint32_t way) {
  const unsigned difference = core_id_of(destination ^ STATE[STATE_HOST_END]);
  const uint8_t channel = destination >> XS1_CHAN_ID_CHANNUM_SHIFT, type = destination;
  return difference && type == XS1_RES_TYPE_CHANEND && channel < WEFT_CHANNEL_MEMORY &&
         way >> (31 - __builtin_clz(difference)) & 1;
}

static chanend_t own_end(unsigned number) {
  return chanend_at(core_id_of(STATE[STATE_HOST_END]), number);
}

/* Returns a bit for each. The lowest come last, since another thread would take those first. */
static uint32_t ends_aimed_along(uint32_t way) {
  uint32_t ends = 0;
  const chanend_t first = own_end(0);
  for (chanend_t c = STATE[STATE_HOST_END]; c != first;) {
    c -= 1 << XS1_CHAN_ID_CHANNUM_SHIFT;
    const resource_t destination = destination_of(c);
    ends <<= 1;
    if (destination) ends |= is_in_way(destination, way);
  }
  return ends;
}

/* A route that is seen closed can only open again behind the waiting part. */
__WEFT_INLINE void make_way(uint32_t ends, uint32_t way) {
  static resource_t known_stream; /* the destination of the last one that was paused */
  const unsigned links = way >> WEFT_HOST_WAY_LINKS_SHIFT;
  const unsigned patience = __weft_starts_threads ? ROUNDS_AMONG_THREADS : ROUNDS_ALONE;
  for (unsigned round = 0; round < MOST_ROUNDS; round++) {
    unsigned open = 0;
    for (uint32_t rest = ends; rest;) {
      const unsigned number = 31 - __builtin_clz(rest);
      const chanend_t c = own_end(number);
      const resource_t destination = destination_of(c);
      bool holds_link = is_in_way(destination, way) && is_open_on_network_0(c);
      if (holds_link && open + 1 >= links && (round >= patience || destination == known_stream)) {
        known_stream = destination;
        STATE[STATE_MAY_RETRY] = STATE[STATE_HOST_LOCK];
        holds_link = !try_to_pause(c);
        if (holds_link) break_step(round);
      }
      rest ^= 1u << number;
      if (!holds_link) ends ^= 1u << number;
      open += holds_link;
    }
    if (open < links) return;
  }
}

/* The simulator knows the runtime's PAUSE by the name of this function. */
void __weft_send_in_parts(unsigned kind, const uint32_t* words, size_t bytes) {
  static uint32_t ends;
  static uint8_t message_number;
  const uint32_t way = kind == NO_MESSAGE ? EVERY_WAY : STATE[WEFT_BLOCK_HOST_WAY];
  /* Other cores wait for a permit, so its return uses what was found when it was taken. */
  if (kind != WEFT_MESSAGE_GIVE_PERMIT) ends = ends_aimed_along(way);
  if (kind == NO_MESSAGE) return make_way(ends, way);
  if (!ends) return __weft_send_whole(kind, words, bytes);

  const chanend_t c = STATE[STATE_HOST_END];
  const uint8_t sequence = STATE[STATE_TEXTS_SENT];
  uint32_t prefix = WEFT_MESSAGE_PART << WEFT_MESSAGE_KIND_SHIFT |
                    message_number++ << WEFT_MESSAGE_SEQUENCE_SHIFT | weft_core_index();
  uint32_t word = kind << WEFT_MESSAGE_KIND_SHIFT | sequence << WEFT_MESSAGE_SEQUENCE_SHIFT | bytes;
  for (int left = sizeof word + bytes; left > 0; left -= WEFT_PART_BYTES) {
    chanend_out_word(c, prefix);
    chanend_out_word(c, word);
    chanend_out_word(c, *words++);
    chanend_out_end_token(c);
    make_way(ends, way);
    word = *words++;
    prefix += 1 << WEFT_MESSAGE_KIND_SHIFT;
  }
}

/* Where the other cores are, and the barrier. */
#include <weft.h>
#include <xcore/assert.h>

#include "fabric/address.h"
#include "fabric/pause.h"
#include "host/host.h"

/* A program that can name another core's channel ends can open streams to them. So this links
 * probe.S, which lets its messages pass those streams. */
extern char __weft_trap_stack_limit[];
char* const __weft_links_probes = __weft_trap_stack_limit;

static chanend_t barrier_end_of(unsigned core) {
  xassert(core < weft_core_count());
  if (core == weft_core_index()) return STATE[STATE_BARRIER_END];
  return ((const chanend_t*)STATE[WEFT_BLOCK_CORE_TABLE])[core];
}

unsigned get_local_tile_id(void) { return core_id_of(STATE[STATE_BARRIER_END]); }

unsigned weft_tile_id(unsigned core) { return core_id_of(barrier_end_of(core)); }

resource_t weft_chanend_id(unsigned core, unsigned n) {
  xassert(n <= WEFT_CHANNEL_NULL);
  return chanend_at(weft_tile_id(core), n);
}

static void signal_end(chanend_t c, chanend_t destination) {
  chanend_set_dest(c, destination);
  chanend_out_end_token(c);
}

void weft_barrier(void) {
  static unsigned texts_shown;
  const chanend_t c = STATE[STATE_BARRIER_END];
  const unsigned self = weft_core_index(), count = weft_core_count();
  if (count == 1) return;
  __weft_pause_streams();

  const unsigned texts_sent = STATE[STATE_TEXTS_SENT];
  if (texts_sent != texts_shown && STATE[WEFT_BLOCK_HOST_ANSWERS]) {
    __weft_host_request(WEFT_MESSAGE_SYNC, &c, 1);
    /* This may be a child's END. What counts is that all have come before we signal upwards. */
    chanend_check_end_token(c);
    texts_shown = texts_sent;
  }

  const chanend_t* const ends = (const chanend_t*)STATE[WEFT_BLOCK_CORE_TABLE];
  const unsigned first_child = self * WEFT_BARRIER_FAN_OUT + 1;
  const unsigned end =
      first_child + WEFT_BARRIER_FAN_OUT < count ? first_child + WEFT_BARRIER_FAN_OUT : count;
  for (unsigned child = first_child; child < end; child++) chanend_check_end_token(c);
  if (self != 0) {
    signal_end(c, ends[(self - 1) / WEFT_BARRIER_FAN_OUT]);
    chanend_check_end_token(c);
  }
  for (unsigned child = first_child; child < end; child++) signal_end(c, ends[child]);
  __weft_let_releases_pass();
}

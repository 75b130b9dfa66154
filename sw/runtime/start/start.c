/* Start-up, from the point where there is a stack. */
#include <stdlib.h>
#include <weft.h>
#include <xcore/lock.h>

#include "fabric/control.h"
#include "host/host.h"

int main(int argc, char** argv);
void __libc_init_array(void);
void __weft_prepare_thread(void);

/* Takes every resource of a type and frees all but the highest `kept`, which leaves the low numbers
 * to the program. GETR gives the lowest free one, so their identifiers are evenly spaced. */
enum { NEXT_RESOURCE = 1 << XS1_RES_ID_RESNUM_SHIFT };
__WEFT_INLINE resource_t keep_highest(resource_t (*allocate)(void), unsigned kept) {
  const resource_t first = allocate();
  resource_t last = first;
  while (allocate()) last += NEXT_RESOURCE;
  for (resource_t r = first; r + kept * NEXT_RESOURCE <= last; r += NEXT_RESOURCE) {
    __WEFT_ACT("freer", r);
  }
  return last;
}

/* A link carries nothing from this node until its HELLO has been answered with credit. */
static void greet_links(chanend_t c) {
  chanend_set_dest(c, control_port(core_id_of(c), XS1_CT_SSCTRL));
  unsigned reg = WEFT_SWITCH_XLINK;
  for (uint32_t links = STATE[WEFT_BLOCK_HELLO_LINKS]; links; links >>= 1, reg++) {
    unsigned xlink;
    if (links & 1 && __weft_read_register(c, reg, &xlink)) {
      __weft_write_register(c, reg, xlink_with(xlink, WEFT_XLINK_HELLO), true);
    }
  }
}

/* No core may send to another until that one has its channel ends, as the packet would be lost. */
static void wait_for_other_cores(void) {
  const chanend_t reply_end = STATE[STATE_BARRIER_END];
  __weft_host_request(WEFT_MESSAGE_READY, &reply_end, 1);
  chanend_check_end_token(reply_end);
}

_Noreturn void __weft_start(void) {
  uint32_t* const heap = (uint32_t*)STATE[WEFT_BLOCK_CORE_TABLE] + weft_core_count();
  *heap = STACK_GUARD;
  STATE[STATE_HEAP_TOP] = (uintptr_t)heap;

  const chanend_t barrier_end = keep_highest(chanend_alloc, WEFT_RUNTIME_CHANENDS);
  const chanend_t host_end = barrier_end - NEXT_RESOURCE;
  STATE[STATE_BARRIER_END] = barrier_end;
  STATE[STATE_HOST_END] = host_end;
  STATE[STATE_HOST_LOCK] = keep_highest(lock_alloc, 1);
  chanend_set_dest(host_end, chanend_at(WEFT_HOST_CORE_ID, WEFT_HOST_CHANNEL));
  __weft_prepare_thread();

  greet_links(barrier_end);
  if (weft_core_count() > 1 && STATE[WEFT_BLOCK_HOST_ANSWERS]) wait_for_other_cores();

  __libc_init_array();
  static char name[1], *arguments[] = {name, NULL};
  const int status = main(1, arguments);
  if (weft_core_index() == 0) exit(status);
  __weft_check_stack();
  __WEFT_ASM("freet", );
  __builtin_unreachable();
}

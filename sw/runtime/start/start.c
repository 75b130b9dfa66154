/* Start-up, from the point where there is a stack. */
#include <stdlib.h>
#include <weft.h>
#include <xcore/lock.h>

#include "fabric/control.h"
#include "host/host.h"

int main(int argc, char** argv);
void __libc_init_array(void);
void __weft_prepare_thread(void);

/* GETR gives the lowest free resource, so the identifiers that it gives are evenly spaced. */
enum { NEXT_RESOURCE = 1 << XS1_RES_ID_RESNUM_SHIFT };

/* Leaves the low numbers to the program. Returns 0 on a core that has no locks. */
static lock_t take_highest_lock(void) {
  const lock_t first = lock_alloc();
  lock_t last = first;
  while (lock_alloc()) last += NEXT_RESOURCE;
  for (lock_t lock = first; lock < last; lock += NEXT_RESOURCE) lock_free(lock);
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
  __weft_send_whole(WEFT_MESSAGE_READY, &reply_end, sizeof reply_end);
  chanend_check_end_token(reply_end);
}

/* The loader gives offsets where `argv` has pointers. */
static int call_main(char** arguments) {
  static char no_name[1], *no_arguments[] = {no_name, NULL};
  if (!STATE[WEFT_BLOCK_ARGUMENT_WORDS]) return main(1, no_arguments);
  int count = 0;
  for (; arguments[count]; count++) {
    arguments[count] = (char*)arguments + (uintptr_t)arguments[count];
  }
  return main(count, arguments);
}

_Noreturn void __weft_start(void) {
  uint32_t* const arguments = (uint32_t*)STATE[WEFT_BLOCK_CORE_TABLE] + weft_core_count();
  uint32_t* const heap = arguments + STATE[WEFT_BLOCK_ARGUMENT_WORDS];
  *heap = STACK_GUARD;
  STATE[STATE_HEAP_TOP] = (uintptr_t)heap;

  const chanend_t barrier_end = STATE[STATE_BARRIER_END];
  const chanend_t host_end = barrier_end - NEXT_RESOURCE;
  STATE[STATE_HOST_END] = host_end;
  STATE[STATE_HOST_LOCK] = take_highest_lock();
  chanend_set_dest(host_end, chanend_at(STATE[WEFT_BLOCK_HOST_CORE_ID], WEFT_HOST_CHANNEL));
  __weft_prepare_thread();

  greet_links(barrier_end);
  if (weft_core_count() > 1 && STATE[WEFT_BLOCK_HOST_ANSWERS]) wait_for_other_cores();

  __libc_init_array();
  const int status = call_main((char**)arguments);
  if (weft_core_index() == 0) {
    __weft_main_has_returned = true;
    exit(status);
  }
  __weft_leave_main(status);
}

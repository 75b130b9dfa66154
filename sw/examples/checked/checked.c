// Two cores take turns to send messages over a link that is cut and disturbed. Each arrives once.
//
//   weft cc checked.c -o checked.elf && weft run checked.elf --system faulty.toml --engine rtl
#include <stdio.h>
#include <string.h>
#include <weft/checked.h>
#include <xcore/assert.h>

#ifndef MESSAGES
#define MESSAGES 40
#endif

enum { TIMEOUT_TICKS = 5000 };

// Every message has its own length and contents.
static size_t compose(uint8_t* message, unsigned number) {
  const size_t size = number * 13 % (WEFT_CHECKED_MAX_BYTES + 1);
  for (size_t i = 0; i < size; i++) message[i] = number * 31 + i * 7;
  return size;
}

int main(void) {
  const unsigned self = weft_core_index();
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - self, 0));
  weft_checked_t channel;
  xassert(weft_checked_open(&channel, c, TIMEOUT_TICKS));
  weft_barrier();

  for (unsigned number = 0; number < MESSAGES; number++) {
    uint8_t expected[WEFT_CHECKED_MAX_BYTES], received[WEFT_CHECKED_MAX_BYTES];
    const size_t size = compose(expected, number);
    if (number / 3 % 2 == self) {
      weft_checked_send(&channel, expected, size);
    } else {
      xassert(weft_checked_receive(&channel, received, sizeof received) == size);
      xassert(memcmp(received, expected, size) == 0);
    }
  }
  weft_checked_close(&channel, 4 * TIMEOUT_TICKS);

  fprintf(stderr, "core %u: %u retries, %u damaged packets, %u link errors, %u link resets\n", self,
          channel.retries, channel.damaged_packets, channel.link_errors, channel.link_resets);
  weft_barrier();
  if (self == 0) printf("%d messages, each delivered once\n", MESSAGES);
}

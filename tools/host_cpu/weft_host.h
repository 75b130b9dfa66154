/* For a CPU that has a Weft node behind weft_host_wishbone: boots it, and talks to its threads.
 *
 * It is C99, and needs no C library and no heap. weft_host_poll() may be called from an interrupt
 * handler. The other functions are for one thread, and not for the handlers below. */
#ifndef WEFT_HOST_H
#define WEFT_HOST_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A token is a byte of data, or WEFT_HOST_CONTROL plus the value of a control token. */
#define WEFT_HOST_CONTROL 0x100u
#define WEFT_HOST_END (WEFT_HOST_CONTROL | 0x01u)
#define WEFT_HOST_PAUSE (WEFT_HOST_CONTROL | 0x02u)

/* Any of these may be null. They are called from within every function that waits or polls. */
typedef struct {
  /* A token that a thread has sent to a channel of the host, from 2 to 254. */
  void (*token)(void* context, unsigned channel, unsigned token);
  /* A character of a core's standard output or standard error. */
  void (*text)(void* context, unsigned core, char character);
  /* A core has called exit(), or its main() has returned. */
  void (*exit)(void* context, unsigned core, int status);
  /* A thread has taken a trap for which it has no handler. `type` is its ET. */
  void (*trap)(void* context, unsigned core, unsigned type, uint32_t pc);
  void* context;
} weft_host_handlers;

enum { WEFT_HOST_MESSAGE_BYTES = 28, WEFT_HOST_MOST_REPLIES = 32 };

/* Its members are the library's own. */
typedef struct {
  volatile uint32_t* registers;
  weft_host_handlers handlers;
  uint32_t interrupts;
  volatile int is_busy;
  int is_sending;

  unsigned position; /* in the packet that is coming in */
  unsigned channel;
  uint8_t message[WEFT_HOST_MESSAGE_BYTES];
  unsigned boot_replies;
  unsigned cores_to_wait_for;

  unsigned reply_count;
  struct {
    uint32_t chanend;
    uint8_t kind;
  } replies[WEFT_HOST_MOST_REPLIES];
} weft_host;

typedef enum {
  WEFT_HOST_OK,
  WEFT_HOST_NO_DEVICE, /* something else is at that address */
  WEFT_HOST_BAD_IMAGE, /* another version of `weft boot-image` wrote it */
  WEFT_HOST_NO_ANSWER  /* the image is damaged, or is for another system */
} weft_host_result;

weft_host_result weft_host_init(weft_host* host, volatile void* registers,
                                const weft_host_handlers* handlers);

/* Resets the node, and loads and starts every core. `image` is from `weft boot-image`. */
weft_host_result weft_host_boot(weft_host* host, const uint8_t* image);

/* Whether the slave interrupts while a token is waiting for weft_host_poll(). */
void weft_host_set_interrupt(weft_host* host, int is_on);

/* Passes what has arrived to the handlers, and answers what the cores' runtime asks. */
void weft_host_poll(weft_host* host);

/* Sends one packet, closed by END, to the channel end with that resource identifier. It waits while
 * the thread is not taking the bytes. */
void weft_host_send(weft_host* host, uint32_t chanend, const void* data, size_t size);

/* The same in steps, for a stream or for control tokens: open a route, and put tokens until one of
 * them is WEFT_HOST_END or WEFT_HOST_PAUSE. */
void weft_host_open(weft_host* host, uint32_t chanend);
void weft_host_put(weft_host* host, unsigned token);

/* How many tokens can be put without waiting. Opening a route takes three. */
unsigned weft_host_room(const weft_host* host);

#ifdef __cplusplus
}
#endif

#endif

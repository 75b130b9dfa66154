#include "weft_host.h"

#include "weft_protocol.h"

/* Define these when compiling this file, if the registers cannot be reached through a pointer. */
#ifndef WEFT_HOST_READ
#define WEFT_HOST_READ(host, word) ((host)->registers[word])
#define WEFT_HOST_WRITE(host, word, value) ((host)->registers[word] = (value))
#endif

/* The slave's registers, as in weft_host_pkg.sv. */
enum { REGISTER_STATUS, REGISTER_CONTROL, REGISTER_SEND, REGISTER_RECEIVE };
enum { STATUS_ROOM_SHIFT = 8, STATUS_SIGNATURE_SHIFT = 24, SIGNATURE = 0x57 };
enum { CONTROL_RESET = 1, CONTROL_INTERRUPT_ON_TOKEN = 2 };

/* An image is its version, the number of cores that will send READY, and then steps. A step from 1
 * to 127 is followed by that many data tokens to send. */
enum { IMAGE_VERSION = 1, STEP_DONE = 0, STEP_CONTROL_TOKEN = 0x80, STEP_AWAIT_REPLY = 0x81 };

enum {
  HEADER_TOKENS = 3,
  BOOT_CHANNEL = 1,
  LAST_TOKEN = 0x1FF,
  END_OF_PACKET = WEFT_HOST_CONTROL | 0x90,
  END_OF_DATA = WEFT_HOST_CONTROL | 0x91,
  TARGETS_ENOSYS = 88
};

/* Each read of a register takes two of the node's cycles or more, so this is ample for any step. */
#define PATIENCE 100000ul

static int is_closer(unsigned token) {
  return token == WEFT_HOST_END || token == WEFT_HOST_PAUSE || token == END_OF_PACKET ||
         token == END_OF_DATA;
}

static uint32_t message_word(const weft_host* host, unsigned index) {
  uint32_t word = 0;
  for (unsigned byte = 0; byte < 4; ++byte) word = word << 8 | host->message[4 * index + byte];
  return word;
}

static unsigned message_core(const weft_host* host) { return message_word(host, 0) & 0xFFFF; }

static void end_message(weft_host* host) {
  const weft_host_handlers* handlers = &host->handlers;
  const uint8_t kind = host->message[0];
  if (kind == WEFT_MESSAGE_EXIT || kind == WEFT_MESSAGE_RETURN) {
    /* Another core's `main` that succeeds does not end the program. */
    const int is_quiet =
        kind == WEFT_MESSAGE_RETURN && message_core(host) != 0 && message_word(host, 1) == 0;
    if (handlers->exit && !is_quiet) {
      handlers->exit(handlers->context, message_core(host), (int32_t)message_word(host, 1));
    }
  } else if (kind == WEFT_MESSAGE_TRAP) {
    if (handlers->trap) {
      handlers->trap(handlers->context, message_core(host), message_word(host, 2),
                     message_word(host, 4));
    }
  } else if (kind == WEFT_MESSAGE_READY || kind == WEFT_MESSAGE_SYNC || kind == WEFT_MESSAGE_READ ||
             kind == WEFT_MESSAGE_FILE) {
    /* A thread that has asked waits, so there is a place for every thread of a node. */
    if (host->reply_count == WEFT_HOST_MOST_REPLIES) return;
    host->replies[host->reply_count].chanend = message_word(host, 1);
    host->replies[host->reply_count++].kind = kind;
    if (kind == WEFT_MESSAGE_READY && host->cores_to_wait_for > 0) --host->cores_to_wait_for;
  }
}

static void take_message_byte(weft_host* host, unsigned index, uint8_t byte) {
  if (index < WEFT_HOST_MESSAGE_BYTES) host->message[index] = byte;
  const unsigned kind = host->message[0] & ~WEFT_MESSAGE_MORE;
  const int is_text = kind == WEFT_MESSAGE_STDOUT || kind == WEFT_MESSAGE_STDERR;
  if (index >= 4 && is_text && host->handlers.text) {
    host->handlers.text(host->handlers.context, message_core(host), (char)byte);
  }
}

static void take_token(weft_host* host, unsigned token) {
  const unsigned position = host->position;
  host->position = is_closer(token) ? 0 : position + (position < LAST_TOKEN);
  if (position < HEADER_TOKENS) {
    host->channel = token;
  } else if (host->channel == BOOT_CHANNEL) {
    host->boot_replies += token == WEFT_HOST_END;
  } else if (host->channel != WEFT_HOST_CHANNEL) {
    if (host->handlers.token && token != WEFT_HOST_PAUSE) {
      host->handlers.token(host->handlers.context, host->channel, token);
    }
  } else if (token == WEFT_HOST_END) {
    end_message(host);
  } else if (token < WEFT_HOST_CONTROL) {
    take_message_byte(host, position - HEADER_TOKENS, (uint8_t)token);
  }
}

/* It takes only the tokens that are there now, so a thread that streams cannot keep the CPU here.
 */
static void receive(weft_host* host) {
  for (unsigned count = WEFT_HOST_READ(host, REGISTER_STATUS) & 0xFF; count > 0; --count) {
    take_token(host, WEFT_HOST_READ(host, REGISTER_RECEIVE) & LAST_TOKEN);
  }
}

/* The node may need its own tokens taken before it takes more. */
static void put(weft_host* host, unsigned token) {
  while (weft_host_room(host) == 0) receive(host);
  WEFT_HOST_WRITE(host, REGISTER_SEND, token);
  host->is_sending = !is_closer(token);
}

static void put_bytes(weft_host* host, uint32_t word, unsigned count) {
  for (unsigned byte = 0; byte < count; ++byte) put(host, word >> (24 - 8 * byte) & 0xFF);
}

/* There is no standard input, and there are no files. */
static void send_replies(weft_host* host) {
  while (host->reply_count > 0 && host->cores_to_wait_for == 0 && !host->is_sending) {
    const uint32_t chanend = host->replies[--host->reply_count].chanend;
    const uint8_t kind = host->replies[host->reply_count].kind;
    put_bytes(host, chanend, HEADER_TOKENS);
    if (kind == WEFT_MESSAGE_FILE) put_bytes(host, (uint32_t)-TARGETS_ENOSYS, 4);
    put(host, WEFT_HOST_END);
  }
}

/* Between these two the library polls for itself, and an interrupt handler's poll does nothing. */
static void enter(weft_host* host) {
  if (host->interrupts) WEFT_HOST_WRITE(host, REGISTER_CONTROL, 0);
  host->is_busy = 1;
}

static void leave(weft_host* host) {
  send_replies(host);
  host->is_busy = 0;
  if (host->interrupts) WEFT_HOST_WRITE(host, REGISTER_CONTROL, host->interrupts);
}

static void forget_packets(weft_host* host) {
  host->is_sending = 0;
  host->position = host->boot_replies = host->cores_to_wait_for = host->reply_count = 0;
}

weft_host_result weft_host_init(weft_host* host, volatile void* registers,
                                const weft_host_handlers* handlers) {
  host->registers = (volatile uint32_t*)registers;
  host->handlers.token = handlers->token;
  host->handlers.text = handlers->text;
  host->handlers.exit = handlers->exit;
  host->handlers.trap = handlers->trap;
  host->handlers.context = handlers->context;
  host->interrupts = 0;
  host->is_busy = 0;
  forget_packets(host);
  const uint32_t signature = WEFT_HOST_READ(host, REGISTER_STATUS) >> STATUS_SIGNATURE_SHIFT;
  return signature == SIGNATURE ? WEFT_HOST_OK : WEFT_HOST_NO_DEVICE;
}

/* A node that gets a wrong image stays silent, and may stop taking tokens. Both return 0 then. */
static int put_in_time(weft_host* host, unsigned token) {
  for (unsigned long tries = 0; weft_host_room(host) == 0; ++tries) {
    if (tries == PATIENCE) return 0;
    receive(host);
  }
  put(host, token);
  return 1;
}

static int await_reply(weft_host* host) {
  for (unsigned long tries = 0; host->boot_replies == 0; ++tries) {
    if (tries == PATIENCE) return 0;
    receive(host);
  }
  --host->boot_replies;
  return 1;
}

static int follow_steps(weft_host* host, const uint8_t* next) {
  int is_well = 1;
  for (unsigned step; is_well && (step = *next++) != STEP_DONE;) {
    if (step == STEP_AWAIT_REPLY) {
      is_well = await_reply(host);
    } else if (step == STEP_CONTROL_TOKEN) {
      is_well = put_in_time(host, WEFT_HOST_CONTROL | *next++);
    } else {
      while (is_well && step-- > 0) is_well = put_in_time(host, *next++);
    }
  }
  return is_well;
}

weft_host_result weft_host_boot(weft_host* host, const uint8_t* image) {
  if (image[0] != IMAGE_VERSION) return WEFT_HOST_BAD_IMAGE;
  enter(host);
  WEFT_HOST_WRITE(host, REGISTER_CONTROL, CONTROL_RESET);
  WEFT_HOST_WRITE(host, REGISTER_CONTROL, 0);
  forget_packets(host);
  host->cores_to_wait_for = image[1];
  const int is_booted = follow_steps(host, image + 2);
  leave(host);
  return is_booted ? WEFT_HOST_OK : WEFT_HOST_NO_ANSWER;
}

void weft_host_set_interrupt(weft_host* host, int is_on) {
  host->interrupts = is_on ? CONTROL_INTERRUPT_ON_TOKEN : 0;
  WEFT_HOST_WRITE(host, REGISTER_CONTROL, host->interrupts);
}

void weft_host_poll(weft_host* host) {
  if (host->is_busy) return;
  enter(host);
  receive(host);
  leave(host);
}

void weft_host_send(weft_host* host, uint32_t chanend, const void* data, size_t size) {
  enter(host);
  put_bytes(host, chanend, HEADER_TOKENS);
  for (size_t index = 0; index < size; ++index) put(host, ((const uint8_t*)data)[index]);
  put(host, WEFT_HOST_END);
  leave(host);
}

void weft_host_open(weft_host* host, uint32_t chanend) {
  enter(host);
  put_bytes(host, chanend, HEADER_TOKENS);
  leave(host);
}

void weft_host_put(weft_host* host, unsigned token) {
  enter(host);
  put(host, token);
  leave(host);
}

unsigned weft_host_room(const weft_host* host) {
  return WEFT_HOST_READ(host, REGISTER_STATUS) >> STATUS_ROOM_SHIFT & 0xFF;
}

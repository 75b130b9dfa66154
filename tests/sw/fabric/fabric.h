// Packets written as text, for tests of the fabric. A word is the name of a control token, R for
// the return address of the channel end in use, or data tokens in hex. In an expected packet, ".."
// is any data token.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <timer.h>
#include <weft.h>
#include <xcore/chanend.h>
#include <xcore/select.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))
#define EXPECT(c, text) (transfer(c, text, 0) ? (void)0 : fail(__LINE__, text))
#define ASK(c, request, reply) (say(c, request), EXPECT(c, reply))

#define BIT(name) (1u << WEFT_##name)
#define NAMED(name) {#name, WEFT_CT_##name}

static inline void fail(int line, const char* what) {
  printf("core %u, line %d: %s\n", weft_core_index(), line, what);
  exit(1);
}

static inline unsigned control_value(const char* word, size_t length) {
  static const struct {
    const char* name;
    unsigned char value;
  } names[] = {NAMED(END),    NAMED(ACK),    NAMED(NACK),   NAMED(READC),  NAMED(WRITEC),
               NAMED(PAUSE),  NAMED(EOP),    NAMED(EOD),    NAMED(READID), NAMED(WRITEID),
               NAMED(READTY), NAMED(START),  NAMED(STOP),   NAMED(READN),  NAMED(READ1),
               NAMED(READ2),  NAMED(READ4),  NAMED(READ8),  NAMED(WRITEN), NAMED(WRITE1),
               NAMED(WRITE2), NAMED(WRITE4), NAMED(WRITE8), NAMED(CALL),   NAMED(QSTATUS)};
  for (unsigned i = 0; i < sizeof names / sizeof names[0]; i++) {
    if (!strncmp(names[i].name, word, length) && !names[i].name[length]) return names[i].value;
  }
  abort();
}

static inline unsigned hex_digit(char digit) {
  return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

// Sends the tokens, or else takes them and returns whether they came.
static inline int transfer(chanend_t c, const char* text, int sending) {
  while (*(text += strspn(text, " "))) {
    const size_t length = *text >= 'A' && *text <= 'Z' ? strcspn(text, " ") : 2;
    if (length == 1) {
      for (int shift = 24; shift > 0; shift -= 8) chanend_out_byte(c, c >> shift);
    } else if (length > 2) {
      const unsigned value = control_value(text, length);
      if (sending) {
        chanend_out_control_token(c, value);
      } else if (!chanend_test_control_token_next_byte(c) || chanend_in_control_token(c) != value) {
        return 0;
      }
    } else {
      const unsigned value = hex_digit(text[0]) << 4 | hex_digit(text[1]);
      if (sending) {
        chanend_out_byte(c, value);
      } else if (chanend_test_control_token_next_byte(c) ||
                 (chanend_in_byte(c) != value && *text != '.')) {
        return 0;
      }
    }
    text += length;
  }
  return 1;
}

static inline void say(chanend_t c, const char* text) { transfer(c, text, 1); }

static inline chanend_t open_to(resource_t destination) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, destination);
  return c;
}

static inline resource_t control_port(unsigned core, unsigned token) {
  return weft_tile_id(core) << 16 | token << 8 | WEFT_TYPE_CONFIG;
}

static inline unsigned read_register(unsigned core, unsigned number) {
  unsigned value = 0;
  CHECK(read_sswitch_reg(weft_tile_id(core), number, &value));
  return value;
}

static inline void write_register(unsigned core, unsigned number, unsigned value) {
  CHECK(write_sswitch_reg(weft_tile_id(core), number, value));
}

// Long enough for any packet of these tests to arrive.
static inline void settle(void) { delay_ticks(1500); }

static inline int is_empty(chanend_t c) {
  SELECT_RES(CASE_THEN(c, ready), DEFAULT_THEN(empty)) {
  ready:
    return 0;
  empty:
    return 1;
  }
}

static inline unsigned next_random(unsigned* state) {
  *state = *state * 1664525 + 1013904223;
  return *state >> 8;
}

// The patent's names for instructions and modes, and the tokens that close a route.
// run: --system wired.toml
// status: 0
#include "expect.h"

#define ON(resource, text) __WEFT_ASM(text, "r"(resource))
#define SEND(end, token) \
  __asm__ __volatile__("ldc r11, " #token "; outct res[%0], r11" : : "r"(end) : "r11")

static void channels(void) {
  chanend_t from, to = chanend_alloc(), other = chanend_alloc();
  __asm__ __volatile__("GETR %0, CHAN; OUTHDR %0, %1" : "=&r"(from) : "r"(to));
  chanend_set_dest(other, to);

  uint32_t sent = 0x12345678, received = 0xAB;
  __asm__ __volatile__("OUTTSHL %1, %0; OUTTSHL %1, %0" : "+r"(sent) : "r"(from));
  EXPECT(sent, 0x56780000);
  // One token is enough for an event, and TESTWCT gives a place.
  arm(to);
  EXPECT(poll_event(), to);
  ON(from, "OUTEOM %0");
  EXPECT(chanend_test_control_token_next_word(to), 3);
  __asm__ __volatile__("INTSHL %1, %0; INTTSHL %1, %0; CHKEOM %1"
                       : "+r"(received)
                       : "r"(to)
                       : "r11");
  EXPECT(received, 0xAB1234);

  // Each closer lets another sender in. PAUSE alone is not delivered.
  SEND(from, EOP);
  SEND(other, EOD);
  SEND(from, READ);
  ON(from, "OUTPAUSE %0");
  SEND(other, WRITE);
  ON(other, "outct res[%0], ACK; outct res[%0], NACK; outct res[%0], EOM");
  static const uint8_t tokens[] = {0x90, 0x91, 0x13, 0x18, 0x03, 0x04, 0x01};
  for (unsigned i = 0; i < sizeof tokens; ++i) EXPECT(__WEFT_GET("inct", to), tokens[i]);
  ON(to, "FREE %0");
}

static void ports(void) {
  // The resistors on port 4C give 0101.
  port_enable(XS1_PORT_4C);
  ON(XS1_PORT_4C, "setc res[%0], OUT; setc res[%0], PULLDOWN");
  port_out(XS1_PORT_4C, 0x3);
  spin(10);
  EXPECT(port_in(XS1_PORT_4C), 0x1);
  ON(XS1_PORT_4C, "setc res[%0], PULLUP");
  spin(10);
  EXPECT(port_in(XS1_PORT_4C), 0x7);

  ON(XS1_PORT_4C, "setc res[%0], IN");
  spin(10);
  __asm__ __volatile__("SETV %0, %1; eeu res[%0]" : : "r"(XS1_PORT_4C), "r"(polled_event) : "r11");
  port_set_trigger_value(XS1_PORT_4C, 6);
  ON(XS1_PORT_4C, "setc res[%0], GR");
  EXPECT(poll_event(), 0);
  ON(XS1_PORT_4C, "setc res[%0], LS");
  EXPECT(wait_event(), XS1_PORT_4C);
  port_disable(XS1_PORT_4C);
}

static void status_and_privilege(void) {
  __WEFT_ASM("TSE IE; TSE EE", );
  EXPECT(__WEFT_STATUS(3), 3);
  __WEFT_ASM("TSD EE", );
  EXPECT(__WEFT_STATUS(3), 2);
  __WEFT_ASM("TSD IE", );

  // Only a trap's handler could turn the check off again, so this comes last.
  const chanend_t end = chanend_alloc();
  chanend_set_dest(end, end);
  catch_traps();
  __weft_set_mode(WEFT_CTRL_PRIV_CHECK, 1);
  EXPECT_TRAP(chanend_out_control_token(end, 0xC0), WEFT_ET_LINK_ERROR, end);
  EXPECT_TRAP(__WEFT_ASM("setsr 0x10", ), WEFT_ET_ILLEGAL_INSTRUCTION, 0);
}

int main(void) {
  channels();
  ports();
  status_and_privilege();
  return failures;
}

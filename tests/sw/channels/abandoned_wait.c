// A sender whose turn for a claim has come takes an event instead. Those behind it still get
// theirs, whichever cycle the event comes in. cc: -O2
// stdout: ok
#include "channels.h"

static unsigned sink, alarm;
static volatile unsigned finished;

static void quitter(void* end) {
  __asm__ volatile(
      "ldap r11, 1f\n setv res[%1], r11\n eeu res[%1]\n setsr 1\n outct res[%0], 2\n waiteu\n1: "
      "clre"
      :
      : "r"(end), "r"(alarm)
      : "r11");
  expect_end(alarm);
  finished = 1;
}

static void patient(void* end) { outct((unsigned)end, WEFT_CT_EOP); }

static void ring(void* turns) {
  weft_become_burst();
  spin((unsigned)turns);
  send_end(alarm);
}

int main(void) {
  sink = getr(), alarm = getr();
  setd(alarm, alarm);
  const unsigned holder = getr_to(sink), first = getr_to(sink), second = getr_to(sink);
  for (unsigned turns = 0; turns < 32; ++turns) {
    finished = 0;
    outt(holder, 0);
    start(0, quitter, first);
    start(1, patient, second);
    spin(60);
    start(2, ring, turns);
    spin(20);
    send_end(holder);
    in_token(sink), expect_end(sink), chkct(sink, WEFT_CT_EOP);
    while (!finished) continue;
    spin(30);
  }
  printstrln("ok");
}

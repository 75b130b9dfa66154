// An end becomes ready for output just as the last thread pauses. The node must not sleep first.
// cc: -Os
// stdout: ok
#include "channels.h"

static unsigned sink, gate;

static void take_and_pause(void* delay) {
  spin((unsigned)delay);
  __asm__ volatile("in r11, res[%0]\n in r11, res[%1]" : : "r"(sink), "r"(gate) : "r11");
}

int main(void) {
  sink = getr();
  gate = getr();
  setd(gate, gate);
  /* With many ends to look at, readiness takes longest to follow. */
  unsigned sender = 0;
  for (unsigned end; (end = getr_to(sink)) != 0 && end != own_channel(29); sender = end) {
    setc(end, WEFT_SETC_COND_OUTRDY);
  }
  out(sender, 0);
  for (unsigned delay = 60; delay < 72; ++delay) {
    out(sender, 1);
    start(delay % 2, take_and_pause, delay);
    __asm__ volatile("ldap r11, 1f\n setv res[%0], r11\n eeu res[%0]\n waiteu\n1: clre"
                     :
                     : "r"(sender)
                     : "r11");
    out(gate, 0);
  }
  printstrln("ok");
}

// Port 1A toggles every 301 ticks. Its thread keeps asking the port things, so that instructions
// meet the clock's edges in every way, and four other threads keep the pipeline busy.
#include <weft.h>
#include <xcore/parallel.h>
#include <xcore/port.h>

static volatile int done;

static void toggle(void* unused) {
  (void)unused;
  port_enable(XS1_PORT_1A);
  for (unsigned edge = 1; edge <= 60; ++edge) {
    port_out_at_time(XS1_PORT_1A, 301 * edge, edge);
    while (port_peek(XS1_PORT_1A) != edge % 2) port_get_trigger_time(XS1_PORT_1A);
  }
  done = 1;
}

static void churn(void* is_burst) {
  if (is_burst) weft_become_burst();
  for (volatile unsigned n = 1; !done;) n = n * 69069 % 1000003;
}

int main(void) {
  weft_become_timed();
  PAR_FUNCS(PFUNC(toggle, 0), PFUNC(churn, 0), PFUNC(churn, 0), PFUNC(churn, 1), PFUNC(churn, 1));
  return 0;
}

// A timed thread sleeps until 1B rises, and answers on 1C. The system file wires 1A to 1B.
#include <weft.h>
#include <xcore/port.h>
#include <xcore/select.h>

int main(void) {
  const port_t stimulus = XS1_PORT_1A;
  const port_t request = XS1_PORT_1B;
  const port_t answer = XS1_PORT_1C;
  weft_become_timed();
  port_enable(stimulus);
  port_enable(request);
  port_enable(answer);
  port_out(answer, 0);
  port_out(stimulus, 0);
  port_sync(stimulus);
  port_out_at_time(stimulus, port_get_trigger_time(stimulus) + 100, 1);

  port_set_trigger_in_equal(request, 1);
  SELECT_RES(CASE_THEN(request, on_request)) {
  on_request:
    port_out(answer, 1);
    break;
  }
  port_sync(answer);
}

// A lone thread that waits for each rise of port 1A.
#include <weft.h>
#include <xcore/port.h>

enum { burst, timed, paced };

int main(void) {
  if (CLASS != burst) weft_become_timed();
  if (CLASS == paced && !weft_set_pace(2)) return 1;
  port_enable(XS1_PORT_1A);
  weft_port_set_condition(XS1_PORT_1A, WEFT_SETC_COND_TRANSITION, 1);
  for (unsigned i = 0; i < EDGES; ++i) {
    __asm__ __volatile__(
        "ldap r11, 1f; setv res[%0], r11; eeu res[%0]; waiteu\n"
        "1: in r11, res[%0]"
        :
        : "r"(XS1_PORT_1A)
        : "r11");
  }
  return 0;
}

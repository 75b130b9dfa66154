// Puts the square of port 8A on port 16A whenever 1A changes, and then makes 1B follow 1A.
#include <xcore/port.h>

int main(void) {
  const port_t request = XS1_PORT_1A, done = XS1_PORT_1B;
  const port_t number = XS1_PORT_8A, square = XS1_PORT_16A;
  port_enable(request);
  port_enable(done);
  port_enable(number);
  port_enable(square);
  port_out(done, 0);
  for (unsigned level = 0;;) {
    level = port_in_when_pinsneq(request, PORT_UNBUFFERED, level);
    const unsigned value = port_in(number);
    port_out(square, value * value);
    port_out(done, level);
  }
}

// The checker predicts every output pin, and so stops at a wrong one.
// run: --plant pin@1500
// engines: check
// status: 123
// stderr: output of port 1A
#include <xcore/port.h>
#include <xs1.h>

int main(void) {
  port_enable(XS1_PORT_1A);
  for (int i = 0; i < 500; i++) port_out(XS1_PORT_1A, i);
}

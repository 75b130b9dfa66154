// The checker predicts every clock edge, and so stops at a wrong one.
// run: --plant edge@1500
// engines: check
// status: 123
// stderr: edge of clock block 0: RTL none, model rising
#include <xcore/port.h>
#include <xs1.h>

int main(void) {
  port_enable(XS1_PORT_1A);
  for (int i = 0; i < 500; i++) port_out(XS1_PORT_1A, i);
}

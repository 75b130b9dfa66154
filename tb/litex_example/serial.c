// Runs on Weft. One thread sends the CPU's bytes on a serial line, and another passes what it
// receives to the CPU.
#include <print.h>
#include <weft.h>
#include <weft/uart.h>
#include <xcore/chanend.h>
#include <xcore/parallel.h>

#include "serial.h"

static resource_t host_channel(unsigned number) {
  return WEFT_HOST_CORE_ID << 16 | number << 8 | XS1_RES_TYPE_CHANEND;
}

DECLARE_JOB(transmit, (const uart_t*));
void transmit(const uart_t* line) {
  // The CPU may send only to a channel end that has been allocated, so it is told which.
  const chanend_t cpu = chanend_alloc();
  chanend_set_dest(cpu, host_channel(GREETING_CHANNEL));
  chanend_out_word(cpu, cpu);
  chanend_out_end_token(cpu);
  for (;;) {
    while (!chanend_test_control_token_next_byte(cpu)) {
      const char byte = chanend_in_byte(cpu);
      uart_write(line, &byte, 1);
    }
    chanend_check_end_token(cpu);
  }
}

DECLARE_JOB(receive, (const uart_t*));
void receive(const uart_t* line) {
  const chanend_t cpu = chanend_alloc();
  chanend_set_dest(cpu, host_channel(RECEIVED_CHANNEL));
  for (;;) {
    chanend_out_byte(cpu, uart_read(line));
    chanend_out_end_token(cpu);
  }
}

int main(void) {
  uart_t tx, rx;
  uart_open_tx(&tx, XS1_PORT_1B, BAUD);
  uart_open_rx(&rx, XS1_PORT_1C, BAUD);
  printstr("Weft is running\n");
  weft_become_timed();
  PAR_JOBS(PJOB(transmit, (&tx)), PJOB(receive, (&rx)));
}

// Reads a line from a serial port, and sends it back in capitals.
#include <ctype.h>
#include <stdio.h>
#include <weft.h>
#include <weft/uart.h>

enum { BAUD = 230400 };

int main(void) {
  weft_become_timed();
  uart_t tx, rx;
  uart_open_tx(&tx, XS1_PORT_1A, BAUD);
  uart_open_rx(&rx, XS1_PORT_1B, BAUD);

  char line[80];
  size_t size = 0;
  for (int byte = 0; byte != '\n' && size < sizeof line;) {
    byte = uart_read(&rx);
    if (byte < 0) return 1;
    line[size++] = byte;
  }
  for (size_t i = 0; i < size; ++i) line[i] = toupper(line[i]);
  uart_write(&tx, line, size);
  fwrite(line, 1, size, stdout);
  return 0;
}

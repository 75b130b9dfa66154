#include <timer.h>
#include <weft.h>
#include <weft/keypad.h>

enum { SIDE = 4, ALL = 0xF, SETTLE_US = 2 };

void keypad_open(keypad_t* keypad, port_t rows, port_t columns, unsigned debounce_us) {
  *keypad = (keypad_t){rows, columns, debounce_us, 0};
  port_enable(columns);
  port_enable(rows);
  /* Rows only pull low, so that two keys cannot short them. */
  weft_set_control(rows, WEFT_SETC_DRIVE_PULL_UP);
}

uint16_t keypad_scan(const keypad_t* keypad) {
  uint16_t keys = 0;
  for (unsigned row = 0; row < SIDE; ++row) {
    port_out(keypad->rows, ~(1u << row));
    delay_microseconds(SETTLE_US);
    keys |= (port_peek(keypad->columns) ^ ALL) << SIDE * row;
  }
  return keys;
}

unsigned keypad_read(keypad_t* keypad) {
  for (;;) {
    if (keypad->down == 0) {
      port_out(keypad->rows, 0);
      port_in_when_pinsneq(keypad->columns, PORT_UNBUFFERED, ALL);
    }
    /* A key changes only when two scans agree. */
    const uint16_t before = keypad_scan(keypad);
    delay_microseconds(keypad->debounce_us);
    const uint16_t after = keypad_scan(keypad);
    keypad->down &= before | after;
    const unsigned pressed = before & after & ~keypad->down;
    if (pressed) {
      const unsigned key = __builtin_ctz(pressed);
      keypad->down |= 1 << key;
      return key;
    }
  }
}

/* A matrix of 4 by 4 switches on two 4-bit ports. The columns need pull-up resistors. Key number
 * 4 * row + column joins those pins. */
#pragma once

#include <xcore/port.h>

typedef struct {
  port_t rows, columns;
  unsigned debounce_us;
  uint16_t down; /* the keys that have been reported and are still held */
} keypad_t;

__WEFT_EXTERN void keypad_open(keypad_t* keypad, port_t rows, port_t columns, unsigned debounce_us);

/* A bit for each key that is closed now. */
__WEFT_EXTERN uint16_t keypad_scan(const keypad_t* keypad);

/* Returns the number of the next key to be pressed. It sleeps while no key is held. */
__WEFT_EXTERN unsigned keypad_read(keypad_t* keypad);

// Prints the keys that are pressed, up to #.
#include <stdio.h>
#include <weft/keypad.h>

int main(void) {
  keypad_t keypad;
  keypad_open(&keypad, XS1_PORT_4A, XS1_PORT_4B, 30);
  for (char key = 0; key != '#';) {
    key = "123A456B789C*0#D"[keypad_read(&keypad)];
    putchar(key);
  }
  putchar('\n');
  return 0;
}

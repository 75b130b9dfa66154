// Prints what is typed on a USB keyboard, up to the end of the line.
#include <stdio.h>
#include <weft/usb_keyboard.h>

int main(void) {
  usb_keyboard_t* const keyboard = usb_keyboard_open(XS1_PORT_4A);
  usb_key_t key;
  do {
    const usb_status_t status = usb_keyboard_read(keyboard, &key);
    if (status != USB_OK) {
      printf("the keyboard failed with status %d\n", status);
      return 1;
    }
    if (key.character) putchar(key.character);
  } while (key.character != '\n');
  printf("typed on keyboard %08lx\n", (unsigned long)usb_keyboard_id(keyboard));
  return 0;
}

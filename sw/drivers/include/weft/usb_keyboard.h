/* A low-speed USB keyboard, on a port as <weft/usb.h> describes. A thread at pace 2 waits for it to
 * be plugged in, sets it up, and then asks it for keys every millisecond. */
#pragma once

#include <weft/usb.h>

typedef struct usb_keyboard usb_keyboard_t;

/* The bits of `modifiers`, for the left key and the right one. */
enum { USB_KEY_CONTROL = 0x11, USB_KEY_SHIFT = 0x22, USB_KEY_ALT = 0x44, USB_KEY_GUI = 0x88 };

typedef struct {
  uint8_t code; /* from the keyboard page of the HID usage tables */
  uint8_t modifiers;
  char character; /* by the US layout, with Shift, Control and Caps Lock; or 0 */
} usb_key_t;

/* Traps if it cannot have what it needs, and the report says what that is. */
__WEFT_EXTERN usb_keyboard_t* usb_keyboard_open(port_t port);

/* Waits until a key is pressed, and returns USB_OK. Up to 255 are kept until they are read, and a
 * key that is held does not repeat. Any other status says what went wrong at that point. The driver
 * then starts again by itself, or after USB_UNSUPPORTED when the device has been unplugged.
 * USB_OVERRUN means that keys were lost: too many were waiting, or were down at once. */
__WEFT_EXTERN usb_status_t usb_keyboard_read(usb_keyboard_t* keyboard, usb_key_t* key);

/* Whether usb_keyboard_read() would return at once. */
__WEFT_EXTERN int usb_keyboard_has_key(const usb_keyboard_t* keyboard);

/* The vendor's number times 65,536 plus the product's, of the last keyboard to be set up; or 0. */
__WEFT_EXTERN uint32_t usb_keyboard_id(const usb_keyboard_t* keyboard);

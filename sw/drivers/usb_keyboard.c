/* The boot protocol of the HID class, whose reports have one form on every keyboard. */
#include <string.h>
#include <weft/usb_keyboard.h>

#include "usb_wire.h"
#include "worker.h"

enum { FROM_DEVICE = 0x80, TO_INTERFACE_CLASS = 0x21 };
enum { GET_DESCRIPTOR = 6, SET_CONFIGURATION = 9, SET_IDLE = 10, SET_PROTOCOL = 11 };
enum { DEVICE = 1, CONFIGURATION = 2, INTERFACE = 4, ENDPOINT = 5 };
enum { DEVICE_BYTES = 18, MOST_CONFIGURATION_BYTES = 255 };

enum { FIRST_KEY_IN_REPORT = 2, TOO_MANY_KEYS = 1, KEY_A = 4, KEY_Z = 29, CAPS_LOCK = 57 };

struct usb_keyboard {
  port_t port;
  volatile uint32_t id;
  bool has_caps_lock;
  queue_t events; /* each is a status, a key's modifiers and its code, a byte for each */
};

typedef struct {
  uint8_t interface, endpoint;
} place_t;

static void report(usb_keyboard_t* keyboard, usb_status_t status, uint8_t modifiers, uint8_t code) {
  queue_put(&keyboard->events, status << 16 | modifiers << 8 | code);
}

/* Looks through a configuration for a boot keyboard, and its interrupt endpoint. */
static bool find_keyboard(const uint8_t* bytes, size_t size, place_t* place) {
  static const uint8_t kBootKeyboard[] = {3, 1, 1}; /* its class, subclass and protocol */
  enum { INTERFACE_BYTES = 9, ENDPOINT_BYTES = 7, INTERRUPT = 3 };
  bool is_keyboard = false;
  for (size_t length; size >= 2; bytes += length, size -= length) {
    length = bytes[0];
    if (length < 2 || length > size) break;
    if (bytes[1] == INTERFACE && length >= INTERFACE_BYTES) {
      is_keyboard = bytes[3] == 0 && memcmp(&bytes[5], kBootKeyboard, sizeof kBootKeyboard) == 0;
      place->interface = bytes[2];
    } else if (is_keyboard && bytes[1] == ENDPOINT && length >= ENDPOINT_BYTES &&
               (bytes[2] & FROM_DEVICE) && bytes[3] % 4 == INTERRUPT) {
      place->endpoint = bytes[2];
      return true;
    }
  }
  return false;
}

static usb_status_t describe(usb_t* usb, unsigned kind, uint8_t* bytes, size_t most, size_t* size) {
  const usb_request_t request = {FROM_DEVICE, GET_DESCRIPTOR, kind << 8, 0, most};
  return usb_control(usb, &request, bytes, size);
}

static usb_status_t command(usb_t* usb, uint8_t type, uint8_t code, uint8_t value, uint8_t index) {
  return usb_control(usb, &(usb_request_t){type, code, value, index, 0}, NULL, NULL);
}

static usb_status_t set_up(usb_keyboard_t* keyboard, usb_t* usb, place_t* place) {
  uint8_t bytes[MOST_CONFIGURATION_BYTES];
  size_t size;
  usb_status_t status = usb_attach(usb);
  if (status == USB_OK) status = describe(usb, DEVICE, bytes, DEVICE_BYTES, &size);
  if (status != USB_OK) return status;
  if (size != DEVICE_BYTES) return USB_DAMAGED;
  const uint32_t id = (uint32_t)bytes[9] << 24 | bytes[8] << 16 | bytes[11] << 8 | bytes[10];

  status = describe(usb, CONFIGURATION, bytes, sizeof bytes, &size);
  if (status != USB_OK) return status;
  if (!find_keyboard(bytes, size, place)) return USB_UNSUPPORTED;

  status = command(usb, 0, SET_CONFIGURATION, bytes[5], 0);
  if (status == USB_OK)
    status = command(usb, TO_INTERFACE_CLASS, SET_PROTOCOL, 0, place->interface);
  if (status != USB_OK) return status;
  keyboard->id = id;
  /* A keyboard that refuses to keep quiet only repeats its reports. */
  status = command(usb, TO_INTERFACE_CLASS, SET_IDLE, 0, place->interface);
  return status == USB_STALLED ? USB_OK : status;
}

/* A report lists the keys that are down. */
static usb_status_t watch_keys(usb_keyboard_t* keyboard, usb_t* usb, unsigned endpoint) {
  uint8_t before[USB_PACKET_BYTES] = {0};
  bool had_too_many = false;
  for (;;) {
    uint8_t keys[USB_PACKET_BYTES] = {0};
    size_t size;
    const usb_status_t status = usb_poll(usb, endpoint, keys, &size);
    if (status == USB_NOT_READY || (status == USB_OK && size == 0)) continue;
    if (status != USB_OK) return status;

    const bool has_too_many = keys[FIRST_KEY_IN_REPORT] == TOO_MANY_KEYS;
    if (has_too_many && !had_too_many) report(keyboard, USB_OVERRUN, 0, 0);
    had_too_many = has_too_many;
    if (has_too_many) continue;
    for (unsigned i = FIRST_KEY_IN_REPORT; i < sizeof keys; ++i) {
      const bool was_down =
          memchr(&before[FIRST_KEY_IN_REPORT], keys[i], sizeof before - FIRST_KEY_IN_REPORT);
      if (keys[i] >= KEY_A && !was_down) report(keyboard, USB_OK, keys[0], keys[i]);
    }
    memcpy(before, keys, sizeof keys);
  }
}

static void serve(void* argument) {
  usb_keyboard_t* const keyboard = argument;
  usb_t usb;
  usb_open(&usb, keyboard->port);
  for (;;) {
    place_t place;
    usb_status_t status = set_up(keyboard, &usb, &place);
    if (status == USB_OK) status = watch_keys(keyboard, &usb, place.endpoint);
    report(keyboard, status, 0, 0);
    while (status == USB_UNSUPPORTED && port_peek(usb.port) != SE0) {
      hwtimer_delay(usb.timer, usb.ticks_per_frame);
    }
  }
}

usb_keyboard_t* usb_keyboard_open(port_t port) {
  usb_keyboard_t* const keyboard = NEW_WORKER(serve, sizeof *keyboard);
  keyboard->port = port;
  keyboard->id = 0;
  keyboard->has_caps_lock = false;
  queue_open(&keyboard->events);
  REQUIRE(__weft_start_worker(keyboard, 2),
          "usb: a keyboard needs a free thread that can have pace 2");
  return keyboard;
}

static char character_of(uint8_t code, uint8_t modifiers, bool has_caps_lock) {
  enum { KEY_1 = 30, KEYPAD_SLASH = 84 };
  static const char kPlain[] = "1234567890\n\033\b\t -=[]\\#;'`,./";
  static const char kShifted[] = "!@#$%^&*()\n\033\b\t _+{}|~:\"~<>?";
  static const char kKeypad[] = "/*-+\n1234567890.";
  const bool is_shifted = modifiers & USB_KEY_SHIFT;
  if (code <= KEY_Z) {
    const char first = modifiers & USB_KEY_CONTROL ? 1 : is_shifted != has_caps_lock ? 'A' : 'a';
    return first + code - KEY_A;
  }
  if (code < CAPS_LOCK) return (is_shifted ? kShifted : kPlain)[code - KEY_1];
  const size_t on_keypad = code - KEYPAD_SLASH;
  return on_keypad < sizeof kKeypad ? kKeypad[on_keypad] : 0;
}

usb_status_t usb_keyboard_read(usb_keyboard_t* keyboard, usb_key_t* key) {
  uint32_t event;
  *key = (usb_key_t){0};
  if (!queue_take(&keyboard->events, &event)) return USB_OVERRUN;
  if (event >> 16 != USB_OK) return event >> 16;
  key->code = event;
  key->modifiers = event >> 8;
  if (key->code == CAPS_LOCK) keyboard->has_caps_lock = !keyboard->has_caps_lock;
  key->character = character_of(key->code, key->modifiers, keyboard->has_caps_lock);
  return USB_OK;
}

int usb_keyboard_has_key(const usb_keyboard_t* keyboard) {
  return keyboard->events.written != keyboard->events.read;
}

uint32_t usb_keyboard_id(const usb_keyboard_t* keyboard) { return keyboard->id; }

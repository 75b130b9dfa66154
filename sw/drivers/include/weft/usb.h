/* A USB host for one low-speed device, with no hub. D+ is bit 0 of a 4-bit port and D- is bit 1.
 * Both need 15 kohm to ground, and bits 2 and 3 must read 0. The port may be plain.
 *
 * It runs in the calling thread, which takes pace 2 and a timer, on a core of 90 MHz or more with
 * the `burst` and `crc` units. A device that hears nothing for 3 ms goes to sleep, so once it is
 * attached stay within these calls. <weft/usb_keyboard.h> does that in a thread of its own. */
#pragma once

#include <xcore/hwtimer.h>
#include <xcore/port.h>

typedef enum {
  USB_OK,
  USB_NOT_READY,   /* The device has nothing new, or stayed busy. */
  USB_STALLED,     /* It refused the request. */
  USB_NO_ANSWER,   /* three times in a row */
  USB_DAMAGED,     /* likewise: a CRC was wrong, or an answer made no sense */
  USB_DETACHED,    /* It was unplugged. */
  USB_UNSUPPORTED, /* It is not a low-speed device, or not the kind that was wanted. */
  USB_OVERRUN      /* Input was lost. */
} usb_status_t;

/* The most that a packet holds. */
#define USB_PACKET_BYTES 8

/* The fields are the driver's. */
typedef struct {
  port_t port;
  hwtimer_t timer;
  uint32_t bit_time, bits_per_tick, ticks_per_frame;
  uint32_t next_frame;
  uint16_t toggles; /* for each endpoint, whether DATA1 is due */
  uint8_t address;
} usb_t;

/* The fields of a setup packet. Bit 7 of `type` is set if data comes from the device. */
typedef struct {
  uint8_t type, request;
  uint16_t value, index, length;
} usb_request_t;

/* Traps if it cannot have what it needs, and the report says what that is. */
__WEFT_EXTERN void usb_open(usb_t* usb, port_t port);

/* Waits for a device, resets it, and gives it an address. That takes 23 ms, and 100 ms more for
 * contacts to settle if it was not there already. */
__WEFT_EXTERN usb_status_t usb_attach(usb_t* usb);

/* A control transfer of up to `request->length` bytes. `size`, unless it is null, gets the number.
 */
__WEFT_EXTERN usb_status_t usb_control(usb_t* usb, const usb_request_t* request, void* data,
                                       size_t* size);

/* Asks an interrupt endpoint for a packet, at the start of the next millisecond. */
__WEFT_EXTERN usb_status_t usb_poll(usb_t* usb, unsigned endpoint, uint8_t data[USB_PACKET_BYTES],
                                    size_t* size);

/* Keeps the device awake for that long. It returns early with USB_DETACHED. */
__WEFT_EXTERN usb_status_t usb_wait(usb_t* usb, unsigned milliseconds);

/* Low-speed USB's packets on the wires. The caller has pace 2. */
#pragma once

#include <weft/usb.h>

#include "helpers.h"

/* The states of the lines, as the port reads and drives them. The idle one is J. */
enum { SE0 = 0, K = 1, J = 2 };

/* Each is its packet's first byte. */
enum { OUT = 0xE1, IN = 0x69, SETUP = 0x2D, DATA0 = 0xC3, DATA1 = 0x4B };
enum { ACK = 0xD2, NAK = 0x5A, STALL = 0x1E };

/* The shortest that a device's bit can be, in cycles of the slowest core. */
enum { BITS_PER_SECOND = 1500000, SLOWEST_CORE_HZ = 90000000, SHORTEST_BIT = 59 };

typedef struct {
  uint8_t id;
  uint8_t size;
  uint8_t data[USB_PACKET_BYTES];
} packet_t;

void __weft_usb_open_wires(usb_t* usb, port_t port);

/* Drives SE0 until that time of the timer. */
void __weft_usb_reset(const usb_t* usb, uint32_t until);
void __weft_usb_keep_alive(const usb_t* usb);

/* Sends a token, and then `out` unless that is null. If the answer is a sound data packet, this
 * acknowledges it. Returns USB_OK with the answer, or USB_NO_ANSWER or USB_DAMAGED. */
usb_status_t __weft_usb_transact(const usb_t* usb, unsigned token, unsigned endpoint,
                                 const packet_t* out, packet_t* answer);

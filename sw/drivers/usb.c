/* Frames and transfers. Every millisecond begins with a keep-alive, and no transaction runs into
 * it.
 */
#include <string.h>

#include "speed.h"
#include "usb_wire.h"

/* The least times that USB 2.0 gives a device, in milliseconds. */
enum { SETTLE_MS = 100, RESET_MS = 10, RECOVERY_MS = 10, NEW_ADDRESS_MS = 2 };

/* How long a device may be busy with one packet of a request. */
enum { PATIENCE_MS = 500 };

enum { TRIES = 3, FROM_DEVICE = 0x80, SET_ADDRESS = 5, SET_CONFIGURATION = 9, OUR_ADDRESS = 1 };

void usb_open(usb_t* usb, port_t port) {
  REQUIRE(XS1_RES_ID_PORTWIDTH(port) == 4, "usb: the port must be 4 bits wide");
  REQUIRE(weft_ref_hz() >= SLOWEST_CORE_HZ / CYCLES_PER_TICK,
          "usb: the core's clock must be 90 MHz or more");
  thread_class_t unused;
  REQUIRE(__weft_speed_up(2, &unused), "usb: the host needs pace 2, which this thread cannot have");
  *usb =
      (usb_t){.timer = hwtimer_alloc(), .ticks_per_frame = software_quotient(weft_ref_hz(), 1000)};
  REQUIRE(usb->timer, "usb: no timer is free");
  __weft_usb_open_wires(usb, port);
}

static uint32_t now(const usb_t* usb) { return hwtimer_get_time(usb->timer); }

/* With no device, the resistors hold both lines low. A packet does that for only 2 bits. */
static bool is_detached(const usb_t* usb) {
  if (port_peek(usb->port) != SE0) return false;
  hwtimer_delay(usb->timer, 4 * (usb->bit_time >> FRACTION_BITS));
  return port_peek(usb->port) == SE0;
}

static usb_status_t begin_frame(usb_t* usb) {
  /* After a long absence, the time of the next frame could seem to be far ahead. */
  if (usb->next_frame - now(usb) > usb->ticks_per_frame) usb->next_frame = now(usb);
  hwtimer_wait_until(usb->timer, usb->next_frame);
  usb->next_frame += usb->ticks_per_frame;
  if (is_detached(usb)) return USB_DETACHED;
  __weft_usb_keep_alive(usb);
  return USB_OK;
}

usb_status_t usb_wait(usb_t* usb, unsigned milliseconds) {
  /* The rest of this frame does not count. */
  usb_status_t status = begin_frame(usb);
  for (; milliseconds > 0 && status == USB_OK; --milliseconds) status = begin_frame(usb);
  return status;
}

static usb_status_t status_of(const packet_t* answer, unsigned token) {
  if (answer->id == NAK) return USB_NOT_READY;
  if (answer->id == STALL) return USB_STALLED;
  const bool fits = token == IN ? answer->id == DATA0 || answer->id == DATA1 : answer->id == ACK;
  return fits ? USB_OK : USB_DAMAGED;
}

/* One packet to or from an endpoint. Its identifier says which of DATA0 and DATA1 is due. */
static usb_status_t transact(usb_t* usb, unsigned token, unsigned endpoint, packet_t* packet) {
  usb_status_t status = USB_NO_ANSWER;
  packet_t answer;
  for (unsigned i = 0; i < TRIES && (status == USB_NO_ANSWER || status == USB_DAMAGED); ++i) {
    const uint32_t left = usb->next_frame - now(usb);
    const bool has_time = left > usb->ticks_per_frame * 3 / 8 && left <= usb->ticks_per_frame;
    if (is_detached(usb) || (!has_time && begin_frame(usb) != USB_OK)) return USB_DETACHED;
    status = __weft_usb_transact(usb, token, endpoint, token == IN ? NULL : packet, &answer);
    if (status == USB_OK) status = status_of(&answer, token);
  }
  if (status != USB_OK || token != IN) return status;
  /* The device sends a packet again if it missed the acknowledgement. */
  if (answer.id != packet->id) return USB_NOT_READY;
  *packet = answer;
  return USB_OK;
}

static usb_status_t insist(usb_t* usb, unsigned token, packet_t* packet) {
  const uint32_t start = now(usb);
  usb_status_t status;
  do status = transact(usb, token, 0, packet);
  while (status == USB_NOT_READY && now(usb) - start < PATIENCE_MS * usb->ticks_per_frame);
  return status;
}

static usb_status_t move_data(usb_t* usb, bool reads, uint8_t* data, size_t length, size_t* done) {
  packet_t packet = {.id = DATA0, .size = USB_PACKET_BYTES};
  while (*done < length && packet.size == USB_PACKET_BYTES) {
    const size_t room = length - *done;
    packet.id ^= DATA0 ^ DATA1;
    if (!reads) {
      if (room < USB_PACKET_BYTES) packet.size = room;
      memcpy(packet.data, data + *done, packet.size);
    }
    const usb_status_t status = insist(usb, reads ? IN : OUT, &packet);
    if (status != USB_OK) return status;
    if (packet.size > room) return USB_DAMAGED;
    if (reads) memcpy(data + *done, packet.data, packet.size);
    *done += packet.size;
  }
  return USB_OK;
}

usb_status_t usb_control(usb_t* usb, const usb_request_t* request, void* data, size_t* size) {
  packet_t packet = {.id = DATA0, .size = sizeof *request};
  memcpy(packet.data, request, sizeof *request);
  const bool reads = (request->type & FROM_DEVICE) && request->length != 0;
  size_t done = 0;
  usb_status_t status = insist(usb, SETUP, &packet);
  if (status == USB_OK) status = move_data(usb, reads, data, request->length, &done);
  if (status == USB_OK) status = insist(usb, reads ? OUT : IN, &(packet_t){.id = DATA1});
  if (status == USB_OK && request->type == 0 && request->request == SET_CONFIGURATION) {
    usb->toggles = 0;
  }
  if (size) *size = done;
  return status;
}

usb_status_t usb_poll(usb_t* usb, unsigned endpoint, uint8_t data[USB_PACKET_BYTES], size_t* size) {
  endpoint %= 16;
  packet_t packet = {.id = usb->toggles >> endpoint & 1 ? DATA1 : DATA0};
  usb_status_t status = begin_frame(usb);
  if (status == USB_OK) status = transact(usb, IN, endpoint, &packet);
  if (status == USB_OK) usb->toggles ^= 1 << endpoint;
  memcpy(data, packet.data, packet.size);
  *size = packet.size;
  return status;
}

usb_status_t usb_attach(usb_t* usb) {
  while (is_detached(usb)) {
    port_set_trigger_value(usb->port, SE0);
    port_in(usb->port);
    hwtimer_delay(usb->timer, SETTLE_MS * usb->ticks_per_frame);
  }
  /* A faster device pulls D+ up, and not D-. */
  if (port_peek(usb->port) != J) return USB_UNSUPPORTED;

  __weft_usb_reset(usb, now(usb) + RESET_MS * usb->ticks_per_frame + usb->ticks_per_frame / 16);
  usb->next_frame = now(usb) + usb->ticks_per_frame / 16;
  usb->address = usb->toggles = 0;
  usb_status_t status = usb_wait(usb, RECOVERY_MS);
  if (status == USB_OK) {
    status = usb_control(usb, &(usb_request_t){0, SET_ADDRESS, OUR_ADDRESS, 0, 0}, NULL, NULL);
  }
  if (status != USB_OK) return status;
  usb->address = OUR_ADDRESS;
  return usb_wait(usb, NEW_ADDRESS_MS);
}

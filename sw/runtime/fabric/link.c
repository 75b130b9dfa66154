#include <timer.h>
#include <weft/link.h>

#include "fabric/control.h"

enum {
  DIRECTION_BITS = 4,
  DIRECTIONS_PER_REGISTER = 8,
  DEVICE_ID1_LINKS = 16,
  DEVICE_ID1_CORES = 8
};

static unsigned read_own(unsigned reg) {
  unsigned value = 0;
  read_sswitch_reg(get_local_tile_id(), reg, &value);
  return value;
}

static bool write_xlink(int link, unsigned value) {
  return write_sswitch_reg(get_local_tile_id(), WEFT_SWITCH_XLINK + link, value);
}

static bool has_bit(unsigned word, unsigned bit) { return word >> bit & 1; }

static unsigned direction_at(unsigned word, unsigned shift) {
  return word >> shift & ((1 << DIRECTION_BITS) - 1);
}

int weft_link_towards(unsigned core_id) {
  const unsigned device = read_own(WEFT_SWITCH_DEVICE_ID1);
  const uint8_t links = device >> DEVICE_ID1_LINKS, cores = device >> DEVICE_ID1_CORES;
  const unsigned difference = core_id ^ get_local_tile_id();
  if (difference == 0) return WEFT_NO_LINK;
  const unsigned bit = 31 - __builtin_clz(difference);
  if (1u << bit < cores) return WEFT_NO_LINK;

  const unsigned table = read_own(WEFT_SWITCH_DIR0 + bit / DIRECTIONS_PER_REGISTER);
  const unsigned direction = direction_at(table, bit % DIRECTIONS_PER_REGISTER * DIRECTION_BITS);
  for (int link = 0; link < links; link++) {
    if (has_bit(weft_link_status(link), WEFT_XLINK_ENABLE) &&
        direction_at(read_own(WEFT_SWITCH_SLINK + link), WEFT_SLINK_DIRECTION) == direction) {
      return link;
    }
  }
  return WEFT_NO_LINK;
}

uint32_t weft_link_status(int link) {
  const bool in_range = link >= 0 && link < WEFT_SWITCH_XSTATIC - WEFT_SWITCH_XLINK;
  return in_range ? read_own(WEFT_SWITCH_XLINK + link) : 0;
}

bool weft_link_take_error(int link) {
  const unsigned xlink = weft_link_status(link);
  return has_bit(xlink, WEFT_XLINK_ERROR) && write_xlink(link, xlink_with(xlink, WEFT_XLINK_RESET));
}

void weft_link_reset(int link) {
  const unsigned xlink = weft_link_status(link);
  if (has_bit(xlink, WEFT_XLINK_ENABLE) && !has_bit(xlink, WEFT_XLINK_LRESET)) {
    write_xlink(link, xlink_with(xlink, WEFT_XLINK_LRESET));
  }
}

bool weft_link_change(int link, unsigned far_core_id, int far_link, uint32_t settings,
                      unsigned rx_timeout) {
  /* A timer ticks every other clock. The request has half a timeout to leave, which is before the
   * far end can change, and both ends have then four timeouts. */
  if (!weft_link_status(link)) return false;
  if (!write_sswitch_reg_no_ack(far_core_id, WEFT_SWITCH_XLINK + far_link, settings)) return false;
  do {
    delay_ticks(rx_timeout / 4);
  } while (has_bit(read_own(WEFT_SWITCH_SLINK + link), WEFT_SLINK_ROUTE_OUT));
  const bool written = write_xlink(link, settings);
  delay_ticks(2 * rx_timeout);
  return written;
}

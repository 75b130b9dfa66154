/* The fields of a channel end's identifier. */
#pragma once

#include <xcore/chanend.h>

enum { TILE_SHIFT = 16 };

static inline unsigned tile_of(chanend_t c) { return c >> TILE_SHIFT; }

static inline chanend_t chanend_at(unsigned tile, unsigned channel) {
  return tile << TILE_SHIFT | channel << XS1_CHAN_ID_CHANNUM_SHIFT | XS1_RES_TYPE_CHANEND;
}

/* `kind` is XS1_CT_SSCTRL or XS1_CT_PSCTRL. */
static inline resource_t control_port(unsigned tile, unsigned kind) {
  return tile << TILE_SHIFT | kind << XS1_CHAN_ID_CHANNUM_SHIFT | XS1_RES_TYPE_CONFIG;
}

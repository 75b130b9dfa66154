/* The fields of a channel end's identifier. */
#pragma once

#include <xcore/chanend.h>

enum { CORE_ID_SHIFT = 16 };

static inline unsigned core_id_of(chanend_t c) { return c >> CORE_ID_SHIFT; }

static inline chanend_t chanend_at(unsigned core_id, unsigned channel) {
  return core_id << CORE_ID_SHIFT | channel << XS1_CHAN_ID_CHANNUM_SHIFT | XS1_RES_TYPE_CHANEND;
}

/* `kind` is XS1_CT_SSCTRL or XS1_CT_PSCTRL. */
static inline resource_t control_port(unsigned core_id, unsigned kind) {
  return core_id << CORE_ID_SHIFT | kind << XS1_CHAN_ID_CHANNUM_SHIFT | XS1_RES_TYPE_CONFIG;
}

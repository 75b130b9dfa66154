/* Threads take turns to send requests to the fabric's hardware servers.
 *
 * A request that waits for a busy server blocks the links behind it, and a server stays busy until
 * its reply has found a link. So two servers can each be stuck behind a request for the other. That
 * takes four requests at once, and a full link buffer in both directions. Each core therefore has
 * one request under way at a time, which is enough for three cores. The loader keeps the requests
 * of a few more too short to fill a buffer, and beyond that the host hands out three permits. */
#pragma once

#include <stdbool.h>

#include "fabric/address.h"

typedef enum {
  OWN_SWITCH,   /* crosses no system link, and must not wait for a request that does */
  FAR_SERVER,   /* needs a permit, where the system has them */
  FAR_SETTINGS, /* needs none, because it may change the routes to the host */
} request_kind_t;

typedef struct {
  chanend_t end;
  request_kind_t kind;
  bool interrupts_were_on;
} turn_t;

/* Borrows a channel end, waits for the caller's turn, and aims the end at the server. Returns false
 * if no end is free. The thread takes no interrupts until the turn ends. */
bool __weft_begin_turn(turn_t* turn, resource_t server, request_kind_t kind);

/* Frees the end, and passes on the result of the request. */
bool __weft_end_turn(const turn_t* turn, bool result);

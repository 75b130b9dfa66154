#pragma once

/* Closes this core's open streams to other cores with PAUSE, which their receivers do not see. A
 * call that waits for another core does this first, as a stream may hold the only link. */
void __weft_pause_streams(void);

/* Waits until every core has had its release from a barrier. A packet that got ahead of one, and
 * was too long for its channel end, would keep that core from ever reading it. */
void __weft_let_releases_pass(void);

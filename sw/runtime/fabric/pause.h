#pragma once

/* Closes this core's open streams to other cores with PAUSE, which their receivers do not see. A
 * call that waits for another core does this first, as a stream may hold the only link. */
void __weft_pause_streams(void);

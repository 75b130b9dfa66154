// One word too few, and one too many.
// cc: -DSENT=9
// cc: -DSENT=11
// run: --system pair-5w
// status: 121
// stderr: ILLEGAL_RESOURCE
#include "../../../sw/examples/channels/packetised.c"

// run: --system pair-5w
// stdout: sum 165
#include "../../../sw/examples/channels/packetised.c"

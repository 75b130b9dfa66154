// run: --system pair-5w
// stdout: sum 55
#include "../../../sw/examples/channels/streamed.c"

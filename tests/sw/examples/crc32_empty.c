// run: --system pair-5w
// engines: model
// stdout: 00000000
#include "../../../sw/examples/crc32/crc32.c"

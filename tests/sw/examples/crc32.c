// The expected value is zlib's.
// run: --system pair-5w
// run: --system pair-2w
// stdin: The quick brown fox jumps over the lazy dog,
// stdin: and the two lines fill more than one block.
// stdout: 2109c1d0
#include "../../../sw/examples/crc32/crc32.c"

// run: --system mesh-3x3
// stdout: 9 cores, 24 words exchanged, sum 45
#include "../../../sw/examples/mesh/mesh.c"

// run: --system pair-5w
// run: --system pair-2w
// stdout: 1 squared is 1
// stdout: 2 squared is 4
// stdout: 3 squared is 9
#include "../../../sw/examples/hello/hello.c"

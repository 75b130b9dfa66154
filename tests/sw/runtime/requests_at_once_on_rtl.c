// cc: -O2
// engines: check
// run: --system pair-5w
// stdout: done
#define ROUNDS 2
#include "requests_at_once.c"

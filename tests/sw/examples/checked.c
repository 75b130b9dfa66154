// The faults must really cost retries, or the test would show nothing.
// run: --system ../../../sw/examples/checked/faulty.toml --max-cycles 2000000
// engines: rtl
// stdout: 40 messages, each delivered once
// stats: /cycles > 500000
#include "../../../sw/examples/checked/checked.c"

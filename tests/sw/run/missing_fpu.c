// A program that is compiled for the floating-point unit is refused on a node without one.
// cc: -mhard-float
// engines: model rtl check
// status: 125
// stderr: `fmul r0, r0, r1` at product
// stderr: needs a unit that node 0 lacks: it has `fpu = false`
__attribute__((noinline)) float product(float a, float b) { return a * b; }

volatile float factor;

int main(void) { factor = product(factor, factor); }

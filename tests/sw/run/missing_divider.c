// A program that needs a unit which the node lacks is refused before it runs.
// run: --system missing_units.toml
// engines: model rtl check
// status: 125
// stderr: at quotient
// stderr: needs a unit that node 0 lacks: it has `divider = false`; link it with `weft cc -mno-div`
__attribute__((noinline)) int quotient(volatile int a, volatile int b) { return a / b; }

int main(void) { return quotient(0, 3); }

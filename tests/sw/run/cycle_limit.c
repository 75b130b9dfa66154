// engines: model rtl check
// run: --max-cycles 5001
// status: 124
// stderr: cycle limit of 5001
// stderr: core 0 thread 0 runs
// stderr: at spin
// stderr: from main+
// stats: /cycles >= 5001
// stats: /cycles < 5010
volatile int go_on = 1;

__attribute__((noinline)) void spin(void) {
  while (go_on) continue;
}

int main(void) {
  spin();
  return go_on;
}

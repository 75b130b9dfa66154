// A trap with no handler at all ends the run too.
// engines: model rtl check
// status: 121
// stderr: unhandled trap ARITHMETIC on core 0 thread 0
// stderr: at main+
volatile int zero;

int main(void) {
  __asm__ volatile("ldc r11, 0; set kep, r11" ::: "r11");
  return 5 / zero + zero;
}

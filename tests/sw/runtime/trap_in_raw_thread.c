// A thread that is given only a PC still reports its trap.
// status: 121
// stderr: ARITHMETIC
// stderr: thread 1
// stderr: divide_by_zero
static void divide_by_zero(void) { __asm__ volatile("ldc r0, 0; divu r0, r0, r0" : : : "r0"); }

int main(void) {
  __asm__ volatile("getr r0, 4; init t[r0]:pc, %0; start t[r0]; waiteu"
                   :
                   : "r"(divide_by_zero)
                   : "r0");
}

// A division in software traps where the instruction would, and the report leads to its caller.
// cc: -mno-div
// engines: model
// status: 121
// stderr: from quotient
// stderr: from main
__attribute__((noinline)) int quotient(volatile int a, volatile int b) { return a / b / (b - 3); }

int main(void) { return quotient(6, 3) + 1; }

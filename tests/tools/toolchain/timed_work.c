// Runs work() in a timed thread, or at PACE, on every input, beside NEIGHBOURS busy threads. Some
// input takes each path through it.
#include <weft.h>
#include <xcore/thread.h>

static volatile unsigned sink = 3;

__attribute__((noinline)) static void choose(unsigned choice) {
  switch (choice) {
    case 0:
      sink = 1;
      break;
    case 1:
      sink *= 5;
      break;
    case 2:
      sink = sink << 3 ^ sink >> 2;
      break;
    case 3:
      sink += sink;
      break;
    default:
      __builtin_unreachable();
  }
}

__attribute__((noinline)) void work(unsigned input) {
  asm volatile("begin:");
  unsigned rounds = 1 + (input & 1);
#pragma nounroll
  do {
    asm volatile("round:");
    choose(input >> 1 & 3);
  } while (--rounds != 0);
  if (input & 8) sink = DIVIDES ? sink / input : sink + input;
  asm volatile("end:");
}

static void neighbour(void* unused) {
  (void)unused;
  for (unsigned x = 1;; x++) {
    asm volatile("" : "+r"(x));
    if (DIVIDES) asm volatile("" : : "r"(12345 / x));
  }
}

int main(void) {
  static uint32_t stacks[WEFT_MAX_THREADS][16];
  weft_become_timed();
  weft_set_fixed_slots(FIXED_SLOTS);
  for (int i = 0; i < NEIGHBOURS; i++) run_async(neighbour, 0, stack_base(stacks[i], 16));
  if (!weft_set_pace(PACE)) return 1;
  for (unsigned input = 0; input < 16; input++) work(input);
}

// "m" operands of inline assembly, of any address.
// cc: -O0
// cc: -O2
// engines: model
// stdout: 12 7 8 5
#include <stdio.h>

static int global = 5;

__attribute__((noinline)) static int exchange(int* word, int value, int* copy) {
  int old;
  __asm__("ldw %[old], %[word]; stw %1, %0; add %1, %1, %[old]; stw %[old], %[copy]"
          : [word] "+m"(*word), "+r"(value), [copy] "=m"(copy[1]), [old] "=&r"(old));
  return value;
}

int main(void) {
  int word = 8, copies[2] = {0, 0}, loaded;
  const int sum = exchange(&word, 4, copies);
  __asm__ volatile("ldw r11, %0; add r11, r11, 3; stw r11, %0" : "+m"(word) : : "r11");
  __asm__("ldw %0, %1" : "=r"(loaded) : "m"(global));
  printf("%d %d %d %d\n", sum, word, copies[1], loaded);
}

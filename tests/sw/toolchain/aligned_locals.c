// Locals and parameters that need more alignment than the stack has, at every depth of the stack.
// cc: -O0 -g
// cc: -O2 -g
// cc: -Os
// engines: model
// stdout: done
#include <stdint.h>
#include <string.h>

#include "../runtime/check.h"

struct line {
  _Alignas(16) char bytes[20];
};

// The compiler would otherwise take the alignment for granted.
static void fill(void* block, uintptr_t alignment, int value, size_t size) {
  void* volatile address = block;
  CHECK((uintptr_t)address % alignment == 0);
  memset(address, value, size);
}

__attribute__((noinline)) void by_value(int first, struct line line) {
  CHECK(line.bytes[0] == first && line.bytes[19] == first);
  fill(&line, 16, 9, sizeof line);
}

__attribute__((noinline)) static void locals(int count) {
  char before;
  _Alignas(8) short pair[2];
  struct line line;
  _Alignas(64) int variable[count];
  char after;
  fill(&before, 1, 1, 1);
  fill(&after, 1, 2, 1);
  fill(pair, 8, 3, sizeof pair);
  fill(&line, 16, 4, sizeof line);
  fill(variable, 64, 5, sizeof variable);
  by_value(4, line);
  CHECK(before == 1 && after == 2 && pair[0] == 0x303 && pair[1] == 0x303);
  CHECK(line.bytes[0] == 4 && line.bytes[19] == 4 && variable[count - 1] == 0x5050505);
}

int main(void) {
  for (volatile int words = 1; words <= 16; words++) {
    int padding[words];
    fill(padding, 4, 6, sizeof padding);
    locals(words);
    CHECK(padding[0] == 0x6060606);
  }
  puts("done");
}

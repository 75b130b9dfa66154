// cc: -fstack-protector-all -Werror
// engines: model
// status: 121
// stdout: intact
// stderr: a function has overwritten its own stack frame
#include <stdio.h>
#include <string.h>

__attribute__((noinline)) static void fill(size_t size) {
  char buffer[8];
  char* volatile start = buffer;
  memset(start, 1, size);
}

int main(void) {
  __attribute__((fptrgroup("fillers"))) void (*volatile call)(size_t) = fill;
  call(8);
  puts("intact");
  call(12);
}

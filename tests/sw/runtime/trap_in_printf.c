// The trap is reported although this thread holds the console.
// status: 121
// stdout: before
// stderr: LOAD_STORE
#include <stdio.h>

int main(void) {
  puts("before");
  printf("%d %s\n", 1, (const char*)4);
}

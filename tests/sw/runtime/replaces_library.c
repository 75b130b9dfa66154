// A program's own definitions win, even beside library functions that come from the same file.
// engines: model
// stdout: [a] 7 b
#include <stdio.h>

int puts(const char* text) { return printf("[%s] ", text); }
int rand(void) { return 7; }
void delay_ticks(unsigned ticks) { printf("%u ", ticks); }
unsigned sleep(unsigned seconds) { return printf("%c\n", seconds); }

#include <time.h>

int main(void) {
  puts("a");
  delay_ticks(rand() + time(NULL));
  sleep('b');
}

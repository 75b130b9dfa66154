// cc: -O0
// cc: -O2
// engines: model
// stdout: -42 4294967295 ff 0017 +5 x|ab   |   ab|%
// stdout: -9223372036854775808 18446744073709551615 123456789abcdef 7 -3
// stdout: 3.141593 1.500000e+10 0.0001 2.50 inf -nan 0x1.8p+1 0.333333333333333
// stdout: abc 5
// stdout: 0123456789012345678901234567890123456789012345678901234567890123456789|
// stdout: puts
// stdout: cfputsfwrite write
// stderr: to stderr 1
// stderr: open: Function not implemented
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
  printf("%d %u %x %04o %+d %c|%-5s|%5.2s|%%\n", -42, ~0u, 255, 15, 5, 'x', "ab", "abc");
  printf("%" PRId64 " %llu %llx %zu %hhd\n", INT64_MIN, ~0ull, 0x123456789abcdefull, (size_t)7,
         (signed char)-3);
  printf("%f %e %g %.2f %f %f %a %.15g\n", M_PI, 1.5e10, 1e-4, 2.5f, INFINITY, -NAN, 3.0, 1.0 / 3);

  char text[80];
  const int wanted = snprintf(text, 4, "%s%d", "abc", 12);
  printf("%s %d\n", text, wanted);
  for (int i = 0; i < 70; i++) sprintf(text + i, "%d", i % 10);
  printf("%s|\n", text);

  puts(fflush(NULL) == 0 ? "puts" : "fflush failed");
  putchar('c');
  fputs("fputs", stdout);
  fwrite("fwrite ", 1, 7, stdout);
  write(STDOUT_FILENO, "write\n", 6);
  fprintf(stderr, "to stderr %d\n", 1);
  if (!fopen("file", "r")) perror("open");
}

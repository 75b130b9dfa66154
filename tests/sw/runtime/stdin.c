// stdin: 12 -7 2.5 word 123456789012
// stdin: a line
// stdin: the rest
// stdout: 5: 12 -7 25 word 123456789012
// stdout: a line
// stdout: 9 The rest
// stdout: 1 -1
#include <stdio.h>

int main(void) {
  int a, b;
  double x;
  long long big;
  char text[32];
  const int count = scanf("%d %d %lf %s %lld\n", &a, &b, &x, text, &big);
  printf("%d: %d %d %d %s %lld\n", count, a, b, (int)(x * 10), text, big);
  fputs(fgets(text, sizeof text, stdin), stdout);

  ungetc(getchar() - 'a' + 'A', stdin);
  const size_t size = fread(text, 1, sizeof text, stdin);
  printf("%zu %.*s", size, (int)size, text);
  printf("%d %d\n", feof(stdin) != 0, getchar());
}

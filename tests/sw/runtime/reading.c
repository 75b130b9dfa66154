// What the sweeps leave out: C's rules for text that is nearly a number, and streams.
// cc: -O2 -fno-builtin
// engines: model
// stdin: 12 0x1.8p1 2.5 tail
// stdout: done
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static void scanning(void) {
  int n, m;
  float f;
  double d;
  long double wide;
  char word[8];
  CHECK(scanf("%d %la %Lf %3s", &n, &d, &wide, word) == 4 && n == 12 && d == 3 && wide == 2.5);
  CHECK(getchar() == 'l' && scanf("%d", &n) == EOF && feof(stdin));

  CHECK(sscanf("100ergs", "%f", &f) == 0 && sscanf("0xg", "%x", &n) == 0);
  CHECK(sscanf("infinit", "%f", &f) == 0 && sscanf("ab", "%3c", word) == 0);
  CHECK(sscanf("1.2345", "%4f%d", &f, &n) == 2 && f == 1.23f && n == 45);
  CHECK(sscanf("1 2 3", "%2$d %*d %1$d", &n, &m) == 2 && n == 3 && m == 1);
  CHECK(strtol("12", NULL, 37) == 0 && errno == EINVAL);
  CHECK(strtold("0.1", NULL) == 0.1 && atof("1e23") == 1e23 && atoi(" -7x") == -7);
}

static void memory_streams(void) {
  char line[8];
  FILE* stream = fmemopen((char[]){"a\0b\nlast"}, 8, "r");
  CHECK(fgets(line, sizeof line, stream) && memcmp(line, "a\0b\n", 5) == 0);
  CHECK(fgets(line, 1, stream) && !*line);
  CHECK(fgets(line, sizeof line, stream) && strcmp(line, "last") == 0);
  CHECK(!fgets(line, sizeof line, stream) && feof(stream) && !ferror(stream));
  fclose(stream);

  char text[8] = "ab";
  stream = fmemopen(text, sizeof text, "a");
  CHECK(fprintf(stream, "%d", 12) == 2 && strcmp(text, "ab12") == 0);
  CHECK(fprintf(stream, "%d", 34567) < 0 && ferror(stream));
  fclose(stream);

  stream = fmemopen(NULL, 20, "w+");
  fputs("weft", stream);
  CHECK(fseek(stream, -2, SEEK_END) == 0 && fread(line, 1, 8, stream) == 2 && *line == 'f');
  CHECK(fseek(stream, -1, SEEK_SET) < 0 && fseek(stream, 21, SEEK_SET) < 0);
  fclose(stream);
}

int main(void) {
  scanning();
  memory_streams();
  puts("done");
}

// The heap has nearly all of RAM, says no when it is full, and leaves main's stack alone.
// engines: model
// stdout: done
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

int main(void) {
  enum { SIZE = 1000 };
  char* blocks[70];
  int count = 0;
  while ((blocks[count] = malloc(SIZE))) memset(blocks[count], count, SIZE), count++;
  CHECK(count > 50 && errno == ENOMEM);
  for (int i = 0; i < count; i++) {
    CHECK(blocks[i][0] == i && blocks[i][SIZE - 1] == i);
    free(blocks[i]);
  }
  char* volatile joined = calloc(40, SIZE);
  CHECK(joined && joined[SIZE] == 0);
  joined[0] = 7;
  joined = realloc(joined, 50 * SIZE);
  CHECK(joined && joined[0] == 7);
  puts("done");
}

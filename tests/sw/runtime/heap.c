// The heap has nearly all of RAM, says no when it is full, and leaves main's stack alone.
// cc: -O2 -fno-builtin
// engines: model
// stdout: done
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static void refuses_the_impossible(void) {
  static const volatile size_t sizes[] = {1 << 16, INT32_MAX, 1u << 31, SIZE_MAX - 16, SIZE_MAX};
  char* const kept = strdup("kept");
  for (unsigned i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    errno = 0;
    CHECK(!malloc(sizes[i]) && errno == ENOMEM);
    CHECK(!calloc(sizes[i], 1 << 16) && !aligned_alloc(64, sizes[i]) && !realloc(kept, sizes[i]));
  }
  CHECK(strcmp(kept, "kept") == 0);
  free(kept);
}

static void blocks_never_overlap(void) {
  enum { SLOTS = 32 };
  char* blocks[SLOTS] = {0};
  size_t sizes[SLOTS] = {0};
  for (int round = 0; round < 3000; round++) {
    const int slot = rand() % SLOTS;
    size_t size = 1 + rand() % 200, alignment = 4;
    if (rand() % 2) {
      blocks[slot] = realloc(blocks[slot], size);
      if (size < sizes[slot]) sizes[slot] = size;
    } else {
      free(blocks[slot]);
      alignment <<= rand() % 6;
      blocks[slot] = aligned_alloc(alignment, size);
      sizes[slot] = 0;
    }
    CHECK(blocks[slot] && (uintptr_t)blocks[slot] % alignment == 0);
    for (size_t i = 0; i < sizes[slot]; i++) CHECK(blocks[slot][i] == slot);
    memset(blocks[slot], slot, sizes[slot] = size);
  }
  for (int slot = 0; slot < SLOTS; slot++) free(blocks[slot]);
}

int main(void) {
  refuses_the_impossible();
  blocks_never_overlap();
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

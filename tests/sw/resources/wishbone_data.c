// Variables in the Wishbone window start with their values, and malloc goes on to a region there.
// cc: -O0
// cc: -O2 -fno-builtin -Wl,--section-start=.wishbone=0x80001000
// run: --system wishbone_data.toml
// engines: model
// stdout: constructed 7
// stdout: done
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weft/wishbone.h>

#include "../runtime/check.h"

enum { COUNT = 20000, BLOCK = 100000 };

static int in_ram = 3;
static int twice(int n) { return 2 * n; }

WEFT_WISHBONE int zeros[COUNT];
WEFT_WISHBONE const int table[COUNT] = {1, 2, [COUNT / 2] = 3, [COUNT - 1] = 4};
WEFT_WISHBONE static volatile int counter = 7;
WEFT_WISHBONE char text[] = "odd length";
WEFT_WISHBONE struct {
  int* data;
  const int* far;
  int (*function)(int);
} links = {&in_ram, &table[1], twice};
static volatile int middle = COUNT / 2;

static __attribute__((constructor)) void construct(void) { printf("constructed %d\n", counter); }

int main(void) {
  CHECK((uintptr_t)zeros >= WEFT_WISHBONE_BASE && (uintptr_t)&counter >= WEFT_WISHBONE_BASE);
  CHECK(table[middle] == 3 && table[2 * middle - 1] == 4 && table[middle + 1] == 0);
  CHECK(zeros[middle] == 0 && strcmp(text, "odd length") == 0);
  CHECK(links.function(*links.data) + *links.far == 8);
  for (int i = 0; i < 3; i++) counter += i;
  CHECK(counter == 10);

  CHECK(malloc(BLOCK) == NULL);
  char* const start = weft_wishbone_end();
  CHECK(start > (char*)&zeros[COUNT - 1]);
  weft_extend_heap(start, start + BLOCK + 100);
  CHECK((uintptr_t)malloc(16) < WEFT_WISHBONE_BASE);
  char* const block = malloc(BLOCK);
  CHECK(block >= start && malloc(BLOCK) == NULL);
  free(block);  // It can grow, though a request has failed.
  CHECK(malloc(BLOCK + 64) == block && malloc(1000) != NULL);
  free(block);
  CHECK(malloc(BLOCK + 64) == block && zeros[2 * middle - 1] == 0);
  puts("done");
}

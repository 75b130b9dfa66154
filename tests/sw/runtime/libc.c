// cc: -O2 -fno-builtin
// engines: model
// stdout: constructor
// stdout: main
// stdout: atexit
// stdout: destructor
// status: 3
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <xcore/parallel.h>

#include "check.h"

__attribute__((constructor)) static void before(void) { puts("constructor"); }
__attribute__((destructor)) static void after(void) { puts("destructor"); }
static void leaving(void) { puts("atexit"); }

static void copies_at_every_alignment(void) {
  char from[48], to[48];
  for (unsigned i = 0; i < sizeof from; i++) from[i] = i + 1;
  for (int offsets = 0; offsets < 16; offsets++) {
    for (int size = 0; size < 40; size += 3) {
      char* const start = to + offsets % 4;
      memset(to, 0, sizeof to);
      memcpy(start, from + offsets / 4, size);
      CHECK(strlen(start) == (size_t)size && memcmp(start, from + offsets / 4, size) == 0);
    }
  }
  CHECK(strcmp(memmove(strcpy(to, "abcdef") + 1, to, 4), "abcdf") == 0);
  CHECK(strcmp(strstr("warp and weft", "we"), "weft") == 0 && toupper('a') == 'A' && isdigit('7'));
}

static void compiler_helpers(void) {
  static volatile struct __attribute__((packed)) {
    char pad;
    uint32_t word;
  } packed;
  packed.word = 0x11223344;
  CHECK(packed.word == 0x11223344 && ((volatile char*)&packed)[1] == 0x44);

  volatile int64_t big = -0x123456789ABCDEF, small = 1000003;
  volatile int shift = 36;
  CHECK(big / small == -81985283260 && big % small == -637115);
  CHECK((uint64_t)big >> shift == 0xFEDCBA9 && big >> shift == -0x123457 &&
        small << shift == 1000003LL << 36);
  CHECK(__builtin_mul_overflow(big, small, &(int64_t){0}) && __builtin_popcountll(small) == 9);
}

static int compare(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }

static void sorting(void* unused) {
  int values[100];
  for (int i = 0; i < 100; i++) values[i] = i * 37 % 100;
  qsort(values, 100, sizeof *values, compare);
  for (int i = 0; i < 100; i++) CHECK(values[i] == i);
  CHECK(bsearch(&(int){42}, values, 100, sizeof *values, compare) == &values[42]);
}

static void jumps(void) {
  static jmp_buf place;
  static int visits;
  const int value = setjmp(place);
  CHECK(value == (int[]){0, 7, 1}[visits]);
  if (++visits < 3) longjmp(place, visits == 1 ? 7 : 0);
}

static void clocks(void) {
  const clock_t start = clock();
  usleep(500);
  const clock_t taken = clock() - start;
  CHECK(taken >= 500 && taken < 1000 && time(NULL) == 0);
  char text[16];
  strftime(text, sizeof text, "%F", gmtime(&(time_t){951782400}));
  CHECK(strcmp(text, "2000-02-29") == 0);
}

int main(int argc, char** argv) {
  CHECK(argv[argc] == NULL);
  CHECK(strtol("99999999999", NULL, 10) == LONG_MAX && errno == ERANGE);
  copies_at_every_alignment();
  compiler_helpers();
  PAR_FUNCS(PFUNC(sorting, 0), PFUNC(sorting, 0));  // the library bounds its own recursion
  jumps();
  clocks();
  atexit(leaving);
  puts("main");
  return 3;
}

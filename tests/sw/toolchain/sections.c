// Old-style constructors and destructors run in their own order, and byte arrays can be reached.
// engines: model
// stdout: early second first main ba
// stdout: last later
#include <stdio.h>

const char letters[] = "abcd", more[] = "abcd";
static volatile int one = 1;

static void early(void) { fputs("early ", stdout); }
static void first(void) { fputs("first ", stdout); }
static void second(void) { fputs("second ", stdout); }
static void last(void) { fputs("last ", stdout); }
static void later(void) { puts("later"); }

#define IN(name) __attribute__((section(name), used)) static
IN(".ctors") void (*constructors[])(void) = {first, second};
IN(".ctors.65434") void (*const with_priority)(void) = early;
IN(".dtors") void (*destructor)(void) = last;
IN(".dtors") void (*next_destructor)(void) = later;

int main(void) { printf("main %c%c\n", letters[one], more[one - 1]); }

// A sweep is one C program that is built twice: for Weft, and for the host with its own C library.
// Both draw the same seeded cases. On Weft, each expect_ call writes its result to standard output.
// On the host, the same call reads that result and compares it with the host's own.
//
// C leaves the order of arguments open, so no expression may draw twice.
#pragma once
#define _GNU_SOURCE

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PICK(array) (array)[below(COUNT(array))]

static uint64_t random_state = SEED * 0x9e3779b97f4a7c15u;

static inline uint64_t random_bits(void) {
  random_state ^= random_state << 13;
  random_state ^= random_state >> 7;
  random_state ^= random_state << 17;
  return random_state;
}

static inline int below(unsigned limit) { return (random_bits() >> 32) * limit >> 32; }

// Carries and ties come from long runs of equal bits, which even chance would hardly ever give.
static inline uint64_t patterned_bits(void) {
  const int kind = below(8);
  if (kind < 4) return random_bits();
  uint64_t bits = kind == 4 ? random_bits() : 0;
  if (kind < 7) bits <<= below(64);
  for (int runs = below(4); runs; runs--) bits ^= UINT64_MAX >> below(64);
  return bits;
}

#ifdef __xcore__

#define ON_HOST(...)
#define DESCRIBE(...)

static char pending[256];
static size_t pending_size;

static inline void flush(void) {
  fwrite(pending, 1, pending_size, stdout);
  pending_size = 0;
}

static inline void expect_bytes(const void* result, size_t size) {
  for (const char* byte = result; size--; byte++) {
    if (pending_size == sizeof pending) flush();
    pending[pending_size++] = *byte;
  }
}

static inline void begin(const char* name) { (void)name; }
static inline void expect_integer(int64_t result) { expect_bytes(&result, sizeof result); }
static inline void expect_small(int8_t result) { expect_bytes(&result, sizeof result); }
static inline void expect_text(const char* result) { expect_bytes(result, strlen(result) + 1); }

static inline int finish(void) {
  flush();
  return 0;
}

#else

#define ON_HOST(...) __VA_ARGS__

// Says what the current case is, for the report of a wrong result.
static char description[2000];
#define DESCRIBE(...) snprintf(description, sizeof description, __VA_ARGS__)

static struct section {
  const char* name;
  long results, wrong;
  double worst_ulps;
} section;
static bool any_wrong;

#define WRONG(format, ...)                                                               \
  do {                                                                                   \
    any_wrong = true;                                                                    \
    if (section.wrong++ < 5) {                                                           \
      printf("  wrong: %s of %s: " format "\n", section.name, description, __VA_ARGS__); \
    }                                                                                    \
  } while (0)

// Reports on the section before.
static inline void begin(const char* name) {
  if (section.name) {
    printf("%-40s %9ld results, %ld wrong", section.name, section.results, section.wrong);
    if (section.worst_ulps) printf(", worst %.2f ulps", section.worst_ulps);
    putchar('\n');
  }
  section = (struct section){name};
}

static inline void receive(void* result, size_t size) {
  section.results++;
  if (fread(result, 1, size, stdin) == size) return;
  printf("Weft's results end at %s of %s\n", section.name, description);
  exit(EXIT_FAILURE);
}

static inline void expect_bytes(const void* expected, size_t size) {
  char got[size + 1];
  receive(got, size);
  if (memcmp(got, expected, size)) WRONG("%zu bytes differ", size);
}

static inline void expect_integer(int64_t expected) {
  int64_t got;
  receive(&got, sizeof got);
  if (got != expected) WRONG("%#llx, not %#llx", (long long)got, (long long)expected);
}

static inline void expect_small(int8_t expected) {
  int8_t got;
  receive(&got, sizeof got);
  if (got != expected) WRONG("%d, not %d", got, expected);
}

static inline void expect_text(const char* expected) {
  static char* got;
  static size_t capacity;
  section.results++;
  if (getdelim(&got, &capacity, '\0', stdin) < 0) receive(&(char){0}, 1);
  if (strcmp(got, expected)) WRONG("\"%s\", not \"%s\"", got, expected);
}

static inline int finish(void) {
  begin(NULL);
  return any_wrong || getchar() != EOF;
}

#endif

// The two libraries number their errors differently.
static inline int error_code(void) {
  return errno == 0 ? 0 : errno == EDOM ? 1 : errno == ERANGE ? 2 : errno == EINVAL ? 3 : 4;
}

// Runs the statement after it for `count` cases, or more in a longer run.
#define CASES(name, count) for (int i = (begin(name), 0); i < (count) * ROUNDS; i++)

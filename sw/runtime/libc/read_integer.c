/* strtol and its kind. picolibc's miss an overflow whose first digits are the lowest number. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "arithmetic/words.h"
#include "libc/readers.h"

bool __weft_integer_accept(integer_reader_t* r, unsigned c) {
  if (r->stage == INTEGER_START) {
    r->stage = INTEGER_SIGNED;
    r->negative = c == '-';
    if (c == '-' || c == '+') return true;
  }
  if (r->stage == INTEGER_ZERO && (c == 'x' || c == 'X')) {
    r->stage = INTEGER_DIGITS;
    r->base = 16;
    r->complete = false;
    return true;
  }
  const bool x_may_follow = r->stage == INTEGER_SIGNED && c == '0' && (!r->base || r->base == 16);
  r->stage = x_may_follow ? INTEGER_ZERO : INTEGER_DIGITS;
  if (!r->base) r->base = c == '0' ? 8 : 10;

  const unsigned digit = digit_value(c);
  if (digit >= r->base) return false;
  const uint64_t lower = multiply(low(r->magnitude), r->base) + digit;
  const uint64_t upper = multiply(high(r->magnitude), r->base) + high(lower);
  if (high(upper)) r->overflowed = true;
  r->magnitude = join(low(upper), low(lower));
  r->complete = true;
  return true;
}

uint64_t __weft_integer_value(const integer_reader_t* r, bool is_signed, uint64_t most) {
  const uint64_t limit = most + (is_signed && r->negative);
  if (r->overflowed || r->magnitude > limit) {
    errno = ERANGE;
    return limit; /* as the type, the magnitude of the lowest number is that number */
  }
  return r->negative ? -r->magnitude : r->magnitude;
}

static NOINLINE uint64_t read_integer(const char* text, char** end, unsigned base, bool is_signed,
                                      uint64_t most) {
  integer_reader_t reader = {.base = base};
  const char* number_end = text;
  if (base == 1 || base > 36) {
    errno = EINVAL;
  } else {
    while (is_space(*text)) text++;
    while (__weft_integer_accept(&reader, *text++)) {
      if (reader.complete) number_end = text;
    }
  }
  if (end) *end = (char*)number_end;
  return __weft_integer_value(&reader, is_signed, most);
}

long strtol(const char* text, char** end, int base) {
  return read_integer(text, end, base, true, LONG_MAX);
}

unsigned long strtoul(const char* text, char** end, int base) {
  return read_integer(text, end, base, false, ULONG_MAX);
}

long long strtoll(const char* text, char** end, int base) {
  return read_integer(text, end, base, true, LLONG_MAX);
}

unsigned long long strtoull(const char* text, char** end, int base) {
  return read_integer(text, end, base, false, ULLONG_MAX);
}

intmax_t strtoimax(const char* text, char** end, int base) { return strtoll(text, end, base); }
uintmax_t strtoumax(const char* text, char** end, int base) { return strtoull(text, end, base); }

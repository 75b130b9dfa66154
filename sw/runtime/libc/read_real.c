/* strtod and its kind, correctly rounded however many digits the text has. */
#include <errno.h>
#include <stdlib.h>

#include "arithmetic/binary.h"
#include "libc/readers.h"

/* A larger exponent counts as this one. It would take as many digits to bring that into range. */
enum { LARGEST_EXPONENT = 100000000 };

/* Whatever is further from 1 than this many decimal places is zero or infinite. */
enum { FURTHEST_PLACE = 330 };

enum { HEXADECIMAL_DIGITS = 16, SHORT_NAME_LENGTH = 3 };

void __weft_real_start(real_reader_t* r) {
  r->stage = REAL_START;
  r->complete = r->negative = r->hexadecimal = r->after_point = r->negative_exponent = false;
  r->name = NULL;
  r->bits = r->count = r->scale = r->exponent = 0;
  decimal_clear(&r->digits);
}

static void add_digit(real_reader_t* r, unsigned digit) {
  if (r->after_point) r->scale--;
  if (r->count == (r->hexadecimal ? HEXADECIMAL_DIGITS : DECIMAL_DIGITS)) {
    r->scale++;
    if (digit) r->digits.inexact = true;
  } else if (r->count || digit) {
    r->count++;
    r->bits = r->bits << 4 | digit;
    if (!r->hexadecimal) __weft_decimal_multiply_add(&r->digits, 10, digit);
  }
}

static bool accept_in_digits(real_reader_t* r, unsigned c, unsigned lower_case) {
  const bool after_zero = r->stage == REAL_ZERO;
  r->stage = r->stage == REAL_SIGNED && c == '0' ? REAL_ZERO : REAL_DIGITS;
  const unsigned digit = digit_value(c);
  if (digit < (r->hexadecimal ? 16 : 10)) {
    add_digit(r, digit);
    r->complete = true;
  } else if (c == '.' && !r->after_point) {
    r->after_point = true;
  } else if (lower_case == 'x' && after_zero) {
    r->hexadecimal = true;
    r->complete = false;
  } else if (lower_case == (r->hexadecimal ? 'p' : 'e') && r->complete) {
    r->stage = REAL_EXPONENT_START;
    r->complete = false;
  } else {
    return false;
  }
  return true;
}

static bool accept_in_exponent(real_reader_t* r, unsigned c) {
  if (r->stage == REAL_EXPONENT_START) {
    r->stage = REAL_EXPONENT;
    r->negative_exponent = c == '-';
    if (c == '-' || c == '+') return true;
  }
  if (c - '0' > 9) return false;
  r->exponent = r->exponent * 10 + (c - '0');
  if (r->exponent > LARGEST_EXPONENT) r->exponent = LARGEST_EXPONENT;
  r->complete = true;
  return true;
}

static bool accept_in_name(real_reader_t* r, unsigned lower_case) {
  if (lower_case != r->name[r->count++]) return false;
  r->complete = r->count == SHORT_NAME_LENGTH || lower_case == 'y';
  if (!r->name[r->count]) r->stage = lower_case == '(' ? REAL_NAN_TAG : REAL_END;
  return true;
}

bool __weft_real_accept(real_reader_t* r, unsigned c) {
  const unsigned lower_case = c - 'A' < 26 ? c + ('a' - 'A') : c;
  if (r->stage == REAL_START) {
    r->stage = REAL_SIGNED;
    r->negative = c == '-';
    if (c == '-' || c == '+') return true;
  }
  if (r->stage == REAL_SIGNED && (lower_case == 'i' || lower_case == 'n')) {
    r->stage = REAL_NAME;
    r->name = lower_case == 'i' ? "infinity" : "nan(";
  }
  if (r->stage <= REAL_DIGITS) return accept_in_digits(r, c, lower_case);
  if (r->stage <= REAL_EXPONENT) return accept_in_exponent(r, c);
  if (r->stage == REAL_NAME) return accept_in_name(r, lower_case);
  if (r->stage == REAL_END) return false;
  r->complete = c == ')';
  if (r->complete) r->stage = REAL_END;
  return r->complete || c == '_' || digit_value(c) < 36;
}

/* Sets `bits` to the first 58 to 64 bits of digits * 10^scale. Returns the power of the lowest. */
static int decimal_to_binary(real_reader_t* r, int scale) {
  decimal_t* const n = &r->digits;
  int places = r->count + scale; /* before the point */
  if (places > FURTHEST_PLACE) places = FURTHEST_PLACE;
  if (places < -FURTHEST_PLACE) places = -FURTHEST_PLACE;
  n->lowest_place = places - r->count;

  const int bits_in_256_places = 850;
  const int shift = 61 - (places * bits_in_256_places >> 8);
  __weft_decimal_scale(n, shift);
  r->bits = 0;
  for (int place = __weft_decimal_top_place(n); place >= 0; place--) {
    r->bits = r->bits * 10 + __weft_decimal_digit(n, place);
  }
  n->inexact = __weft_decimal_has_digits_below(n, 0);
  return -shift;
}

static uint64_t magnitude(real_reader_t* r, bool is_double) {
  const uint64_t infinity = is_double ? DOUBLE_INFINITY : FLOAT_INFINITY;
  if (r->name) return *r->name == 'i' ? infinity : is_double ? DOUBLE_NAN : FLOAT_NAN;
  if (!r->count) return 0;

  const int exponent = r->negative_exponent ? -r->exponent : r->exponent;
  const int power =
      r->hexadecimal ? 4 * r->scale + exponent : decimal_to_binary(r, r->scale + exponent);
  const uint64_t bits = r->bits | r->digits.inexact;
  const uint64_t result = is_double ? __weft_round_double(0, power + 63 + DOUBLE_BIAS, bits)
                                    : __weft_round_float_64(0, power + 63 + FLOAT_BIAS, bits);

  /* A subnormal result is a range error only if it is not exact. */
  const int lowest_power = power + __builtin_ctzll(bits);
  const bool underflows =
      is_double ? !double_exponent(result) && lowest_power <= -DOUBLE_BIAS - DOUBLE_FRACTION_BITS
                : !float_exponent(result) && lowest_power <= -FLOAT_BIAS - FLOAT_FRACTION_BITS;
  if (underflows || result == infinity) errno = ERANGE;
  return result;
}

uint64_t __weft_real_value(real_reader_t* r, bool is_double) {
  const uint64_t sign = is_double ? join(SIGN, 0) : SIGN;
  return magnitude(r, is_double) | (r->negative ? sign : 0);
}

static NOINLINE uint64_t read_real(const char* text, char** end, bool is_double) {
  real_reader_t reader;
  __weft_real_start(&reader);
  const char *next = text, *number_end = text;
  while (is_space(*next)) next++;
  while (__weft_real_accept(&reader, *next++)) {
    if (reader.complete) number_end = next;
  }
  if (end) *end = (char*)number_end;
  return number_end == text ? 0 : __weft_real_value(&reader, is_double);
}

float strtof(const char* text, char** end) { return as_float(read_real(text, end, false)); }
double strtod(const char* text, char** end) { return as_double(read_real(text, end, true)); }
long double strtold(const char* text, char** end) { return strtod(text, end); }

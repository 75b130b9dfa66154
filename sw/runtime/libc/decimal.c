/* Exact digits, by long division of one large integer by another. */
#include "libc/decimal.h"

enum { FRACTION_BITS = DBL_MANT_DIG - 1, SPECIAL_EXPONENT = 0x7ff, EXPONENT_BIAS = 1023 };

/* The largest is 100 times 2^1074. */
typedef struct {
  unsigned length;
  uint32_t words[34]; /* the lowest first, and the last is not zero */
} natural_t;

static void multiply(natural_t* n, uint32_t factor) {
  uint32_t carry = 0;
  for (unsigned i = 0; i < n->length; i++) {
    const uint64_t product = (uint64_t)n->words[i] * factor + carry;
    n->words[i] = product;
    carry = product >> 32;
  }
  if (carry) n->words[n->length++] = carry;
}

static void shift_left(natural_t* n, unsigned bits) {
  for (; bits > 31; bits -= 31) multiply(n, 1u << 31);
  multiply(n, 1u << bits);
}

static int compare(const natural_t* a, const natural_t* b) {
  if (a->length != b->length) return a->length < b->length ? -1 : 1;
  for (unsigned i = a->length; i--;) {
    if (a->words[i] != b->words[i]) return a->words[i] < b->words[i] ? -1 : 1;
  }
  return 0;
}

static void subtract(natural_t* a, const natural_t* b) {
  uint32_t borrow = 0;
  for (unsigned i = 0; i < a->length; i++) {
    const uint64_t difference = (uint64_t)a->words[i] - (i < b->length ? b->words[i] : 0) - borrow;
    a->words[i] = difference;
    borrow = difference >> 63;
  }
  while (a->length && !a->words[a->length - 1]) a->length--;
}

/* Makes rest / unit the number over a power of ten, from 0.1 to below 1, and returns the power. */
static int scale(natural_t* rest, natural_t* unit, uint64_t significand, int power_of_two) {
  rest->words[0] = significand;
  rest->words[1] = significand >> 32;
  rest->length = rest->words[1] ? 2 : 1;
  unit->words[0] = unit->length = 1;
  shift_left(power_of_two < 0 ? unit : rest, power_of_two < 0 ? -power_of_two : power_of_two);
  int power = 0;
  for (; compare(rest, unit) < 0; power--) multiply(rest, 10);
  for (; compare(rest, unit) >= 0; power++) multiply(unit, 10);
  return power;
}

/* Returns the new number of digits. */
static int round_up(struct dtoa* out, int count) {
  while (count && out->digits[count - 1] == '9') count--;
  if (count) {
    out->digits[count - 1]++;
    return count;
  }
  out->digits[0] = '1';
  out->exp++;
  return 1;
}

static int zero(struct dtoa* out) {
  out->digits[0] = '0';
  out->exp = 0;
  return 1;
}

int __dtoa_engine(double x, struct dtoa* out, int most_digits, bool fixed, int decimals) {
  const uint64_t bits = (union {
                          double number;
                          uint64_t bits;
                        }){x}
                            .bits;
  const uint64_t leading_one = 1ull << FRACTION_BITS, fraction = bits & (leading_one - 1);
  const int exponent = bits >> FRACTION_BITS & SPECIAL_EXPONENT;
  out->flags = bits >> 63 ? DTOA_MINUS : 0;
  if (exponent == SPECIAL_EXPONENT) out->flags |= fraction ? DTOA_NAN : DTOA_INF;
  if (exponent == SPECIAL_EXPONENT || !(exponent || fraction)) return zero(out);

  natural_t rest, unit;
  const int power = scale(&rest, &unit, exponent ? leading_one | fraction : fraction,
                          (exponent ? exponent : 1) - EXPONENT_BIAS - FRACTION_BITS);
  if (fixed && decimals < most_digits - power) most_digits = decimals + power;
  if (most_digits < 0) return zero(out);
  out->exp = power - 1;

  int count = 0;
  char digit = '0';
  while (count < most_digits && rest.length) {
    multiply(&rest, 10);
    for (digit = '0'; compare(&rest, &unit) >= 0; digit++) subtract(&rest, &unit);
    out->digits[count++] = digit;
  }
  multiply(&rest, 2);
  const int against_half = compare(&rest, &unit);
  if (against_half > 0 || (against_half == 0 && digit % 2)) return round_up(out, count);
  return count ? count : zero(out);
}

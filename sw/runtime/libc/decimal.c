#include "libc/decimal.h"

enum { GROUP_BASE = 10000, MOST_TWOS = 18, MOST_FIVES = 8 };

static void drop_lowest_group(decimal_t* n) {
  n->inexact |= n->groups[0] != 0;
  n->lowest_place += GROUP_DIGITS;
  n->length--;
  for (unsigned i = 0; i < n->length; i++) n->groups[i] = n->groups[i + 1];
}

void __weft_decimal_multiply_add(decimal_t* n, uint32_t factor, uint32_t addend) {
  uint32_t carry = addend;
  for (unsigned i = 0; i < n->length; i++) {
    carry += n->groups[i] * factor;
    n->groups[i] = carry % GROUP_BASE;
    carry /= GROUP_BASE;
  }
  for (; carry; carry /= GROUP_BASE) {
    if (n->length == sizeof n->groups / sizeof *n->groups) drop_lowest_group(n);
    n->groups[n->length++] = carry % GROUP_BASE;
  }
}

void __weft_decimal_scale(decimal_t* n, int power_of_two) {
  while (power_of_two) {
    uint32_t factor = 1;
    for (int i = 0; i < MOST_TWOS && power_of_two > 0; i++, power_of_two--) factor *= 2;
    for (int i = 0; i < MOST_FIVES && power_of_two < 0; i++, power_of_two++) {
      factor *= 5;
      n->lowest_place--;
    }
    __weft_decimal_multiply_add(n, factor, 0);
  }
}

unsigned __weft_decimal_digit(const decimal_t* n, int place) {
  const unsigned index = place - n->lowest_place;
  if (index / GROUP_DIGITS >= n->length) return 0;
  unsigned group = n->groups[index / GROUP_DIGITS];
  for (unsigned i = index % GROUP_DIGITS; i; i--) group /= 10;
  return group % 10;
}

bool __weft_decimal_has_digits_below(const decimal_t* n, int place) {
  while (place > n->lowest_place) {
    if (__weft_decimal_digit(n, --place)) return true;
  }
  return n->inexact;
}

int __weft_decimal_top_place(const decimal_t* n) {
  if (!n->length) return 0;
  int place = n->lowest_place + n->length * GROUP_DIGITS - 1;
  while (!__weft_decimal_digit(n, place)) place--;
  return place;
}

void __weft_decimal_round(decimal_t* n, int place) {
  const unsigned next = __weft_decimal_digit(n, place - 1);
  const bool breaks_tie =
      __weft_decimal_digit(n, place) % 2 || __weft_decimal_has_digits_below(n, place - 1);
  if (next + breaks_tie <= 5) return;

  /* Adding 5 to the next digit carries into this one. */
  const unsigned index = place - 1 - n->lowest_place;
  unsigned half = 5;
  for (unsigned i = index % GROUP_DIGITS; i; i--) half *= 10;
  n->groups[index / GROUP_DIGITS] += half;
  __weft_decimal_multiply_add(n, 1, 0);
}

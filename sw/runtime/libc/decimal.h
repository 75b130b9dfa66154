/* Exact decimal numbers, through which doubles are printed and read. Halving one is multiplying it
 * by five and moving its point, so they need neither tables nor a divider. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* No double, and no number halfway between two, has more significant digits than this. */
enum { DECIMAL_DIGITS = 768, GROUP_DIGITS = 4 };

/* A digit's place is its power of ten. */
typedef struct {
  int lowest_place;
  unsigned length;
  bool inexact; /* there was no room for some digits below the lowest place, and one was not 0 */
  uint16_t groups[DECIMAL_DIGITS / GROUP_DIGITS + 2]; /* the lowest first; the last is not 0 */
} decimal_t;

static inline void decimal_clear(decimal_t* n) {
  n->lowest_place = n->length = 0;
  n->inexact = false;
}

/* Multiplies by `factor`, and adds `addend` at the lowest place. Neither may be above 400,000. */
void __weft_decimal_multiply_add(decimal_t* n, uint32_t factor, uint32_t addend);

void __weft_decimal_scale(decimal_t* n, int power_of_two);

/* Rounds a tie to even. The digits below `place` then mean nothing. */
void __weft_decimal_round(decimal_t* n, int place);

unsigned __weft_decimal_digit(const decimal_t* n, int place);
bool __weft_decimal_has_digits_below(const decimal_t* n, int place);

/* The place of the first digit. For zero it is 0. */
int __weft_decimal_top_place(const decimal_t* n);

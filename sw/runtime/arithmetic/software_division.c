#include "arithmetic/software_division.h"

#include <weft/timing.h>
#include <xcore/assert.h>

#include "arithmetic/words.h"

uint64_t __weft_divide(uint64_t dividend, uint32_t divisor) {
  __weft_trap_unless(high(dividend) < divisor);
  /* The steps that can only give the quotient's leading zeros are left out. */
  int steps = high(dividend) ? 32 : leading_zeros(divisor) - leading_zeros(low(dividend)) + 1;
  if (steps < 0) steps = 0;
  uint32_t rest = high(dividend) | shift_right(low(dividend), steps);
  /* The dividend's bits leave this word at the top as the quotient's come in at the bottom. */
  uint32_t bits = shift_left(low(dividend), 32 - steps);
  WEFT_BOUNDED(32, for (; steps > 0; steps--)) {
    const uint32_t overflows = rest >> 31;
    rest = rest << 1 | bits >> 31;
    bits <<= 1;
    if (overflows || rest >= divisor) rest -= divisor, bits++;
  }
  return join(rest, bits);
}

/* The words that the linker's code puts on the stack in place of a divide instruction. */
typedef struct {
  uint32_t dividend; /* becomes the quotient */
  uint32_t divisor;  /* becomes the remainder */
  uint32_t dividend_high;
} operands_t;

void __weft_ldivu_operands(operands_t* operands) {
  const uint64_t results =
      __weft_divide(join(operands->dividend_high, operands->dividend), operands->divisor);
  operands->dividend = low(results);
  operands->divisor = high(results);
}

void __weft_divu_operands(operands_t* operands) {
  operands->dividend_high = 0;
  __weft_ldivu_operands(operands);
}

static uint32_t negated_if(int condition, uint32_t x) { return condition ? -x : x; }

void __weft_divs_operands(operands_t* operands) {
  const int32_t dividend = operands->dividend, divisor = operands->divisor;
  __weft_trap_unless(dividend != INT32_MIN || divisor != -1);
  const uint64_t results =
      __weft_divide(negated_if(dividend < 0, dividend), negated_if(divisor < 0, divisor));
  operands->dividend = negated_if((dividend ^ divisor) < 0, low(results));
  operands->divisor = negated_if(dividend < 0, high(results));
}

// Drawing and comparing floating-point numbers of the type that the sweep is built for: float with
// -DFLOAT, long double with -DLONG_DOUBLE, or else double. F(sin) is the function for that type.
#pragma once

#include "sweep.h"

#include <float.h>
#include <math.h>

#ifdef FLOAT
typedef float real;
typedef uint32_t real_bits;
#define F(name) name##f
#define LIMIT(name) FLT_##name
#elif defined(LONG_DOUBLE) && defined(__xcore__)
typedef long double real;
typedef uint64_t real_bits;
#define F(name) name##l
#define LIMIT(name) LDBL_##name
#else
typedef double real;
typedef uint64_t real_bits;
#define F(name) name
#define LIMIT(name) DBL_##name
#endif

enum {
  FRACTION_BITS = LIMIT(MANT_DIG) - 1,
  BIAS = LIMIT(MAX_EXP) - 1,
  EXPONENTS = 2 * LIMIT(MAX_EXP) - 1,  // of finite numbers
};

typedef union {
  real number;
  real_bits bits;
} real_view;

static inline real_bits bits_of(real x) { return (real_view){.number = x}.bits; }
static inline real from_bits(real_bits bits) { return (real_view){.bits = bits}.number; }
static inline int exponent_of(real x) {
  return (real_bits)(bits_of(x) << 1) >> (FRACTION_BITS + 1);
}

// A number with that biased exponent, or with the nearest that is finite.
static inline real with_exponent(int exponent) {
  exponent = exponent < 0 ? 0 : exponent < EXPONENTS ? exponent : EXPONENTS - 1;
  const real_bits fraction = patterned_bits() >> (64 - FRACTION_BITS);
  const real x = from_bits((real_bits)exponent << FRACTION_BITS | fraction);
  return below(2) ? x : -x;
}

// A number from about 2^-spread to 2^spread times another.
static inline real around(real x, int spread) {
  return with_exponent(exponent_of(x) + below(2 * spread + 1) - spread);
}

// A few ulps from x or -x.
static inline real beside(real x) {
  if (x != 0 && isfinite(x + x)) x = from_bits(bits_of(x) + below(3) - 1);
  return below(2) ? x : -x;
}

static inline real corner(unsigned index) {
  static const real magnitudes[] = {0, INFINITY, NAN, 1,   LIMIT(TRUE_MIN), LIMIT(MIN), LIMIT(MAX),
                                    2, 0.5,      3,   2.5, M_PI_2};
  const real x = magnitudes[index / 2 % COUNT(magnitudes)];
  return index % 2 ? -x : x;
}
enum { CORNERS = 24 };

// The operands of the current case.
static real x, y, z;

// Every pair of corners, every exponent, and then the numbers that programs mostly have. The long
// double functions are the double ones under other names, so the corners are enough for them.
// A sweep of slow functions takes one in THINNING of the exponents in each round.
#ifndef THINNING
#define THINNING 1
#endif
#ifdef LONG_DOUBLE
enum { OPERAND_CASES = CORNERS * CORNERS };
#else
enum { OPERAND_CASES = CORNERS * CORNERS + (EXPONENTS + 1200) / THINNING };
#endif

static inline void draw_operands(int i) {
  const int after_corners = i % OPERAND_CASES - CORNERS * CORNERS;
  if (after_corners < 0) {
    x = corner(i % OPERAND_CASES);
    y = corner(i % OPERAND_CASES / CORNERS);
    if (i >= OPERAND_CASES) x = beside(x), y = beside(y);
  } else {
    const int kind = below(8);
    const int exponent = after_corners * THINNING + i / OPERAND_CASES % THINNING;
    x = exponent < EXPONENTS ? with_exponent(exponent) : around(1, kind < 6 ? 10 : 64);
    y = kind == 0   ? with_exponent(below(EXPONENTS))
        : kind == 1 ? corner(below(CORNERS))
        : kind == 2 ? beside(x)
        : kind == 3 ? around(x, FRACTION_BITS + 4)
        : kind == 4 ? around(x, 2)
                    : around(1, 8);
  }
  DESCRIBE("%a, %a", x, y);
  errno = 0;
}

#define OPERANDS(name) \
  for (int i = (begin(name), 0); i < OPERAND_CASES * ROUNDS && (draw_operands(i), true); i++)

#ifdef __xcore__

static inline void expect_real(real result) { expect_bytes(&result, sizeof result); }
static inline void expect_arithmetic(real result) { expect_real(result); }
static inline void expect_errno(real result) { expect_small(((void)result, error_code())); }
#define EXPECT_NEAR(result, precise, scale, ulps) expect_real(result)

#else

static inline real receive_real(void) {
  real got;
  receive(&got, sizeof got);
  return got;
}

// The same bits, or any NaN for a NaN.
static inline void expect_real(real expected) {
  const real got = receive_real();
  if (isnan(expected) ? !isnan(got) : bits_of(got) != bits_of(expected)) {
    WRONG("%a, not %a", got, expected);
  }
}

// The same bits, and the default NaN for a NaN.
static inline void expect_arithmetic(real expected) {
  const real got = receive_real();
  if (bits_of(got) != bits_of(isnan(expected) ? NAN : expected)) WRONG("%a, not %a", got, expected);
}

// C lets the library choose whether an underflow sets errno.
static inline void expect_errno(real result) {
  const int expected = error_code();
  int8_t got;
  receive(&got, sizeof got);
  const bool is_optional = fabs(result) <= LIMIT(MIN) && got != 1 && expected != 1;
  if (got != expected && !is_optional) WRONG("error %d, not %d", got, expected);
}

// An infinity counts as the number after the largest.
static inline long double clamped(long double value) {
  const long double limit = ldexpl(1, LIMIT(MAX_EXP));
  return fabsl(value) > limit ? copysignl(limit, value) : value;
}

// An ulp is that of the precise result, or that of `scale` if it is larger.
static inline void check_near(real got, long double precise, long double scale, double ulps) {
  if (isnan(precise) || isnan(got)) {
    if (isnan(precise) != isnan(got)) WRONG("%a, not %La", got, precise);
    return;
  }
  const long double size = fmaxl(fmaxl(fabsl(clamped(precise)), clamped(scale)), LIMIT(MIN));
  const double error =
      fabsl(clamped(got) - clamped(precise)) / ldexpl(1, ilogbl(size) - FRACTION_BITS);
  const bool is_special = !scale && (precise == 0 || isinf(precise) || !isfinite(x) || x == 0);
  const bool has_wrong_sign = !scale && !signbit(got) != !signbit(precise);
  if (has_wrong_sign || (is_special ? got != (real)precise : error > ulps)) {
    WRONG("%a, not %La (%.3g ulps)", got, precise, error);
  }
  if (error > section.worst_ulps) section.worst_ulps = error;
}

_Static_assert(LDBL_MANT_DIG >= 64, "the precise results need more bits than a double has");
#define EXPECT_NEAR(result, precise, scale, ulps) \
  ((void)(result), check_near(receive_real(), precise, scale, ulps))

#endif

// The function is within `ulps` of its precise value, and sets errno as the host's does. A value at
// the very end of the range may overflow in one library only, so its errno is left open too.
#define NEAR_SCALED(function, ulps, scale, ...)                                                  \
  OPERANDS(#function) {                                                                          \
    ON_HOST(const long double precise = function##l(__VA_ARGS__); errno = 0;)                    \
    const real result = F(function)(__VA_ARGS__);                                                \
    expect_errno(ON_HOST(fabsl(fabsl(precise) / LIMIT(MAX) - 1) < LIMIT(EPSILON) ? 0 :) result); \
    EXPECT_NEAR(result, precise, scale, ulps);                                                   \
  }
#define NEAR(function, ulps, ...) NEAR_SCALED(function, ulps, 0, __VA_ARGS__)

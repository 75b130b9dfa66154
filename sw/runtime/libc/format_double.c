/* printf's %a, %e, %f and %g, with every digit exact. */
#include "arithmetic/binary.h"
#include "libc/decimal.h"
#include "libc/format.h"

enum { DEFAULT_PRECISION = 6, HEXADECIMAL_PLACES = DOUBLE_FRACTION_BITS / 4 };

/* A rounded number, and which of its digits to print. */
typedef struct {
  int first_place;
  int point_place; /* of the digit before the point */
  int places;      /* after the point */
  int exponent;
  char exponent_letter; /* 'e', 'p', or 0 for no exponent */
  uint64_t significand; /* the digits for 'p' */
  decimal_t decimal;    /* the digits otherwise */
} layout_t;

static unsigned digit_at(const layout_t* n, int place) {
  if (n->exponent_letter != 'p') return __weft_decimal_digit(&n->decimal, place);
  if (place < -HEXADECIMAL_PLACES) return 0;
  return shift_right_64(n->significand, 4 * (HEXADECIMAL_PLACES + place)) % 16;
}

static void drop_trailing_zeros(layout_t* n) {
  while (n->places && !digit_at(n, n->point_place - n->places)) n->places--;
}

static void lay_out_hexadecimal(layout_t* n, int precision, int power) {
  n->exponent_letter = 'p';
  n->exponent = n->significand ? power : 0;
  n->first_place = n->point_place = 0;
  n->places = precision;
  if (precision < 0) {
    n->places = HEXADECIMAL_PLACES;
    drop_trailing_zeros(n);
  } else if (precision < HEXADECIMAL_PLACES) {
    const uint64_t under_half = shift_right_64(DOUBLE_FRACTION, 4 * precision + 1);
    n->significand += under_half + digit_at(n, -precision) % 2;
  }
}

static void lay_out_decimal(layout_t* n, const conversion_t* c, int power) {
  decimal_t* const decimal = &n->decimal;
  decimal_clear(decimal);
  for (int i = 0; i < 4; i++, n->significand <<= 16) {
    __weft_decimal_multiply_add(decimal, 1 << 16, n->significand >> 48);
  }
  if (decimal->length) __weft_decimal_scale(decimal, power - DOUBLE_FRACTION_BITS);

  const unsigned style = to_lower(c->letter);
  n->places = c->precision < 0 ? DEFAULT_PRECISION : c->precision;
  if (style == 'g' && n->places) n->places--; /* its precision counts the first digit too */
  __weft_decimal_round(decimal, (style == 'f' ? 0 : __weft_decimal_top_place(decimal)) - n->places);
  const int top = __weft_decimal_top_place(decimal);

  if (style == 'e' || (style == 'g' && (top < -4 || top > n->places))) {
    n->exponent_letter = 'e';
    n->exponent = n->first_place = n->point_place = top;
  } else {
    n->exponent_letter = 0;
    n->first_place = top > 0 ? top : 0;
    n->point_place = 0;
    if (style == 'g') n->places -= top;
  }
  if (style == 'g' && !(c->flags & FLAG_ALTERNATE)) drop_trailing_zeros(n);
}

static char in_case(const conversion_t* c, char letter) {
  return letter - (to_lower(c->letter) - c->letter);
}

/* Writes the exponent's text backwards, and returns its length. */
static int reversed_exponent(const layout_t* n, const conversion_t* c, char* text) {
  if (!n->exponent_letter) return 0;
  const int fewest_digits = n->exponent_letter == 'e' ? 2 : 1;
  int length = 0;
  for (unsigned rest = __builtin_abs(n->exponent); rest || length < fewest_digits; rest /= 10) {
    text[length++] = '0' + rest % 10;
  }
  text[length++] = n->exponent < 0 ? '-' : '+';
  text[length++] = in_case(c, n->exponent_letter);
  return length;
}

static void print_double(printer_t* p) {
  conversion_t* const c = &p->conversion;
  char prefix[4] = {sign_char(c, double_sign(p->value))};
  if (!double_is_finite(p->value)) {
    c->flags &= ~FLAG_ZEROS;
    __weft_print_field_start(p, prefix, 3);
    for (const char* name = double_is_nan(p->value) ? "nan" : "inf"; *name; name++) {
      __weft_print_char(p, in_case(c, *name));
    }
    return;
  }

  layout_t n;
  const int exponent = double_exponent(p->value);
  const int power = (exponent ? exponent : 1) - DOUBLE_BIAS;
  n.significand = (p->value & DOUBLE_FRACTION) | (exponent ? DOUBLE_FRACTION + 1 : 0);
  if (to_lower(c->letter) == 'a') {
    char* const after_sign = prefix + (prefix[0] != 0);
    after_sign[0] = '0';
    after_sign[1] = in_case(c, 'x');
    lay_out_hexadecimal(&n, c->precision, power);
  } else {
    lay_out_decimal(&n, c, power);
  }

  char suffix[sizeof "p-1022"];
  int suffix_length = reversed_exponent(&n, c, suffix);
  const bool has_point = n.places || c->flags & FLAG_ALTERNATE;
  const int last_place = n.point_place - n.places;
  __weft_print_field_start(p, prefix, n.first_place - last_place + 1 + has_point + suffix_length);
  for (int place = n.first_place; place >= last_place; place--) {
    __weft_print_char(p, digit_char(c, digit_at(&n, place)));
    if (place == n.point_place && has_point) __weft_print_char(p, '.');
  }
  while (suffix_length) __weft_print_char(p, suffix[--suffix_length]);
}

int __d_vfprintf(FILE* stream, const char* format, va_list arguments) {
  printer_t printer;
  __weft_print_start(&printer, stream, format, arguments);
  while (__weft_print_until_double(&printer)) print_double(&printer);
  return print_result(&printer);
}

/* printf, but for doubles. picolibc's has no %n, and cuts long precisions short. */
#include "libc/format.h"

#include "arithmetic/words.h"

/* ---- The format ---- */

NOINLINE int __weft_format_number(const char** text) {
  unsigned number = 0;
  for (unsigned digit; (digit = **text - '0') < 10; ++*text) number = number * 10 + digit;
  return number;
}

NOINLINE int __weft_format_position(const char** text) {
  const char* after = *text;
  const int position = __weft_format_number(&after);
  if (*after != '$') return NEXT_ARGUMENT;
  *text = after + 1;
  return position;
}

/* Returns 1 << i if `c` is set[i], or else 0. */
static NOINLINE unsigned bit_in(const char* set, unsigned c) {
  for (unsigned bit = 1; *set; set++, bit <<= 1) {
    if (*set == c) return bit;
  }
  return 0;
}

NOINLINE unsigned __weft_format_length(const char** text) {
  enum { SHORT = 1, LONG = 2, ALWAYS_64_BITS = 4 | 8 };
  unsigned bytes = sizeof(int);
  for (unsigned kind, seen = 0; (kind = bit_in("hljLzt", **text)); seen |= kind, ++*text) {
    if (kind == SHORT) bytes /= 2;
    if (kind & (ALWAYS_64_BITS | (seen & LONG))) bytes = sizeof(long long);
  }
  return bytes;
}

/* ---- The arguments ---- */

static bool takes_two_words(unsigned bytes, unsigned letter) {
  return is_floating(letter) || (bytes > sizeof(int) && letter != 'n');
}

/* Only the format tells how large a numbered argument is. */
static NOINLINE bool is_two_words(const char* text, int position) {
  while (*text) {
    if (*text++ != '%') continue;
    if (__weft_format_position(&text) == position) {
      while (*text && *text < 'A') text++; /* the flags, the width and the precision */
      const unsigned bytes = __weft_format_length(&text);
      return takes_two_words(bytes, *text);
    }
    if (*text) text++;
  }
  return false;
}

static uint32_t take_word(printer_t* p, int position) {
  if (position != NEXT_ARGUMENT) {
    va_copy(p->remaining, p->arguments);
    while (--position) {
      (void)va_arg(p->remaining, uint32_t);
      if (is_two_words(p->format, position)) (void)va_arg(p->remaining, uint32_t);
    }
  }
  return va_arg(p->remaining, uint32_t);
}

/* Reads a width or a precision. */
static int take_amount(printer_t* p) {
  if (*p->next != '*') return __weft_format_number(&p->next);
  p->next++;
  return take_word(p, __weft_format_position(&p->next));
}

/* Reads what follows a %, and takes its arguments. Returns false if it is not one that has any. */
static NOINLINE bool take_conversion(printer_t* p) {
  conversion_t* const c = &p->conversion;
  const int position = __weft_format_position(&p->next);
  c->flags = 0;
  for (unsigned flag; (flag = bit_in(FORMAT_FLAGS, *p->next)); p->next++) c->flags |= flag;
  c->width = take_amount(p);
  if (c->width < 0) {
    c->width = -c->width;
    c->flags |= FLAG_LEFT;
  }
  c->precision = -1;
  if (*p->next == '.') {
    p->next++;
    c->precision = take_amount(p);
  }
  c->bytes = __weft_format_length(&p->next);
  c->letter = *p->next;
  if (!bit_in("diouxXcspnaAeEfFgG", c->letter)) return false;
  p->next++;
  p->value = take_word(p, position);
  if (takes_two_words(c->bytes, c->letter)) p->value |= join(take_word(p, NEXT_ARGUMENT), 0);
  return true;
}

/* ---- The fields ---- */

NOINLINE void __weft_print_char(printer_t* p, char c) {
  p->count++;
  if (!p->failed) p->failed = p->stream->put(c, p->stream) < 0;
}

static NOINLINE void pad_until(printer_t* p, int count, char c) {
  while (p->count < count) __weft_print_char(p, c);
}

void __weft_print_field_start(printer_t* p, const char* prefix, int length) {
  const unsigned flags = p->conversion.flags;
  p->field_end = p->count + p->conversion.width;
  const int body_start = flags & FLAG_LEFT ? 0 : p->field_end - length;
  int prefix_start = body_start;
  for (const char* c = prefix; *c; c++) prefix_start--;
  if (!(flags & FLAG_ZEROS)) pad_until(p, prefix_start, ' ');
  while (*prefix) __weft_print_char(p, *prefix++);
  pad_until(p, body_start, '0');
}

static void print_text(printer_t* p, const char* text, int length) {
  p->conversion.flags &= ~FLAG_ZEROS;
  __weft_print_field_start(p, "", length);
  while (length--) __weft_print_char(p, *text++);
}

/* Divides by `base` and returns the remainder, by multiplying: a core may have no divider. The base
 * is 16 at most, for which this reciprocal is exact enough on 12 bits. */
static unsigned take_digit(uint64_t* value, unsigned base) {
  const unsigned reciprocal = base == 10  ? 0x10000 / 10 + 1
                              : base == 8 ? 0x10000 / 8
                                          : 0x10000 / 16;
  uint8_t* const bytes = (uint8_t*)value;
  unsigned rest = 0;
  for (int i = high(*value) ? 8 : 4; i--;) {
    rest = rest << 8 | bytes[i];
    const unsigned quotient = rest * reciprocal >> 16;
    bytes[i] = quotient;
    rest -= quotient * base;
  }
  return rest;
}

static void print_integer(printer_t* p) {
  conversion_t* const c = &p->conversion;
  const bool is_signed = c->letter == 'd' || c->letter == 'i';
  char prefix[3] = {0};
  unsigned base = 10;

  if (c->bytes <= sizeof(int)) {
    const unsigned unused_bits = 32 - 8 * c->bytes;
    const uint32_t at_top = shift_left(p->value, unused_bits);
    p->value = is_signed ? (int64_t)((int32_t)at_top >> unused_bits) : at_top >> unused_bits;
  }
  if (is_signed) {
    prefix[0] = sign_char(c, (int64_t)p->value < 0);
    if (prefix[0] == '-') p->value = -p->value;
  } else if (c->letter == 'o') {
    base = 8;
  } else if (c->letter != 'u') {
    base = 16;
    if (p->value && (c->flags & FLAG_ALTERNATE || c->letter == 'p')) {
      prefix[0] = '0';
      prefix[1] = c->letter == 'X' ? 'X' : 'x';
    }
  }

  char digits[22];
  int count = 0;
  while (p->value) digits[count++] = digit_char(c, take_digit(&p->value, base));
  int length = 1;
  if (c->precision >= 0) {
    length = c->precision;
    c->flags &= ~FLAG_ZEROS;
  }
  if (length <= count) length = count + (base == 8 && c->flags & FLAG_ALTERNATE);
  __weft_print_field_start(p, prefix, length);
  while (length--) __weft_print_char(p, length < count ? digits[length] : '0');
}

/* Not inlined, so that its frame and that of take_conversion are never on the stack together. */
static NOINLINE void print_field(printer_t* p) {
  const conversion_t* const c = &p->conversion;
  char* const pointer = (char*)low(p->value);
  if (c->letter == 'c' || c->letter == 's') {
    const char* text = (const char*)&p->value;
    int length = 1;
    if (c->letter == 's') {
      text = pointer ? pointer : "(null)";
      for (length = 0; length != c->precision && text[length];) length++;
    }
    print_text(p, text, length);
  } else if (c->letter == 'n') {
    store_integer(pointer, c->bytes, (unsigned)p->count);
  } else {
    print_integer(p);
  }
}

void __weft_print_start(printer_t* p, FILE* stream, const char* format, va_list arguments) {
  p->stream = stream;
  p->count = p->field_end = 0;
  p->failed = !(stream->flags & __SWR);
  p->format = p->next = format;
  va_copy(p->arguments, arguments);
  va_copy(p->remaining, arguments);
}

bool __weft_print_until_double(printer_t* p) {
  for (;;) {
    pad_until(p, p->field_end, ' ');
    const char c = *p->next++;
    if (!c) return false;
    if (c == '%') {
      if (take_conversion(p)) {
        if (is_floating(p->conversion.letter)) return true;
        print_field(p);
        continue;
      }
      /* Any other letter is left to be printed after the %, which shows the mistake. */
      if (p->conversion.letter == '%') p->next++;
    }
    __weft_print_char(p, c);
  }
}

/* Clang calls this version only when no argument is a double. */
int __i_vfprintf(FILE* stream, const char* format, va_list arguments) {
  printer_t printer;
  __weft_print_start(&printer, stream, format, arguments);
  if (__weft_print_until_double(&printer)) return EOF;
  return print_result(&printer);
}

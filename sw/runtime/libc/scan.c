/* scanf. picolibc's has no %a or %Lf, and reads only the first 17 digits of a number. */
#include <limits.h>
#include <string.h>

#include "libc/format.h"
#include "libc/readers.h"

typedef struct {
  FILE* stream;
  int count;      /* of characters taken */
  unsigned width; /* how many more the current field may take */
} scanner_t;

typedef enum { MATCHED, MISMATCH, INPUT_ENDED } outcome_t;

static int peek(scanner_t* s) {
  return s->width && !feof(s->stream) ? ungetc(fgetc(s->stream), s->stream) : EOF;
}

static char take(scanner_t* s) {
  s->count++;
  s->width--;
  return fgetc(s->stream);
}

static void skip_spaces(scanner_t* s) {
  s->width = UINT_MAX;
  while (is_space(peek(s))) take(s);
}

static outcome_t match(scanner_t* s, char expected) {
  s->width = 1;
  const int c = peek(s);
  if (c != expected) return c == EOF ? INPUT_ENDED : MISMATCH;
  take(s);
  return MATCHED;
}

/* Each of these stores its field at `place`, unless that is null, and says whether it matched. */

static bool scan_integer(scanner_t* s, unsigned letter, void* place, unsigned bytes) {
  const bool is_signed = letter == 'd' || letter == 'i';
  integer_reader_t reader = {.base = letter == 'i' ? 0 : letter == 'o' ? 8 : 16};
  if (letter == 'd' || letter == 'u') reader.base = 10;
  while (__weft_integer_accept(&reader, peek(s))) take(s);
  if (reader.complete && place) {
    const uint64_t most = is_signed ? INT64_MAX : UINT64_MAX;
    store_integer(place, bytes, __weft_integer_value(&reader, is_signed, most));
  }
  return reader.complete;
}

static bool scan_real(scanner_t* s, void* place, bool is_double) {
  real_reader_t reader;
  __weft_real_start(&reader);
  while (__weft_real_accept(&reader, peek(s))) take(s);
  if (reader.complete && place) {
    store_integer(place, is_double ? sizeof(double) : sizeof(float),
                  __weft_real_value(&reader, is_double));
  }
  return reader.complete;
}

/* `set` is the text between the brackets of %[, and `end` the closing one. */
static bool is_in_set(int c, const char* set, const char* end) {
  const bool inverted = *set == '^';
  set += inverted;
  for (const char* member = set; member < end; member++) {
    const bool is_range =
        *member == '-' && member > set && member + 1 < end && member[-1] <= member[1];
    if (is_range ? member[-1] <= c && c <= member[1] : *member == c) return !inverted;
  }
  return inverted;
}

static bool scan_text(scanner_t* s, unsigned letter, char* place, const char** format) {
  const char *const set = *format, *end = set;
  if (letter == '[') {
    end += *end == '^';
    end = strchr(end + (*end == ']'), ']');
    if (!end) return false;
    *format = end + 1;
  }
  const int start = s->count;
  for (int c; (c = peek(s)) != EOF; take(s)) {
    if (letter == 's' ? is_space(c) : letter == '[' && !is_in_set(c, set, end)) break;
    if (place) *place++ = c;
  }
  if (s->count == start) return false;
  if (letter == 'c') return s->width == 0;
  if (place) *place = '\0';
  return true;
}

typedef struct {
  va_list all, remaining;
  int stored;
} results_t;

static void* take_place(results_t* results, int position) {
  if (position != NEXT_ARGUMENT) {
    va_copy(results->remaining, results->all);
    while (--position) (void)va_arg(results->remaining, void*);
  }
  return va_arg(results->remaining, void*);
}

/* Acts on the conversion after a %, and moves `format` past it. */
static outcome_t convert(scanner_t* s, const char** format, results_t* results) {
  const int position = __weft_format_position(format);
  const bool is_stored = **format != '*';
  *format += !is_stored;
  const unsigned width = __weft_format_number(format);
  const bool is_long = **format == 'l' || **format == 'L';
  const unsigned bytes = __weft_format_length(format);
  const unsigned letter = *(*format)++;
  if (!letter || !strchr("%ncs[diouxXpaAeEfFgG", letter)) return MISMATCH;

  if (!strchr("nc[", letter)) skip_spaces(s);
  if (letter == '%') return match(s, '%');
  void* const place = is_stored ? take_place(results, position) : NULL;
  if (letter == 'n') {
    if (place) store_integer(place, bytes, s->count);
    return MATCHED;
  }

  s->width = width ? width : letter == 'c' ? 1 : UINT_MAX;
  if (peek(s) == EOF) return INPUT_ENDED;
  const bool matched = strchr("cs[", letter) ? scan_text(s, letter, place, format)
                       : is_floating(letter) ? scan_real(s, place, is_long)
                                             : scan_integer(s, letter, place, bytes);
  results->stored += matched && is_stored;
  return matched ? MATCHED : MISMATCH;
}

int vfscanf(FILE* stream, const char* format, va_list arguments) {
  scanner_t scanner = {.stream = stream};
  results_t results = {.stored = 0};
  va_copy(results.all, arguments);
  va_copy(results.remaining, arguments);
  outcome_t outcome = MATCHED;
  while (*format && outcome == MATCHED) {
    const char c = *format++;
    if (is_space(c)) {
      skip_spaces(&scanner);
    } else {
      outcome = c == '%' ? convert(&scanner, &format, &results) : match(&scanner, c);
    }
  }
  return outcome == INPUT_ENDED && !results.stored ? EOF : results.stored;
}

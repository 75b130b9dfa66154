// strtod, strtol and scanf, on numbers at every exponent and on text that is nearly a number.
#include "reals.h"

static char text[2400];

static void expect_reals(void) {
  DESCRIBE("\"%.1900s\"", text);
  char* end;
  errno = 0;
  const double wide = strtod(text, &end);
  // Libraries may differ on whether a number that rounds up to the least normal one underflowed.
  expect_small(fabs(wide) == DBL_MIN ? 0 : error_code());
  expect_real(wide);
  expect_integer(end - text);
  errno = 0;
  const float narrow = strtof(text, &end);
  expect_small(fabsf(narrow) == FLT_MIN ? 0 : error_code());
  expect_real(narrow);
}

// Writes the number halfway between two neighbours, in full, by adding their digits.
static void write_halfway(double lower, double upper) {
  static char other[1400];
  const int length = sprintf(other, "%#0*.*f", upper < 1 ? 0 : 380, upper < 1 ? 1075 : 60, upper);
  sprintf(text, "%#0*.*f", length, upper < 1 ? 1075 : 60, lower);
  int carry = 0;
  for (int i = length; i--;) {
    if (text[i] == '.') continue;
    carry += text[i] - '0' + other[i] - '0';
    text[i] = carry % 10;
    carry /= 10;
  }
  for (int i = 0; i < length; i++) {
    if (text[i] == '.') continue;
    carry = carry * 10 + text[i];
    text[i] = '0' + carry / 2;
    carry %= 2;
  }
}

static void ties(void) {
  CASES("halfway", 64) {
    x = fabs(i % 8 < 2 ? with_exponent(below(3)) : around(1, i % 2 ? 150 : BIAS - 1));
    if (i % 2) x = (float)fmin(x, 1e38);
    write_halfway(x, i % 2 ? nextafterf(x, INFINITY) : nextafter(x, INFINITY));
    expect_reals();
    strcat(text, "00000000000000000001");
    expect_reals();
    char* last = text + strlen(text) - 1;
    for (*last = '0'; *last == '0' || *last == '.'; last--) *last = *last == '.' ? '.' : '9';
    --*last;
    expect_reals();
  }
}

static void numbers(void) {
  OPERANDS("printed numbers") {
    const int precision = below(25);
    sprintf(text, below(4) ? "%.*e" : "%.*a", precision, x);
    expect_reals();
  }
  CASES("random digits", 1000) {
    const bool is_hexadecimal = below(2);
    char* end = stpcpy(text, is_hexadecimal ? "0x" : "");
    const int length = 1 + below(30), point = below(32);
    for (int i = 0; i < length; i++) {
      if (i == point) *end++ = '.';
      *end++ = below(2) ? "0089"[below(4)] : "0123456789abcdeF"[below(is_hexadecimal ? 16 : 10)];
    }
    const int range = below(2) ? 50 : is_hexadecimal ? 1200 : 350;
    sprintf(end, "%c%d", is_hexadecimal ? 'p' : 'e', below(2 * range) - range);
    expect_reals();
  }
}

static void draw_scraps(const char* const* scraps, unsigned count) {
  *text = '\0';
  for (int left = 1 + below(5); left; left--) strcat(text, scraps[below(count)]);
}

static void syntax(void) {
  static const char* const scraps[] = {" ",
                                       "\n",
                                       "+",
                                       "-",
                                       "0",
                                       "0",
                                       "1",
                                       "25",
                                       ".",
                                       "0x",
                                       "0X",
                                       "x",
                                       "e",
                                       "E",
                                       "e-",
                                       "p",
                                       "p+",
                                       "f",
                                       "in",
                                       "inf",
                                       "INF",
                                       "inity",
                                       "nan",
                                       "NaN(",
                                       "(",
                                       ")",
                                       "_",
                                       "e5",
                                       "p-1074",
                                       "e308",
                                       "\xe9",
                                       "\b",
                                       "e99999999999",
                                       "e-99999999999"};
  CASES("syntax of reals", 4000) {
    draw_scraps(scraps, COUNT(scraps));
    expect_reals();
  }
}

// A long has 32 bits on Weft, whatever it has on the host.
#ifndef __xcore__
static long long in_32_bits(const char* text, char** end, int base, bool is_signed) {
  const long long n = strtoll(text, end, base);
  const long long most = is_signed ? INT32_MAX : UINT32_MAX, least = is_signed ? INT32_MIN : -most;
  if (n >= least && n <= most) return is_signed ? n : (uint32_t)n;
  errno = ERANGE;
  return is_signed && n < 0 ? least : most;
}
#define strtol(...) in_32_bits(__VA_ARGS__, true)
#define strtoul(...) in_32_bits(__VA_ARGS__, false)
#endif

#define EXPECT_PARSED(function)                 \
  do {                                          \
    char* end;                                  \
    errno = 0;                                  \
    expect_integer(function(text, &end, base)); \
    expect_small(error_code());                 \
    expect_small(end - text);                   \
  } while (0)

static void integers(void) {
  static const char* const scraps[] = {" ",
                                       "\t",
                                       "+",
                                       "-",
                                       "-",
                                       "0",
                                       "0x",
                                       "0X",
                                       "7",
                                       "8",
                                       "f",
                                       "Z",
                                       "@",
                                       "`",
                                       "{",
                                       ":",
                                       "\xe1",
                                       "2147483647",
                                       "2147483648",
                                       "4294967295",
                                       "4294967296",
                                       "7fffffff",
                                       "80000000",
                                       "ffffffff",
                                       "00000000",
                                       "9223372036854775807",
                                       "9223372036854775808",
                                       "18446744073709551615",
                                       "18446744073709551616"};
  static const int bases[] = {0, 0, 10, 10, 16, 16, 8, 2, 32, 36};
  CASES("integers", 3000) {
    draw_scraps(scraps, COUNT(scraps));
    const int base = PICK(bases);
    DESCRIBE("\"%s\" in base %d", text, base);
    EXPECT_PARSED(strtol);
    EXPECT_PARSED(strtoul);
    EXPECT_PARSED(strtoll);
    EXPECT_PARSED(strtoull);
  }
}

// glibc takes some text that C says does not match, such as "1e" and "0x", so there is none here.
static void scanning(void) {
  static const char* const scraps[] = {" ",     "\n",  ",",  "%",   "]",      "q",    "-12", "7",
                                       "0x1b,", "017", "+3", "2.5", "1.5e3,", "inf,", "qrs"};
  static const char* const conversions[] = {
      "%d",    "%i",    "%u",       "%o", "%x",  "%hhd", "%hi", "%lld",  "%jx",
      "%f",    "%lf",   "%la",      "%G", "%s",  "%2s",  "%c",  " %c",   "%[q-s]",
      "%[^,]", "%[]q]", "%2[-0-9]", "%n", ",%d", "%%%d", "q%n", " %hhn", "%1d"};
  CASES("scanf", 4000) {
    draw_scraps(scraps, COUNT(scraps));
    char format[32];
    strcpy(format, PICK(conversions));
    strcat(format, PICK(conversions));
    DESCRIBE("\"%s\" by \"%s\"", text, format);
    if (strchr(text, 'x') && strstr(format, "%2")) continue;
    uint64_t first[5] = {0}, second[5] = {0};
    int length = -1;
    expect_small(sscanf(text, strcat(format, "%n"), first, second, &length));
    expect_small(length);
    expect_bytes(first, 16);
    expect_bytes(second, 16);
  }
}

int main(void) {
  numbers();
  ties();
  syntax();
  integers();
  scanning();
  return finish();
}

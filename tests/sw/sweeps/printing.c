// printf, with every flag, width, precision and length.
#include "reals.h"

#include <stddef.h>

static char format[40], text[1800];

static void draw_format(const char* length, const char* letters, int longest) {
  char* end = format;
  *end++ = '[';
  *end++ = '%';
  for (int flags = below(4); flags; flags--) *end++ = "-+ #0"[below(5)];
  if (below(2)) end += sprintf(end, "%d", 1 + below(30));
  if (below(4)) end += sprintf(end, ".%d", below(below(16) ? 20 : longest));
  sprintf(end, "%s%c]", length, letters[below(strlen(letters))]);
}

#define PRINT(...)                                              \
  do {                                                          \
    const int count = snprintf(text, sizeof text, __VA_ARGS__); \
    expect_text(text);                                          \
    expect_small(count - strlen(text));                         \
  } while (0)

static void integers(void) {
  static const char* const lengths[] = {"hh", "h", "", "ll", "j", "l", "z", "t"};
  CASES("integers", 4000) {
    const int length = below(COUNT(lengths));
    draw_format(lengths[length], "diouxX", 300);
    uint64_t n = patterned_bits();
    n >>= below(64);
    if (below(2)) n = -n;
    DESCRIBE("%s, %#llx", format, (long long)n);
    if (length < 3) {
      PRINT(format, (int)n);
    } else if (length < 5) {
      PRINT(format, n);
    } else {
      PRINT(format, strpbrk(format, "di") ? (long)(int32_t)n : (long)(uint32_t)n);
    }
  }
}

static void doubles(void) {
  OPERANDS("doubles") {
    draw_format("", "aAeEfFgG", 1200);
    // glibc drops the zeros that %#g should keep when rounding moves it to the other style.
    if (strchr(format, '#') && strpbrk(format, "gG")) x = around(1, 0);
    DESCRIBE("%s, %a", format, x);
    PRINT(format, x);
  }
  CASES("ties and carries", 2000) {
    static const double scales[] = {1, 2, 8, 10, 64, 1000, 1e5, 1e-3};
    x = below(2) ? below(20000) : 999990 + below(20);
    x /= PICK(scales);
    const int precision = below(7);
    DESCRIBE("%d, %a", precision, x);
    PRINT("%.*f %.*e %.*g %.*a", precision, x, precision, x, precision, x, precision, x);
  }
}

static void others(void) {
  CASES("the rest", 300) {
    const int width = below(21) - 10, precision = below(12) - 3, size = below(12);
    DESCRIBE("%d, %d, %d", width, precision, size);
    PRINT("%*.*s|%*c|%0*.*d|%*.*f|%%|%5s", width, precision, "weaving", width, 'c', width,
          precision, size, width, precision, size / 3.0, "");
    PRINT("%5$s %3$*1$.*2$f %4$lld %3$g %1$d%%", width, precision, 2.5, -1LL << 40, "five");
    PRINT("%.3Lf %Lg %lf %'d", (long double)size / 8, (long double)width, 0.5, size * 1000);

    signed char tiny[2] = {-1, -1};
    short small[2] = {-1, -1};
    int plain;
    long long large = -1;
    PRINT("%*d%hhn.%hn..%n...%lln", width, size, tiny, small, &plain, &large);
    PRINT("%d %d %d %d %d %lld", tiny[0], tiny[1], small[0], small[1], plain, large);

    memset(text, '?', 16);
    expect_small(snprintf(text, size, "%*s", width, "cut"));
    expect_bytes(text, 16);
  }
}

int main(void) {
  integers();
  doubles();
  others();
  return finish();
}

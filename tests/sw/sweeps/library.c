// Strings, characters, sorting and the calendar.
#include "sweep.h"

#include <ctype.h>
#include <strings.h>
#include <time.h>

static int sign(int n) { return (n > 0) - (n < 0); }

// Few letters, so that searches often nearly match. Each string starts at any alignment.
static char* draw_string(char* space, int longest) {
  char* const text = space + below(4);
  const int length = below(longest), letters = 2 + below(6);
  for (int i = 0; i < length; i++)
    text[i] =
        "ab\x80\xff"
        "A \x01"[below(letters)];
  text[length] = '\0';
  return text;
}

static char *a, *b;
static size_t n;

static void draw_strings(void) {
  static char first[80], second[80];
  a = draw_string(first, 70);
  b = draw_string(second, below(2) ? 6 : 70);
  if (below(2)) memcpy(b, a + below(strlen(a) + 1) * (*b == 'a'), strlen(b) / 2);
  n = below(strlen(a) + 2);
  DESCRIBE("\"%s\", \"%s\", %zu", a, b, n);
}

static int offset(const void* found) { return found ? (const char*)found - a : -1; }

#define SAME(expression) CASES(#expression, 400) draw_strings(), expect_small(expression)

#define SAME_COPY(expression)               \
  CASES(#expression, 100) {                 \
    char space[160];                        \
    draw_strings();                         \
    memset(space, '?', sizeof space);       \
    char* const to = draw_string(space, 8); \
    expect_small((char*)(expression) - to); \
    expect_bytes(space, 96);                \
  }

static void strings(void) {
  SAME(strlen(a) + strnlen(b, n));
  SAME(sign(strcmp(a, b)));
  SAME(sign(strcoll(a, b)));
  SAME(sign(strncmp(a, b, n)));
  SAME(sign(strcasecmp(a, b)));
  SAME(sign(strncasecmp(a, b, n)));
  SAME(sign(memcmp(a, b, n)));
  SAME(offset(strchr(a, (signed char)*b)));
  SAME(offset(strrchr(a, *b)));
  SAME(offset(memchr(a, *b + 256, n)));
  SAME(offset(memrchr(a, *b, n)));
  SAME(offset(strstr(a, b)));
  SAME(offset(strcasestr(a, b)));
  SAME(offset(memmem(a, n, b, strlen(b))));
  SAME(offset(strpbrk(a, b)));
  SAME(strspn(a, b));
  SAME(strcspn(a, b));
  SAME((strtok(a, b), offset(strtok(NULL, b))));
  SAME_COPY(strcpy(to, a))
  SAME_COPY(stpcpy(to, a))
  SAME_COPY(strncpy(to, b, n))
  SAME_COPY(stpncpy(to, b, n))
  SAME_COPY(to + strxfrm(to, a, 80))
  SAME_COPY(memccpy(to, a, *b, n) ?: to - 1)
  SAME_COPY(strcat(to, a))
  SAME_COPY(strncat(to, b, n))
  SAME_COPY(memcpy(to, a, n))
  SAME_COPY(memset(to, *a - 256, n))
  SAME_COPY(memmove(strcpy(to, a) + n % 9, to + n % 7, n))
}

static void characters(void) {
  static int (*const tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph,
                                      islower, isprint, ispunct, isspace, isupper, isxdigit};
  begin("characters");
  for (int c = EOF; c <= UCHAR_MAX; c++) {
    DESCRIBE("%d", c);
    for (unsigned i = 0; i < COUNT(tests); i++) expect_small(!tests[i](c));
    expect_small(!isalpha(c) | !isspace(c) << 1 | !ispunct(c) << 2);
    expect_small(tolower(c));
    expect_small(toupper(c));
  }
}

static int compare(const void* p, const void* q) { return memcmp(p, q, n); }

static void sorting(void) {
  CASES("qsort", 60) {
    static char items[1200];
    n = 1 + below(8);
    char* const start = items + below(4);
    const int count = below(below(2) ? 10 : (sizeof items - 4) / n), values = 1 + below(255);
    const bool is_falling = below(4) == 0;
    for (size_t j = 0; j < count * n; j++) start[j] = is_falling ? 255 - j / n : below(values);
    DESCRIBE("%d items of %zu bytes", count, n);
    qsort(start, count, n, compare);
    expect_bytes(start, count * n);
    expect_small(!bsearch("\1\0\0\0\0\0\0", start, count, n, compare));
  }
}

static void expect_date(const struct tm* t) {
  char text[80];
  sprintf(text, "%d-%d-%d %d:%d:%d %d %d %d", t->tm_year, t->tm_mon, t->tm_mday, t->tm_hour,
          t->tm_min, t->tm_sec, t->tm_wday, t->tm_yday, t->tm_isdst);
  expect_text(text);
}

static int spread(int size) { return below(2) ? below(size) : below(200 * size) - 100 * size; }

static void calendar(void) {
  ON_HOST(setenv("TZ", "GMT0", 1));
  CASES("gmtime and mktime", 400) {
    const time_t time = i < 3 ? i - 2 : (int64_t)random_bits() >> (i % 2 ? 31 : 26);
    DESCRIBE("%lld", (long long)time);
    expect_date(gmtime(&time));
    struct tm date = *localtime(&time);
    date.tm_wday = date.tm_yday = -1;
    expect_integer(mktime(&date));
    expect_date(&date);
  }
  CASES("mktime out of range", 300) {
    struct tm date = {.tm_year = below(500) - 100, .tm_isdst = -1};
    date.tm_mon = spread(12), date.tm_mday = spread(31), date.tm_hour = spread(24);
    date.tm_min = spread(60), date.tm_sec = spread(60);
    expect_integer(mktime(&date));
    expect_date(&date);
  }
  CASES("strftime", 500) {
    // Half are near a new year, where the numbers of weeks have their rules.
    struct tm date = {.tm_year = below(400) - 100};
    date.tm_mday = i % 2 ? below(16) - 8 : below(366);
    date.tm_sec = below(86400);
    mktime(&date);
    DESCRIBE("%s", asctime(&date));
    char text[300];
    strftime(text, sizeof text,
             "%a %A %b %B %c %C %d %D %e %F %g %G %h %H %I %j %m %M%n%p %r %R %S%t%T %u %U %V %w "
             "%W %x %X %y %Y %z %Z %% %Ey %Od",
             &date);
    expect_text(text);
    expect_text(asctime(&date));
    expect_small(strftime(text, below(14), "%F", &date));
  }
}

int main(void) {
  strings();
  srand48(SEED);
  CASES("lrand48 and drand48", 100) expect_integer(lrand48()), expect_integer(drand48() * 0x1p48);
  characters();
  sorting();
  calendar();
  return finish();
}

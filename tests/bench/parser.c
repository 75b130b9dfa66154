// A recursive-descent evaluator of arithmetic expressions.
enum { DEPTH = 7, PASSES = 6 };

struct work {
  char text[2048];
  unsigned expected, total;
};

#include "bench.h"

static unsigned parse_sum(const char** text);

static char peek(const char** text) {
  while (**text == ' ') ++*text;
  return **text;
}

static unsigned parse_factor(const char** text) {
  unsigned value = 0;
  if (peek(text) == '(') {
    ++*text;
    value = parse_sum(text);
    ++*text;
  } else {
    while (**text >= '0' && **text <= '9') value = value * 10 + (*(*text)++ - '0');
  }
  return value;
}

static unsigned parse_product(const char** text) {
  unsigned value = parse_factor(text);
  while (peek(text) == '*') {
    ++*text;
    value *= parse_factor(text);
  }
  return value;
}

static unsigned parse_sum(const char** text) {
  unsigned value = parse_product(text);
  for (char sign; (sign = peek(text)) == '+' || sign == '-';) {
    ++*text;
    const unsigned term = parse_product(text);
    value = sign == '+' ? value + term : value - term;
  }
  return value;
}

// Writes a random expression, and returns its value.
static unsigned generate(char** text, int depth, uint32_t* state) {
  if (depth == 0) {
    unsigned value = 0;
    for (int digits = 1 + next_random(state) % 4; digits > 0; digits--) {
      const unsigned digit = next_random(state) % 10;
      value = value * 10 + digit;
      *(*text)++ = '0' + digit;
    }
    return value;
  }
  const char sign = "+-*"[next_random(state) % 3];
  *(*text)++ = '(';
  const unsigned left = generate(text, depth - 1, state);
  for (int spaces = next_random(state) % 3; spaces > 0; spaces--) *(*text)++ = ' ';
  *(*text)++ = sign;
  const unsigned right = generate(text, depth - 1, state);
  *(*text)++ = ')';
  return sign == '+' ? left + right : sign == '-' ? left - right : left * right;
}

static void prepare(struct work* work, unsigned copy) {
  uint32_t state = copy;
  char* text = work->text;
  work->expected = generate(&text, DEPTH, &state);
}

static void run(struct work* work) {
  for (int pass = 0; pass < PASSES; pass++) {
    const char* text = work->text;
    work->total += parse_sum(&text);
  }
}

static bool check(const struct work* work) { return work->total == PASSES * work->expected; }

// What clang emits that ordinary programs seldom need.
// cc: -O0 -g
// cc: -O2 -fcommon
// cc: -Os -mcmodel=large
// engines: model
// stdout: early late
// stdout: 820 28 21
// stdout: 0 0 7 9 3
// stdout: 5 300
#include <stdio.h>

static volatile int sink;

__attribute__((constructor(200))) static void late(void) { puts(" late"); }
__attribute__((constructor(101))) static void early(void) { fputs("early", stdout); }

// Each case is longer than a short branch reaches.
#define TIMES_4(x) x x x x
#define CASE(n)                            \
  case n:                                  \
    TIMES_4(TIMES_4(sink = sink * n + 1;)) \
    return n;
#define CASES_4(n) CASE((n + 1)) CASE((n + 2)) CASE((n + 3)) CASE((n + 4))
#define CASES_8(n) CASES_4(n) CASES_4(n + 4)

__attribute__((noinline)) static int long_table(int n) {
  switch (n) { CASES_8(0) CASES_8(8) CASES_8(16) CASES_8(24) CASES_8(32) }
  return 0;
}

__attribute__((noinline)) static int short_table(int n) {
  switch (n) { CASES_8(0) }
  return 0;
}

static int label_differences(int n) {
  static const int offsets[] = {&&one - &&one, &&twenty - &&one};
  goto*(&&one + offsets[n]);
one:
  return 1;
twenty:
  return 20;
}

extern int absent_function(void) __attribute__((weak));
extern int absent_object __attribute__((weak));
int r0 = 7, sp[2] = {8, 9};
int größe = 3;
int tentative[100];

__attribute__((section("plugins"), used)) static int first = 2, second = 3;
extern int __start_plugins[], __stop_plugins[];

int main(void) {
  int long_sum = 0, short_sum = 0, plugins = 0;
  for (int i = 0; i <= 41; i++) long_sum += long_table(i);
  for (int i = 0; i <= 7; i++) short_sum += short_table(i);
  sink = 0;
  printf("%d %d %d\n", long_sum, short_sum, label_differences(sink) + label_differences(!sink));
  printf("%d %d %d %d %d\n", absent_function ? absent_function() : 0,
         &absent_object ? absent_object : 0, r0, sp[1], größe);
  for (const int* plugin = __start_plugins; plugin != __stop_plugins; plugin++) plugins += *plugin;
  tentative[99 + sink] = 300;
  printf("%d %d\n", plugins, tentative[99]);
}

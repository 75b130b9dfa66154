// An event goes straight to its label, so the compiler may put nothing on the way there. These
// handlers tempt it to: they start loops, are also reached by `goto`, and need values of their own.
// cc: -O0
// cc: -O1
// cc: -O2
// cc: -Os
// engines: model
// stdout: 1016 1020 45
#include <stdio.h>
#include <xcore/channel_streaming.h>
#include <xcore/select.h>

static streaming_channel_t a, b;
static int table[8] = {1, 2, 3, 4, 5, 6, 7, 8};

__attribute__((noinline)) static int raw(int start) {
  int sum = 0, i = 0;
  TRIGGERABLE_SETUP_EVENT_VECTOR(a.end_b, loop);
  TRIGGERABLE_SETUP_EVENT_VECTOR(b.end_b, done);
  triggerable_enable_trigger(a.end_b);
  triggerable_enable_trigger(b.end_b);
  TRIGGERABLE_TAKE_EVENT(loop, done);
  sum = 500, i = 1;
  s_chan_out_byte(a.end_a, 2);
  TRIGGERABLE_WAIT_EVENT(loop, done);
loop:
  sum += table[i] * start;
  if (++i < 4) goto loop;
  sum += s_chan_in_byte(a.end_b) + (sum < 500 ? 1000 : 502);
done:
  triggerable_disable_all();
  return sum - start;
}

// A computed goto beside a select, and a select that is continued from an inner loop.
__attribute__((noinline)) static int mixed(int choice) {
  static void* const starts[] = {&&zero, &&forty};
  int sum = 0;
  goto* starts[choice];
forty:
  sum = 40;
zero:
  SELECT_RES(CASE_THEN(a.end_b, on_a), DEFAULT_THEN(empty)) {
  on_a:
    for (int n = s_chan_in_byte(a.end_b);; n--) {
      if (n == 0) SELECT_CONTINUE_RESET;
      sum++;
    }
  empty:
    break;
  }
  return sum;
}

int main(void) {
  static volatile int one = 1;
  a = s_chan_alloc(), b = s_chan_alloc();
  s_chan_out_byte(a.end_a, 7);
  for (volatile int delay = 0; delay < 20; delay++) continue;
  const int taken = raw(one), awaited = raw(2 * one);
  s_chan_out_byte(a.end_a, 2);
  s_chan_out_byte(a.end_a, 3);
  for (volatile int delay = 0; delay < 20; delay++) continue;
  printf("%d %d %d\n", taken, awaited, mixed(one));
}

// select.h and triggerable.h.
// cc: -O0
// cc: -Os
// cc: -O2
// stdout: ordered b2 b3 a1 empty
// stdout: guarded 10 11 12 timeout after 3
// stdout: nested 1+20 2+21
// stdout: from a loop 1 2 3
// stdout: shared 2
// stdout: raw nothing word 5 timer
#include <stdio.h>
#include <xcore/channel_streaming.h>
#include <xcore/hwtimer.h>
#include <xcore/select.h>

static streaming_channel_t a, b;
static hwtimer_t timer;

static void put(streaming_channel_t c, int first, int count) {
  for (int i = 0; i < count; i++) s_chan_out_byte(c.end_a, first + i);
}

static int take(streaming_channel_t c) { return s_chan_in_byte(c.end_b); }

// The hardware by itself would prefer a, which has the lower number.
static void ordered(void) {
  printf("ordered");
  put(a, 1, 1);
  put(b, 2, 2);
  SELECT_RES_ORDERED(CASE_THEN(b.end_b, on_b), CASE_THEN(a.end_b, on_a), DEFAULT_THEN(empty)) {
  on_a:
    printf(" a%d", take(a));
    continue;
  on_b:
    printf(" b%d", take(b));
    SELECT_CONTINUE_NO_RESET;
  empty:
    puts(" empty");
    break;
  }
}

static void guarded(void) {
  printf("guarded");
  put(a, 10, 4);
  int count = 0;
  hwtimer_set_trigger_time(timer, hwtimer_get_time(timer) + 200);
  SELECT_RES(CASE_GUARD_THEN(a.end_b, count < 3, on_a), CASE_NGUARD_THEN(timer, count < 3, on_time),
             DEFAULT_GUARD_THEN(count > 3, never)) {
  on_a:
    printf(" %d", take(a));
    count++;
    SELECT_CONTINUE_NO_RESET;
  never:
    printf(" never");
  on_time:
    printf(" timeout after %d\n", count);
    break;
  }
  take(a);
}

static void nested(void) {
  printf("nested");
  put(a, 1, 2);
  put(b, 20, 2);
  int left = 2;
  SELECT_RES(CASE_THEN(a.end_b, outer), DEFAULT_NGUARD_THEN(left, done)) {
  outer:
    printf(" %d", take(a));
    SELECT_RES(CASE_THEN(b.end_b, inner)) {
    inner:
      printf("+%d", take(b));
      break;
    }
    if (--left) continue;
    SELECT_CONTINUE_RESET;
  done:
    break;
  }
  puts("");
}

static void from_a_loop(void) {
  printf("from a loop");
  put(a, 1, 3);
  SELECT_RES(CASE_THEN(a.end_b, on_a), DEFAULT_THEN(empty)) {
  on_a:
    for (int value = take(a), rounds = 0; rounds < 2; rounds++) {
      printf(" %d", value);
      if (value == 1) SELECT_CONTINUE_NO_RESET;
      SELECT_CONTINUE_RESET;
    }
  empty:
    break;
  }
  puts("");
}

static int shared_label(void) {
  put(b, 2, 1);
  SELECT_RES(CASE_THEN(a.end_b, either), CASE_THEN(b.end_b, either)) {
  either:
    return take(b);
  }
}

static void raw(void) {
  printf("raw");
  triggerable_disable_all();
  TRIGGERABLE_SETUP_EVENT_VECTOR(a.end_b, on_word);
  TRIGGERABLE_SETUP_EVENT_VECTOR(timer, on_time);
  triggerable_enable_trigger(a.end_b);
  triggerable_set_trigger_enabled(timer, 0);
  TRIGGERABLE_TAKE_EVENT(on_word, on_time);
  printf(" nothing");
  put(a, 5, 2);
  for (;;) {
    TRIGGERABLE_WAIT_EVENT(on_word, on_time);
  on_word:
    printf(" word %d", take(a));
    triggerable_disable_trigger(a.end_b);
    triggerable_set_trigger_enabled(timer, 1);
  }
on_time:
  puts(" timer");
}

int main(void) {
  a = s_chan_alloc();
  b = s_chan_alloc();
  timer = hwtimer_alloc();
  ordered();
  guarded();
  nested();
  from_a_loop();
  printf("shared %d\n", shared_label());
  raw();
}

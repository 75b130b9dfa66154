// Clocks and delays are right across wraps of the 32-bit timer, with no reading in between.
// engines: model
// stdout: done
#include <errno.h>
#include <sys/time.h>
#include <time.h>
#include <timer.h>
#include <unistd.h>
#include <xcore/hwtimer.h>

#include "check.h"

_Static_assert(sizeof(clock_t) == 8, "or clock() would wrap after 71 minutes");

static clock_t mark;

// Within a millisecond of that long has passed since the last call.
static int took(double seconds) {
  const clock_t before = mark;
  mark = clock();
  const double taken = (double)(mark - before) / CLOCKS_PER_SEC;
  return taken >= seconds - 1e-6 && taken < seconds + 1e-3;
}

int main(void) {
  CHECK(took(0));
  delay_seconds(100);
  CHECK(took(100) && time(NULL) == 100);
  sleep(200);
  CHECK(took(200) && clock() / CLOCKS_PER_SEC == 300);
  usleep(100000000);
  CHECK(took(100));
  nanosleep(&(struct timespec){100, 500000000}, NULL);
  CHECK(took(100.5));

  struct timeval now;
  CHECK(gettimeofday(&now, NULL) == 0 && now.tv_sec == 500 && now.tv_usec / 100000 == 5);
  struct timespec precise;
  CHECK(timespec_get(&precise, TIME_UTC) == TIME_UTC && precise.tv_sec == 500);
  CHECK(clock_getres(CLOCK_MONOTONIC, &precise) == 0 &&
        precise.tv_nsec == 1000000000 / XS1_TIMER_HZ);
  CHECK(nanosleep(&(struct timespec){-1, 0}, NULL) == -1 && errno == EINVAL);

  const hwtimer_t timer = hwtimer_alloc();
  for (uint64_t ticks = INT32_MAX; ticks <= UINT32_MAX; ticks += 1 << 30) {
    mark = clock();
    hwtimer_delay(timer, ticks);
    CHECK(took((double)ticks / XS1_TIMER_HZ));
  }

  // Readings on either side of the moments when bit 31 of the count changes.
  for (uint32_t edge = 0, i = 0; i < 6; i++, edge += 1u << 31) {
    hwtimer_delay(timer, edge - 2000 - 300 * i - get_reference_time());
    mark = clock();
    for (int reading = 0; reading < 4; reading++) CHECK(took(0));
  }
  puts("done");
}

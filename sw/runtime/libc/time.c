/* Every clock counts from the core's reset. */
#include <errno.h>
#include <sys/time.h>
#include <time.h>
#include <timer.h>
#include <unistd.h>
#include <xcore/hwtimer.h>

enum { NANOSECONDS = 1000000000, MICROSECONDS = 1000000 };

/* GETTS gives bits 62:31 of the count. The low word is read later, and shares bit 31 with it, so it
 * tells how far the count has moved on even if it wrapped in between. */
static uint64_t ticks(void) {
  const uint64_t earlier = (uint64_t)__WEFT_GET("getts", __weft_reference_timer) << 31;
  return earlier + (uint32_t)(get_reference_time() - (uint32_t)earlier);
}

static struct timespec now(void) {
  const uint64_t count = ticks();
  return (struct timespec){count / XS1_TIMER_HZ, count % XS1_TIMER_HZ * NANOSECONDS / XS1_TIMER_HZ};
}

int clock_gettime(clockid_t clock, struct timespec* time) {
  (void)clock;
  *time = now();
  return 0;
}

int clock_getres(clockid_t clock, struct timespec* resolution) {
  (void)clock;
  if (resolution) *resolution = (struct timespec){0, (NANOSECONDS - 1) / XS1_TIMER_HZ + 1};
  return 0;
}

int timespec_get(struct timespec* time, int base) {
  if (base != TIME_UTC) return 0;
  *time = now();
  return base;
}

int gettimeofday(struct timeval* time, void* zone) {
  (void)zone;
  const struct timespec t = now();
  if (time) *time = (struct timeval){t.tv_sec, t.tv_nsec / (NANOSECONDS / MICROSECONDS)};
  return 0;
}

clock_t clock(void) {
  _Static_assert(CLOCKS_PER_SEC == MICROSECONDS, "clock() counts microseconds");
  const struct timespec t = now();
  return t.tv_sec * MICROSECONDS + t.tv_nsec / (NANOSECONDS / MICROSECONDS);
}

unsigned sleep(unsigned seconds) {
  delay_seconds(seconds);
  return 0;
}

int usleep(useconds_t microseconds) {
  delay_microseconds(microseconds);
  return 0;
}

int nanosleep(const struct timespec* time, struct timespec* remaining) {
  (void)remaining; /* nothing cuts a sleep short */
  if (time->tv_sec < 0 || time->tv_nsec < 0 || time->tv_nsec >= NANOSECONDS) {
    errno = EINVAL;
    return -1;
  }
  /* The longest that C can ask for would overflow. This is 136 years. */
  const uint64_t seconds = time->tv_sec < UINT32_MAX ? time->tv_sec : UINT32_MAX;
  delay_ticks_longlong(seconds * XS1_TIMER_HZ +
                       ((uint64_t)time->tv_nsec * XS1_TIMER_HZ + NANOSECONDS - 1) / NANOSECONDS);
  return 0;
}

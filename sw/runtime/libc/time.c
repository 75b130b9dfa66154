/* Every clock counts from the core's reset. */
#include <sys/lock.h>
#include <sys/time.h>
#include <time.h>
#include <timer.h>
#include <unistd.h>
#include <xcore/hwtimer.h>

enum { NANOSECONDS = 1000000000, MICROSECONDS = 1000000 };

/* Widens the 32-bit timer, which is right if it is read at least once before each wrap. */
static uint64_t ticks(void) {
  static uint64_t total;
  __LIBC_LOCK();
  total += (uint32_t)(get_reference_time() - (uint32_t)total);
  const uint64_t result = total;
  __LIBC_UNLOCK();
  return result;
}

int clock_gettime(clockid_t clock, struct timespec* time) {
  (void)clock;
  const uint64_t now = ticks();
  time->tv_sec = now / XS1_TIMER_HZ;
  time->tv_nsec = now % XS1_TIMER_HZ * NANOSECONDS / XS1_TIMER_HZ;
  return 0;
}

int gettimeofday(struct timeval* time, void* zone) {
  (void)zone;
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  *time = (struct timeval){now.tv_sec, now.tv_nsec / (NANOSECONDS / MICROSECONDS)};
  return 0;
}

clock_t clock(void) {
  _Static_assert(CLOCKS_PER_SEC == MICROSECONDS, "clock() counts microseconds");
  struct timeval now;
  gettimeofday(&now, NULL);
  return (clock_t)now.tv_sec * MICROSECONDS + now.tv_usec;
}

/* Sleeps in steps, so that the clock misses no wrap of the timer. */
unsigned sleep(unsigned seconds) {
  for (; seconds; seconds--) {
    delay_seconds(1);
    ticks();
  }
  return 0;
}

int usleep(useconds_t microseconds) {
  sleep(microseconds / MICROSECONDS);
  delay_microseconds(microseconds % MICROSECONDS);
  return 0;
}

int nanosleep(const struct timespec* time, struct timespec* remaining) {
  (void)remaining; /* nothing cuts a sleep short */
  sleep(time->tv_sec);
  delay_ticks(((uint64_t)time->tv_nsec * XS1_TIMER_HZ + NANOSECONDS - 1) / NANOSECONDS);
  return 0;
}

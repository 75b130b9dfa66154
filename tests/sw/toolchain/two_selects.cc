// C++ forbids jumping past an initialiser, which two selects in one function must not seem to do.
// engines: model
// stdout: 3
#include <stdio.h>
#include <xcore/hwtimer.h>
#include <xcore/select.h>

int main() {
  const hwtimer_t timer = hwtimer_alloc();
  int first = 0;
  SELECT_RES(CASE_THEN(timer, once)) {
  once:
    first = 1;
    break;
  }
  int second = first + 1;
  SELECT_RES(CASE_THEN(timer, twice)) {
  twice:
    second++;
    break;
  }
  printf("%d\n", second);
}

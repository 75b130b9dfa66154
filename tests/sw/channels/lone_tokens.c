// One token, or room for one, wakes a thread that needs no more, though nothing else follows.
// cc: -Os
// stdout: ok
#include "channels.h"

enum { kQueue = 8 };

static unsigned near, far;

static void answer(void* unused) {
  (void)unused;
  spin(50);
  outt(far, in_token(far) + 1);

  spin(100); /* main fills the queue, and pauses */
  in_token(far);
}

int main(void) {
  near = getr();
  far = getr_to(near);
  setd(near, far);
  start(0, answer, 0);
  outt(near, 41);
  CHECK(in_token(near) == 42);

  for (unsigned i = 0; i <= kQueue; ++i) outt(near, i);
  printstrln("ok");
}

// Every static object is destroyed, in the reverse order, however many there are.
// cc: -std=gnu++17 -D_DEFAULT_SOURCE
// engines: model
// stdout: status 3, 70 destroyed
// status: 3
#include <stdlib.h>

#include "check.h"

static int made, destroyed;

struct Counted {
  int number = made++;
  ~Counted() { CHECK(number == made - ++destroyed); }
};

template <int N>
void make_statics() {
  static Counted counted;
  if constexpr (N > 1) make_statics<N - 1>();
}

int main() {
  on_exit([](int status, void*) { printf("status %d, %d destroyed\n", status, destroyed); },
          nullptr);
  make_statics<70>();
  return 3;
}

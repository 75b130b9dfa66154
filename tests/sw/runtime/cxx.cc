// engines: model
// stdout: +global
// stdout: +local
// stdout: 9 12 13 1
// stdout: 1.5 0 6
// stdout: -local
// stdout: -global
#include <weft.h>
#include <xcore/channel.h>
#include <xcore/interrupt.h>
#include <xcore/parallel.h>
#include <xcore/select.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <new>

struct Noisy {
  explicit Noisy(const char* text) : name(text) { std::printf("+%s\n", name); }
  ~Noisy() { std::printf("-%s\n", name); }
  const char* name;
} global("global");

struct Shape {
  virtual ~Shape() = default;
  virtual int area() const = 0;
};

template <int kSide>
struct Square : Shape {
  int area() const override { return kSide * kSide; }
};

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
WEFT_RECURSION_DEPTH(fibonacci, 7);

DECLARE_JOB(send, (chanend_t, std::uint32_t))
void send(chanend_t c, std::uint32_t word) {
  chan_out_word(c, word);
  chan_out_word(c, fibonacci(word + 1));
}

DECLARE_JOB(receive, (chanend_t, int&));
void receive(chanend_t c, int& sum) {
  SELECT_RES(CASE_THEN(c, first)) {
  first:
    sum = chan_in_word(c);
    break;
  }
  SELECT_RES(CASE_THEN(c, second)) {
  second:
    sum += chan_in_word(c);
    break;
  }
}

int main() {
  static Noisy local("local");
  Shape* volatile shape = new Square<3>;
  int* words = new int[2];
  new (&words[0]) int(12);
  const channel_t c = chan_alloc();
  PAR_JOBS(PJOB(receive, (c.end_b, words[1])), PJOB(send, (c.end_a, std::atoi("5"))));
  char* volatile too_large = new (std::nothrow) char[100000];
  std::printf("%d %d %d %d\n", shape->area(), words[0], words[1], too_large == nullptr);
  int sum = 0;
  for (const int term : {1, 2, 3}) sum += term;
  std::printf("%g %d %d\n", std::abs(-1.5), std::isnan(1.0F), sum);
  delete shape;
  delete[] words;
}

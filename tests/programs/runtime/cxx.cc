// engines: model
// stdout: +global
// stdout: +local
// stdout: 9 12 5 1
// stdout: -local
// stdout: -global
#include <xcore/channel.h>
#include <xcore/interrupt.h>
#include <xcore/parallel.h>
#include <xcore/select.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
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

DECLARE_JOB(send, (chanend_t, std::uint32_t));
void send(chanend_t c, std::uint32_t word) { chan_out_word(c, word); }

DECLARE_JOB(receive, (chanend_t, int*));
void receive(chanend_t c, int* word) {
  SELECT_RES(CASE_THEN(c, ready)) {
  ready:
    *word = chan_in_word(c);
    break;
  }
}

int main() {
  static Noisy local("local");
  Shape* volatile shape = new Square<3>;
  int* words = new int[2];
  new (&words[0]) int(12);
  const channel_t c = chan_alloc();
  PAR_JOBS(PJOB(send, (c.end_a, std::strlen("hello"))), PJOB(receive, (c.end_b, &words[1])));
  char* volatile too_large = new (std::nothrow) char[100000];
  std::printf("%d %d %d %d\n", shape->area(), words[0], words[1], too_large == nullptr);
  delete shape;
  delete[] words;
}

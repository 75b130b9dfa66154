#pragma once

#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/workspace.hpp"

namespace weft::test {

// A workspace with app.elf, in which a word goes from core 0 to the last core and comes back
// doubled. That core has been idle for a while by then, and reports how long by its timer.
struct Exchange : Workspace {
  Exchange() {
    compile("app.c", R"(#include <print.h>
#include <weft.h>
#include <xcore/chanend.h>
#include <xcore/hwtimer.h>
#include <xcore/port.h>
volatile unsigned result;
__attribute__((noinline)) unsigned twice(unsigned n) {
  return n * 2;
}
static unsigned now(void) {
  const hwtimer_t timer = hwtimer_alloc();
  const unsigned time = hwtimer_get_time(timer);
  hwtimer_free(timer);
  return time;
}
static void send(chanend_t c, unsigned word) {
  chanend_out_word(c, word);
  chanend_out_end_token(c);
}
__attribute__((noinline)) unsigned receive(chanend_t c) {
  const unsigned word = chanend_in_word(c);
  chanend_check_end_token(c);
  return word;
}
int main(void) {
  const unsigned me = weft_core_index(), last = weft_core_count() - 1;
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(last - me, 0));
  weft_barrier();
  if (me == last) {
    const unsigned start = now(), n = receive(c);
    if (now() - start > 400) send(c, twice(n));
  } else if (me == 0) {
    port_enable(XS1_PORT_1A);
    port_out(XS1_PORT_1A, 1);
    for (int i = 0; i < 300; i++) result = i;
    send(c, 21);
    result = receive(c);
    printuintln(result);
  }
})",
            {"-O1", "-g"});
  }

  support::ProcessResult run(std::vector<std::string> options) const {
    options.insert(options.begin(), {"run", "app.elf", "--system", "pair-5w"});
    return weft(std::move(options));
  }

  void run_to_the_end(std::vector<std::string> options) const {
    const auto result = run(std::move(options));
    INFO(result.errors);
    REQUIRE(result.status == 0);
    REQUIRE(result.output == "42\n");
  }
};

}  // namespace weft::test

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

#include <regex>

namespace weft::harness {

TEST_CASE("a run says where and how often a thread was too late for a port") {
  const test::Workspace workspace;
  const std::string program = workspace.compile("late.c", R"(#include <weft.h>
#include <xcore/clock.h>
#include <xcore/port.h>
static unsigned now(port_t p) { port_out(p, 1); port_sync(p); return port_get_trigger_time(p); }
static void dawdle(int rounds) { while (rounds--) asm volatile("nop"); }
int main(void) {
  const port_t a = XS1_PORT_1A, b = XS1_PORT_1B, c = XS1_PORT_1C;
  weft_become_timed();
  port_enable(a);
  for (int i = 0; i < 3; i++) {
    port_set_trigger_time(a, now(a) + 2);
    port_clear_trigger_time(a);
  }
  port_set_trigger_time(a, now(a) + 50);
  dawdle(20);
  port_out(a, 1);
  port_start_buffered(b, 32);
  port_in(b);
  asm volatile(".rept 27\nnop\n.endr");
  port_in(b);
  port_enable(c);
  // At this time the port stops driving its 1, which is all that its first samples see.
  port_set_trigger_time(c, now(c) + 50);
  dawdle(20);
  port_in(c);

  // None of this is late: a time far ahead, a timed input, polling, and a stream that is kept up with.
  port_set_trigger_time(a, now(a) + 50000);
  port_clear_trigger_time(a);
  port_out_at_time(a, now(a) + 50, 1);
  port_in(c);
  port_in_at_time(c, port_get_trigger_time(c) + 50);
  dawdle(20);
  port_in(c);
  port_set_trigger_time(c, port_get_trigger_time(c) + 50);
  dawdle(20);
  port_in(c);  // The pin has not moved since.
  port_clear_buffer(b);
  for (int i = 0; i < 8; i++) port_in(b);
})",
                                                {"-O2", "-g"});
  const std::string engine = GENERATE("model", "check", "rtl");
  const auto result = workspace.weft({"run", program, "--engine", engine, "-q"});
  CHECK(result.status == 0);
  CHECK(std::regex_replace(result.errors, std::regex(R"(main\+\w+ |, first in cycle \d+)"), "") ==
        "weft: warning: port 1B of core 0 lost 2 unread words before the input\n"
        "  at (late.c:20)\n"
        "weft: warning: port 1C of core 0 lost 1 unread word before the input\n"
        "  at (late.c:25)\n"
        "weft: warning: port 1A of core 0 missed its time 3 times: the time was set after it had "
        "passed\n"
        "  at (late.c:11)\n"
        "weft: warning: port 1A of core 0 missed its time once: the output came after the time\n"
        "  at (late.c:16)\n");
}

}  // namespace weft::harness

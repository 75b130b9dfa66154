#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace weft::test {
namespace {

// Its text depends on the cycle of every access by two racing threads, and on the other core's
// time.
constexpr std::string_view kRace = R"(
#include <print.h>
#include <weft.h>
#include <xcore/channel.h>
#include <xcore/hwtimer.h>
#include <xcore/parallel.h>

static volatile unsigned mixed;

__attribute__((noinline)) void mix(unsigned value) { mixed = mixed * 31 + value; }

static void race(void* is_burst) {
  if (is_burst) weft_become_burst();
  for (unsigned i = 0; i < 150; i++) mix(i % 7 == 0 ? get_reference_time() : i);
}

int main(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - weft_core_index(), 0));
  weft_barrier();
  for (int round = 0; round < 3; round++) {
    PAR_FUNCS(PFUNC(race, (void*)1), PFUNC(race, 0), PFUNC(race, (void*)1));
    for (volatile int i = 0; i < 500; i++) continue;
    weft_core_index() == 0 ? mix(chan_in_word(c)) : chan_out_word(c, mixed);
  }
  mix(get_reference_time());
  if (weft_core_index() == 0) printuintln(mixed);
})";

}  // namespace

TEST_CASE("no recording and no stop in the debugger changes a program's time") {
  const Workspace workspace;
  const std::string program = workspace.compile("race.c", std::string(kRace), {"-g"});
  const std::string engine = GENERATE("model", "rtl");
  const auto text_of = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--system", "pair-5w", "--engine", engine});
    arguments.insert(arguments.begin() + 1, program);
    const auto result = workspace.weft(arguments);
    CAPTURE(engine, arguments, result.errors);
    REQUIRE(result.status == 0);
    return result.output;
  };

  const std::string unwatched = text_of({"run"});
  REQUIRE(unwatched.size() > 2);
  CHECK(text_of({"run", "--trace", "t.txt", "--timeline", "t.json", "--stats", "s.json"}) ==
        unwatched);
  CHECK(text_of({"run", "--wave", "w.fst", "--wave-from", "3001", "--wave-to", "4999"}) ==
        unwatched);
  CHECK_THAT(text_of({"debug", "-e", "break mix", "-e", "continue", "-e", "continue", "-e",
                      "delete 1", "-e", "continue"}),
             Catch::Contains(unwatched));
}

}  // namespace weft::test

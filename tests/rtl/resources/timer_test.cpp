#include "Vtimer_bench.h"
#include "tests/support/catch.hpp"

TEST_CASE("a timer becomes ready on its tick, and stays so for half its range, across the wrap") {
  const uint32_t half_range = GENERATE(0U, 0x80000000U);
  const unsigned phase = GENERATE(0, 1);
  for (int offset = -44; offset < 8; ++offset) {
    const uint32_t data = half_range + offset;
    Vtimer_bench timer;
    const auto tick = [&] {
      for (const uint8_t level : {0, 1}) {
        timer.clk_i = level;
        timer.eval();
      }
    };
    tick();
    timer.rst_ni = 1;
    for (unsigned i = 0; i < phase; ++i) tick();
    for (uint8_t* command : {&timer.allocate_i, &timer.set_after_i, &timer.set_data_i}) {
      if (command == &timer.set_data_i) timer.data_i = data;
      *command = 1;
      tick();
      *command = 0;
    }
    for (unsigned cycle = 0; cycle < 120; ++cycle) {
      tick();
      CAPTURE(data, phase, timer.now_o);
      REQUIRE((timer.ready_o != 0) == (static_cast<int32_t>(timer.now_o - data) > 0));
    }
    REQUIRE(timer.now_o < 40);
  }
}

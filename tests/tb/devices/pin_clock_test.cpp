#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace weft::test {
namespace {

constexpr std::string_view kReadsWords = R"(
#include <xcore/clock.h>
#include <xcore/port.h>
#include <xs1.h>
int main(void) {
  port_enable(XS1_PORT_1A);
  port_enable(XS1_PORT_1B);
  port_start_buffered(XS1_PORT_4A, 32);
  clock_enable(XS1_CLKBLK_1);
  clock_set_source_port(XS1_CLKBLK_1, XS1_PORT_1A);
  port_set_clock(XS1_PORT_4A, XS1_CLKBLK_1);
  clock_start(XS1_CLKBLK_1);
  for (int word = 0; word < 5; word++) port_in(XS1_PORT_4A);
})";

// 1A has the clock. 1B is no clock, and so may change as fast as it likes.
std::string waveform(unsigned high_ns, unsigned low_ns) {
  std::string text =
      "$timescale 1ns $end $var wire 1 c clk $end $var wire 1 n noise $end $enddefinitions $end\n";
  for (unsigned time = 0; time < 100'000; time += high_ns + low_ns) {
    text += fmt::format("#{}\n0c\n0n\n#{}\n1n\n#{}\n1c\n", time, time + 1, time + low_ns);
  }
  return text;
}

}  // namespace

TEST_CASE("a pin clock with a level under 1.5 core cycles fails the run on every engine") {
  const Workspace workspace;
  const std::string program = workspace.compile("a.c", std::string(kReadsWords), {});
  workspace.write("s.toml", R"(format = 1
node = [{ mhz = 100 }]
device = [{ kind = "stimulus", input = "phy.vcd", signals = { clk = "1A", noise = "1B" } }])");
  // The last has the core's own rate, so that its cycles see a clock that stands still.
  const auto [high_ns, low_ns, status] = GENERATE(
      table<unsigned, unsigned, int>({{15, 15, 0}, {14, 40, 123}, {40, 14, 123}, {5, 5, 123}}));
  workspace.write("phy.vcd", waveform(high_ns, low_ns));
  for (const char* engine : {"model", "rtl", "check"}) {
    const auto result = workspace.weft({"run", program, "--system", "s.toml", "--engine", engine});
    CAPTURE(engine, high_ns, low_ns, result.errors);
    CHECK(result.status == status);
    CHECK((result.errors.find("clk is too fast") != std::string::npos) == (status != 0));
  }
}

}  // namespace weft::test

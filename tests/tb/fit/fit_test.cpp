// `weft fit`, as a user runs it.
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tools/system/board.hpp"
#include "tools/system/pins.hpp"

namespace weft::test {
namespace {

class Fit : public Workspace {
 public:
  support::ProcessResult try_fit(std::string_view source, std::vector<std::string> more = {},
                                 std::string input = {}) const {
    more.insert(more.begin(), {"fit", compile("app.c", source), "-o", "fitted.toml"});
    return weft(std::move(more), std::move(input));
  }

  system::System fit(std::string_view source, std::vector<std::string> more = {},
                     std::string input = {}) const {
    const auto result = try_fit(source, std::move(more), std::move(input));
    INFO(result.errors);
    REQUIRE(result.status == 0);
    CHECK(result.errors.find("wrote the same") != std::string::npos);
    return system::load(path("fitted.toml"));
  }

  bool says(std::string_view text) const {
    UNSCOPED_INFO(read("fitted.toml"));
    return read("fitted.toml").find(text) != std::string::npos;
  }
};

std::string example(const std::string& file) {
  return support::read_file(source_dir() / "sw/examples" / file);
}

TEST_CASE_METHOD(Fit, "a program that only prints gets next to nothing") {
  const system::System fitted =
      fit("#include <stdio.h>\nint main(void) { puts(\"hi\"); return 3; }");
  const system::Hardware least{.ram_bytes = {4096},
                               .threads = 1,
                               .chanends = 2,
                               .timers = 0,
                               .synchronisers = 0,
                               .locks = 0,
                               .clock_blocks = 0,
                               .ports_1 = 0,
                               .ports_4 = 0,
                               .ports_8 = 0,
                               .ports_16 = 0,
                               .ports_32 = 0,
                               .plain_ports = UINT32_MAX,
                               .burst = false,
                               .divider = false,
                               .crc = false,
                               .memory_server = false,
                               .has_switch = false,
                               .processor_links = 1,
                               .links = 0};
  CHECK(fitted.nodes[0].hardware == least);
}

TEST_CASE_METHOD(Fit, "units come from the binary, and counts from the run") {
  const std::string source = R"(
    #include <stdio.h>
    #include <stdlib.h>
    #include <weft.h>
    #include <xcore/channel.h>
    #include <xcore/clock.h>
    #include <xcore/hwtimer.h>
    #include <xcore/lock.h>
    #include <xcore/parallel.h>
    #include <xcore/port.h>
    DECLARE_JOB(work, (void));
    void work(void) { weft_become_burst(); }
    void* volatile block;
    int main(int argc, char** argv) {
      if (argc > 2) return 100 / argc;
      for (int n = getchar() - '0'; n > 0; n--) hwtimer_alloc();
      for (int n = 0; n < 9; n++) chan_free(chan_alloc());
      lock_alloc();
      clock_enable(XS1_CLKBLK_2);
      port_enable(XS1_PORT_1A);
      port_start_buffered(XS1_PORT_4B, 32);
      PAR_JOBS(PJOB(work, ()), PJOB(work, ()), PJOB(work, ()));
      block = malloc(argv[1][0] == 'b' ? 9000 : 1);
      return block == NULL;
    })";
  const system::Hardware hardware = fit(source, {"--", "big"}, "5").nodes[0].hardware;
  const system::Hardware expected{.ram_bytes = {16384},
                                  .threads = 3,
                                  .chanends = 4,
                                  .timers = 5,
                                  .synchronisers = 1,
                                  .locks = 2,
                                  .clock_blocks = 3,
                                  .ports_1 = 3,
                                  .ports_4 = 2,
                                  .ports_8 = 0,
                                  .ports_16 = 0,
                                  .ports_32 = 0,
                                  .plain_ports = 0b111U | 1U << system::port_index("4A", {}),
                                  .crc = false,
                                  .memory_server = false,
                                  .has_switch = false,
                                  .processor_links = 1,
                                  .links = 0};
  CHECK(says("divider = true  # `div"));
  CHECK(hardware == expected);
}

TEST_CASE_METHOD(Fit, "burst threads stay if the program is too slow without them") {
  fit(R"(
    #include <xcore/hwtimer.h>
    int main(void) {
      const unsigned start = get_reference_time();
      for (volatile int i = 0; i < 100; i++) continue;
      return get_reference_time() - start > 1200;
    })");
  CHECK(says("burst = true  # not from the binary"));
}

TEST_CASE_METHOD(Fit, "a program that can ask for a pace keeps burst threads") {
  CHECK(fit("#include <weft.h>\nint main(int n, char** v) { return n > 1 && weft_set_pace(2); }")
            .nodes[0]
            .hardware.burst);
}

TEST_CASE_METHOD(Fit, "devices and the board are kept, and paths lead to the same files") {
  write("a \"b\"/line.txt", "fit\n");
  write("a \"b\"/system.toml", example("uart/system.toml") + R"(
    [board]
    base = "ulx3s-25f"
    ports = { 1A = "GP0", 1B = { pins = "GP1", pull = "up" }, 8A = "LED0" })");
  const system::System fitted = fit(example("uart/uart.c"), {"--system", "a \"b\"/system.toml"});
  CHECK(fitted.nodes[0].hardware.links == 2);
  CHECK_FALSE(fitted.nodes[0].hardware.burst);
  CHECK(fitted.board->ports.size() == 2);
  CHECK_FALSE(has("a \"b\"/out.txt"));
  CHECK(weft({"run", "app.elf", "--system", "fitted.toml", "--engine", "model"}).output == "FIT\n");
  CHECK(read("a \"b\"/out.txt") == "FIT\n");
}

TEST_CASE_METHOD(Fit, "each node of a grid gets the links that it has, and the memory server") {
  const system::System fitted = fit(R"(
    #include <weft/remote.h>
    volatile uint32_t word = 7;
    int main(void) {
      uint32_t value = 7;
      weft_allow_remote(1);
      weft_barrier();
      if (weft_core_index() == 0) weft_remote_read_word(2, &word, &value);
      weft_barrier();
      return value != 7;
    })",
                                    {"--system", "line-3"});
  REQUIRE(fitted.grid == std::vector<unsigned>{3});
  CHECK(fitted.nodes[1].hardware.links == 2);
  CHECK(fitted.nodes[2].hardware.system_links() == 1);
  CHECK(fitted.nodes[2].hardware.memory_server);
  CHECK(fitted.nodes[2].period == system::load("line-3").nodes[2].period);

  write("none.toml", "format = 1\ngrid = [3]\ndefaults.node.memory_server = false");
  const auto refused = weft({"run", "app.elf", "--system", "none.toml"});
  CHECK(refused.status == 125);
  CHECK(refused.errors.find("weft_remote_read_word needs a unit") != std::string::npos);
}

TEST_CASE_METHOD(Fit, "a program that never ends is fitted up to the cycle limit") {
  CHECK(fit("int main(void) { for (;;) continue; }", {"--max-cycles", "20000"})
            .nodes[0]
            .hardware.threads == 1);
}

TEST_CASE_METHOD(Fit, "nothing is written for a program that fails, before or after") {
  const auto [source, message] = GENERATE(table<std::string, std::string>({
      {"int main(void) { __builtin_trap(); }", "the program fails on single"},
      // It takes the runtime's lock by its number.
      {R"(int main(void) { asm volatile("in r0, res[%0]; out res[%0], r0" : : "r"(0x305) : "r0"); })",
       "ends with status 121 and not 0"},
  }));
  const auto result = try_fit(source);
  CHECK(result.status == 1);
  CHECK(result.errors.find(message) != std::string::npos);
  CHECK_FALSE(has("fitted.toml"));
}

}  // namespace
}  // namespace weft::test

// What `weft generate` writes, in the tools that it is written for.

#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tools/support/environment.hpp"
#include "tools/synthesis/workshop.hpp"

namespace weft::test {
namespace {

std::string output_of(const Workspace& workspace, const std::vector<std::string>& command) {
  const auto result = support::run_process(
      command, {.capture_output = true, .capture_errors = true, .directory = workspace.path()});
  INFO(result.output << result.errors);
  REQUIRE(result.status == 0);
  return result.output;
}

TEST_CASE("the cocotb example passes from an installation, and other tools take its Verilog") {
  const Workspace workspace;
  output_of(workspace, {"cmake", "--install", build_dir(), "--prefix", "prefix"});
  std::filesystem::copy(workspace.path("prefix/share/doc/weft/cocotb_example"), workspace.path());
  const std::string path =
      fmt::format("PATH={}:{}:{}", workspace.path("prefix/bin").string(),
                  (build_dir() / "libexec/weft").string(), support::environment("PATH"));
  CHECK(output_of(workspace, {"env", path, "make"}).find("PASS=1 FAIL=0") != std::string::npos);

  output_of(workspace, {"iverilog", "-g2005", "-t", "null", "weft_system.v"});
  output_of(workspace,
            {"verilator", "--lint-only", "--default-language", "1364-2005", "weft_system.v"});
  // The RAM's arrays of bytes must each still be a memory with clocked reads and one write port.
  output_of(workspace, {synthesis::find_tool(synthesis::Tool::kYosys), "-q", "-p",
                        "read_verilog weft_system.v; proc; opt_clean; memory_dff; memory_collect; "
                        "select -assert-count 4 n:*u_ram.*_low n:*u_ram.*_high %u "
                        "r:RD_CLK_ENABLE=2'b11 %i r:WR_PORTS=1 %i; "
                        "select -assert-min 1 t:$mul"});
}

constexpr std::string_view kTwoNodes = R"(format = 1
[defaults.node]
ram_kb = 4
threads = 1
synchronisers = 0
locks = 2
chanends = 3
timers = 1
clock_blocks = 1
ports_1 = 0
ports_4 = 0
ports_8 = 1
ports_16 = 0
ports_32 = 0
[[node]]
links = 1
[[node]]
links = 1
wishbone = true
[[link]]
nodes = [0, 1]
[[device]]
kind = "verilog"
node = 1
sources = "negate.v"
top = "negate"
clock = "clk"
wishbone = "wb_"
)";

constexpr std::string_view kNegate = R"(
  module negate(input clk, input wb_stb, input wb_we, input [31:0] wb_dat_w,
                output reg [31:0] wb_dat_r, output wb_ack);
    assign wb_ack = wb_stb;
    always @(posedge clk) if (wb_stb && wb_we) wb_dat_r <= -wb_dat_w;
  endmodule)";

constexpr std::string_view kAcrossTheLink = R"(
  #include <weft.h>
  #include <xcore/chanend.h>
  #include <xcore/port.h>
  int main(void) {
    volatile int* const negate = (int*)0x80000000;
    const chanend_t end = chanend_alloc();
    port_enable(XS1_PORT_8A);
    weft_barrier();
    if (weft_core_index() == 0) {
      chanend_set_dest(end, weft_chanend_id(1, 0));
      chanend_out_byte(end, 42);
    } else {
      *negate = chanend_in_byte(end);
      port_out(XS1_PORT_8A, *negate);
    }
    for (;;) continue;
  })";

constexpr std::string_view kTiesInputsLow = R"(
  module bench;
    reg clk = 0, rst_n = 0;
    wire [7:0] levels, driven;
    weft_system weft(.clk_i(clk), .rst_ni(rst_n), .boot_i(1'b0), .host_valid_i(1'b0),
                     .host_token_i(9'd0), .host_stall_i(1'b0), .core0_port_8a_i(8'd0),
                     .core1_port_8a_i(8'd0), .core1_port_8a_o(levels), .core1_port_8a_oe_o(driven));
    always #1 clk = !clk;
    initial #8 rst_n = 1;
    initial #10000 $finish;
    always @(negedge clk) if (driven === 8'hFF) begin $display("%0d", levels); $finish; end
  endmodule)";

TEST_CASE("a generated system of two nodes and a user's slave runs with its inputs tied low") {
  const Workspace workspace;
  workspace.write("system.toml", kTwoNodes);
  workspace.write("negate.v", kNegate);
  workspace.write("bench.v", kTiesInputsLow);
  const std::string program = workspace.compile("main.c", kAcrossTheLink, {"-Os"});
  output_of(workspace, {build_dir() / "bin/weft", "generate", "system.toml", "--program", program,
                        "-o", "weft_system.v"});
  output_of(workspace, {"iverilog", "-g2005", "-o", "bench", "bench.v", "weft_system.v"});
  CHECK(output_of(workspace, {"vvp", "bench"}).starts_with("214\n"));
}

}  // namespace
}  // namespace weft::test

// The `verilog` device, through the real command. All the cases share one node.
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

namespace weft::test {
namespace {

constexpr std::string_view kNodeWithBus = R"(format = 1
[[node]]
board = "ulx3s-25f-small"
ports_8 = 1
wishbone = true
[[device]]
kind = "verilog"
)";

// Register 0 counts the rises of `tick`. Register 1 reads a table, and a write to it gives a pulse
// of one cycle. Register 2 answers with an error. Every access takes three cycles.
constexpr std::string_view kPeripheral = R"(`timescale 1ns / 1ps
`include "inc/step.vh"
module peripheral #(parameter TABLE = "", parameter OFFSET = 0) (
  input clk, input rst_n, input tick, input [7:0] switch, output [1:0] pulses,
  input wb_cyc_i, input wb_stb_i, input wb_we_i, input [3:2] wb_adr_i, input [31:0] wb_dat_i,
  output reg [31:0] wb_dat_o, output wb_ack_o, output wb_err_o, output wb_stall_o
);
  reg [7:0] values[0:3];
  reg [31:0] rises;
  reg [1:0] answering, pulse_count;
  reg ticked, pulse;
  initial $readmemh(TABLE, values);
  assign wb_stall_o = 0;
  assign wb_ack_o = answering[1] && wb_adr_i != 2;
  assign wb_err_o = answering[1] && wb_adr_i == 2;
  assign pulses = pulse_count;
  always @(posedge clk) begin
    answering <= #1 {answering[0], wb_cyc_i && wb_stb_i};
    ticked <= tick;
    pulse <= wb_stb_i && wb_we_i;
    if (pulse) pulse_count <= pulse_count + 1;
    if (tick && !ticked) rises <= rises + `STEP;
    wb_dat_o <= wb_adr_i == 0 ? rises : values[switch[1:0]] + OFFSET;
    if (wb_stb_i && wb_we_i && wb_dat_i == 13) $fatal(1, "unlucky");
    if (!rst_n) {rises, answering, pulse_count} <= 0;
  end
endmodule
)";

constexpr std::string_view kPeripheralKeys = R"(sources = ["my logic/peripheral.v"]
top = "peripheral"
parameters = { TABLE = "table.hex", OFFSET = 100 }
clock = "clk"
reset_n = "rst_n"
signals = { tick = "1A", switch = "8A", pulses = ["1B", "1C"] }
wishbone = "wb_"
)";

// It makes ten rises, and the board's pull-up makes one more.
constexpr std::string_view kUsesPeripheral = R"(
  #include <print.h>
  #include <xcore/port.h>
  int main(void) {
    volatile unsigned* const registers = (unsigned*)0x80000000;
    port_enable(XS1_PORT_1A);
    port_enable(XS1_PORT_1B);
    port_enable(XS1_PORT_1C);
    port_enable(XS1_PORT_8A);
    port_out(XS1_PORT_8A, 2);
    for (int edge = 0; edge < 20; ++edge) {
      port_out(XS1_PORT_1A, edge);
      registers[0];
    }
    registers[1] = 0;
    registers[1] = 0;
    printintln(registers[1]);
    printintln(registers[0]);
    printintln(port_in(XS1_PORT_1B) + 2 * port_in(XS1_PORT_1C));
    ENDING;
  })";

class Design : public Workspace {
 public:
  explicit Design(std::string_view keys = kPeripheralKeys) {
    write("system.toml", std::string(kNodeWithBus) + std::string(keys));
    write("my logic/peripheral.v", kPeripheral);
    write("my logic/inc/step.vh", "`define STEP 1\n");
    write("my logic/table.hex", "0a\n0b\n0c\n0d\n");
  }

  support::ProcessResult run(const std::string& engine, const std::string& ending = "return 0",
                             const std::string& wave = "") const {
    std::vector<std::string> arguments{
        "run",          compile("main.c", kUsesPeripheral, {"-O2", "-DENDING=" + ending}),
        "--system",     "system.toml",
        "--engine",     engine,
        "--max-cycles", "100000"};
    if (!wave.empty()) arguments.insert(arguments.end(), {"--wave", wave});
    return weft(arguments);
  }
};

bool says(const std::string& text, std::string_view part) {
  UNSCOPED_INFO(text);
  return text.find(part) != std::string::npos;
}

TEST_CASE("a user's Verilog works on pins and on the bus, on every engine") {
  const Design design;
  for (const std::string engine : {"model", "rtl", "check"}) {
    const auto result = design.run(engine, "return 0", "out.vcd");
    CAPTURE(engine, result.errors);
    CHECK(result.status == 0);
    CHECK(result.output == "112\n11\n2\n");
    CHECK(design.read("out.vcd").find(" pulse_count") != std::string::npos);
    CHECK(says(design.run(engine, "return registers[2]").errors, "LOAD_STORE"));

    const auto fatal = design.run(engine, "registers[1] = 13");
    CHECK(fatal.status == 123);
    CHECK(says(fatal.errors, ": my logic/peripheral.v:24: "));
  }
}

TEST_CASE("a user's Verilog is built once, and again when a file that it includes changes") {
  const Design design;
  design.run("model");
  design.write("my logic/table.hex", "0\n0\n7\n0\n");
  const auto cached = design.run("model");
  CHECK(cached.errors.find("building") == std::string::npos);
  CHECK(cached.output == "107\n11\n2\n");
  design.write("my logic/inc/step.vh", "\xEF\xBB\xBF`define STEP 3\r\n");
  CHECK(design.run("model").output == "107\n33\n2\n");
}

TEST_CASE("an error in a user's Verilog is shown with its file and line") {
  const Design design;
  design.write("my logic/inc/step.vh", "`define STEP 1\nnonsense here\n");
  const auto result = design.run("model");
  CHECK(says(result.errors, "system.toml:8: Verilator cannot take peripheral"));
  CHECK(says(result.errors, "%Error: my logic/inc/step.vh:2:"));
}

TEST_CASE("a wrong connection of a user's Verilog is refused with its line") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {"clock = 'clock'", "peripheral has no port 'clock'; its ports are"},
      {"reset = 'switch'", "'switch' must be an input of one bit"},
      {"signals = { switch = '1A' }", "'switch' has a width of 8, but 1A has 1"},
      {"signals = { tick = '4A' }", "this node has no port 4A"},
      {"signals = { wb_ack_o = '1A', wb_err_o = '1A' }", "another output drives the same pin"},
      {"wishbone = 'bus_'", "peripheral is no Wishbone slave"},
  }));
  const Design design("sources = 'my logic/peripheral.v'\ntop = 'peripheral'\n" + line);
  CHECK(says(design.run("model").errors, "system.toml:10: " + message));
}

}  // namespace
}  // namespace weft::test

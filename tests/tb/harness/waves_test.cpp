#include <fmt/core.h>

#include "tests/tb/harness/exchange.hpp"
#include "tools/wave/vcd_reader.hpp"

using weft::test::check_contains;
using weft::test::Exchange;

TEST_CASE_METHOD(Exchange, "a waveform names threads and tokens, and its wires decode") {
  run_to_the_end({"--wave", "all wäves.vcd"});
  const std::string waves = read("all wäves.vcd");
  check_contains(waves,
                 {"stwice ", R"(sshl\040r0,\040r0,\0401 )", R"(swaits\040for\040input)", "sEND "});
  const std::string view = read("all wäves.gtkw");
  check_contains(view,
                 {"-node 1\n", "node1.core1.thread0.function\n", "node0.core0.pins.port_1a\n"});
  CHECK(view.find("port_1b") == std::string::npos);

  std::string wires;
  for (int wire = 0; wire < 5; ++wire)
    wires += fmt::format("{}node1.link0.tx{}", wire ? "," : "", wire);
  const auto decoded =
      weft({"link", "decode", "--code", "5w", "--vcd", "all wäves.vcd", "--wires", wires});
  CAPTURE(decoded.errors);
  CHECK(decoded.status == 0);
  check_contains(decoded.output, {"D2A"});
}

TEST_CASE_METHOD(Exchange, "an FST file holds the window and the nodes that were asked for") {
  run_to_the_end(
      {"--wave", "w.fst", "--wave-from", "5300", "--wave-to", "5400", "--wave-nodes", "1"});
  const std::string waves =
      weft::support::run_process({"fst2vcd", path("w.fst")}, {.capture_output = true}).output;
  check_contains(waves, {"node1", "sreceive ", "\n#53000000\n", "\n#54000000\n"});
  CHECK(waves.find("node0") == std::string::npos);
  CHECK(waves.find("stwice ") == std::string::npos);
}

TEST_CASE_METHOD(Exchange, "a window after the end of the run still gives a waveform") {
  run_to_the_end({"--wave", "late.vcd", "--wave-from", "900000", "--wave-signals", "pins"});
  check_contains(read("late.vcd"), {"port_4a [3:0]", "\nbxxxx "});
}

TEST_CASE_METHOD(Exchange, "a view is replaced only while it is as weft wrote it") {
  run_to_the_end({"--engine", "model", "--wave", "w.fst", "--wave-nodes", "0"});
  CHECK(read("w.gtkw").find("-node 1") == std::string::npos);
  run_to_the_end({"--engine", "model", "--wave", "w.fst"});
  check_contains(read("w.gtkw"), {"-node 1"});

  const std::string edited = read("w.gtkw") + "[markername] Afirst byte\n";
  for (const std::string& saved : {edited, std::string("[*] GTKWave Analyzer\n"), std::string()}) {
    write("w.gtkw", saved);
    run_to_the_end({"--engine", "model", "--wave", "w.fst"});
    CHECK(read("w.gtkw") == saved);
  }
}

TEST_CASE("the model's waveform has the pins, whoever drives them, as the RTL's has") {
  const weft::test::Workspace workspace;
  workspace.write("wire.toml",
                  "format = 1\nnode = [{}]\ndevice = [{kind = 'wire', from = '4A', to = '4B'}]");
  workspace.compile("app.c", R"(#include <xcore/port.h>
    int main(void) {
      port_enable(XS1_PORT_4A);
      port_out(XS1_PORT_4A, 3);
      port_sync(XS1_PORT_4A);
      port_out_at_time(XS1_PORT_4A, port_get_trigger_time(XS1_PORT_4A) + 40, 9);
      port_sync(XS1_PORT_4A);
    })",
                    {"-O1"});
  const auto run = [&](const char* engine, const char* groups) {
    return workspace.weft({"run", "app.elf", "--system", "wire.toml", "--engine", engine, "--wave",
                           "w.vcd", "--wave-signals", groups});
  };
  for (const char* engine : {"model", "rtl"}) {
    REQUIRE(run(engine, "pins").status == 0);
    for (const char* port : {"port_4a", "port_4b"}) {
      CAPTURE(engine, port);
      const auto changes = weft::wave::read_vcd(workspace.path("w.vcd"), {port}).changes;
      REQUIRE(changes.size() == 3);
      CHECK(changes[1].value == 3);
      CHECK(changes[2].value == 9);
      CHECK(changes[2].time - changes[1].time == 40 * 20);
    }
  }
  check_contains(run("model", "links").errors, {"no signals in those groups"});
}

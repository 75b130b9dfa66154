// `make bench-drivers`: the highest rate of each driver. The model, which takes the RTL's cycles,
// searches for it. The rate that is printed has then run on the RTL.
#include <functional>
#include <numeric>

#include "tests/tb/devices/example.hpp"
#include "tests/tb/devices/loads.hpp"
#include "tools/wave/vcd_reader.hpp"

namespace weft::test {
namespace {

using Works = std::function<bool(int64_t value, const std::string& engine)>;

// Goes from `easy` by `step` for as long as it works, but not past `hard`.
void find_limit(std::string_view what, std::string_view unit, int64_t easy, int64_t hard,
                int64_t step, const Works& works) {
  int64_t value = easy;
  while (value != hard && works(value + step, "model")) value += step;
  while (!works(value, "rtl")) {
    REQUIRE(value != easy);
    value -= step;
  }
  fmt::print("{:<52} {:>8} {}{}\n", what, value, unit, value == hard ? " (the most tried)" : "");
}

struct Edit {
  std::string file;
  std::string from;
  std::string to;  // for same_result(), with {} for the value
};

// Whether an example gives what it gives unchanged, once the edits have put the value in.
Works same_result(const std::string& name, const std::string& output,
                  const std::vector<Edit>& edits) {
  const auto result_of = [=](const Example& example, const std::string& engine) {
    const auto result = example.try_run(engine);
    return result.status != 0 ? "" : result.output + (output.empty() ? "" : example.read(output));
  };
  return [=, wanted = result_of(Example(name), "model")](int64_t value, const std::string& engine) {
    const Example example(name);
    for (const Edit& edit : edits) {
      example.edit(edit.file, edit.from, fmt::format(fmt::runtime(edit.to), value));
    }
    return result_of(example, engine) == wanted;
  };
}

// Runs an edited example on the RTL, and prints the rate of the shortest period on a pin.
void measure_clock(std::string_view what, const std::string& name, const std::string& pin,
                   const std::vector<Edit>& edits) {
  const Example example(name);
  for (const Edit& edit : edits) example.edit(edit.file, edit.from, edit.to);
  example.write("system.toml", example.read("system.toml") + fmt::format(R"(
[[device]]
kind = "probe"
output = "clock.vcd"
signals = {{ clock = "{}" }})",
                                                                         pin));
  example.run("rtl");
  const wave::Dump dump = wave::read_vcd(example.path("clock.vcd"), {"clock"});
  std::vector<uint64_t> periods;
  for (const wave::Change& change : dump.changes) {
    if (change.value != 0) periods.push_back(change.time);
  }
  // The first rises may come from setting the port up.
  constexpr ptrdiff_t kLeftOut = 4;
  REQUIRE(std::ssize(periods) > kLeftOut);
  std::adjacent_difference(periods.begin(), periods.end(), periods.begin());
  const double shortest = *std::min_element(periods.begin() + kLeftOut, periods.end());
  fmt::print("{:<52} {:>8.0f} kHz\n", what, 1e12 / (shortest * dump.tick_femtoseconds));
}

bool echoes_at_line_rate(int64_t mhz, const std::vector<size_t>& sizes, const std::string& engine) {
  const auto result = run(EthernetLoad{.frames = frames_of(sizes),
                                       .node = fmt::format("mhz = {}", mhz),
                                       .late_us = 650,
                                       .engine = engine});
  return result.is_intact && longest_gap(result.echoed) == 96;
}

}  // namespace

TEST_CASE("the highest rates of the serial drivers", "[.rates]") {
  for (const std::string node : {"mhz = 100", "burst = false"}) {
    find_limit(
        "UART, both ways back to back, " + node, "kbaud", 500, 5000, 50,
        [&](int64_t kbaud, const std::string& engine) {
          return run(UartLoad{.baud = 1000 * kbaud, .node = node, .engine = engine}).is_intact;
        });
    // A rate that works is one at which the clock runs that fast, with no gap.
    find_limit("SPI master with no gap, " + node, "cycles a bit", 24, 4, -4,
               [&](int64_t cycles, const std::string& engine) {
                 const int64_t hertz = (100'000'000 + cycles - 1) / cycles;
                 return run(SpiLoad{.hertz = hertz, .node = node, .engine = engine}).is_intact;
               });
  }
  for (const int64_t sign : {1, -1}) {
    find_limit("UART at 3 Mbaud, the sender's error", "ppm", 0, sign * 50'000, sign * 2500,
               [](int64_t ppm, const std::string& engine) {
                 return run(UartLoad{.senders_ppm = ppm, .engine = engine}).is_intact;
               });
  }
  find_limit("SPI slave", "kHz", 1000, 10'000, 250,
             same_result("spi-slave", "out.bin", {{"system.toml", "mhz = 1\n", "mhz = {}e-3\n"}}));
}

TEST_CASE("the highest rates of the camera", "[.rates]") {
  const Edit pixel_clock{"system.toml", "mhz = 10\n", "mhz = {}\n"};
  find_limit("Camera, timed", "MHz", 10, 33, 1, same_result("camera", "", {pixel_clock}));
  find_limit("Camera, pace 2", "MHz", 10, 33, 1,
             same_result("camera", "",
                         {pixel_clock, {"camera.c", "weft_become_timed()", "weft_set_pace(2)"}}));
}

TEST_CASE("the fastest clocks that the other masters make", "[.rates]") {
  measure_clock("SD card", "sd-card", "1A", {});
  measure_clock("MMC card", "sd-card", "1A", {{"system.toml", "\"sdhc\"", "\"mmc\""}});
  measure_clock("I2C, asked for 1 MHz", "i2c", "1A",
                {{"i2c.c", "400000", "1000000"}, {"system.toml", "khz = 400", "khz = 1000"}});
  measure_clock("I2S frames, asked for 96 kHz", "i2s", "1B", {{"i2s.c", "48000", "96000"}});
  measure_clock("WS2812", "ws2812", "1A", {});
  measure_clock("LCD", "lcd", "1D", {});
}

TEST_CASE("floods of pings", "[.rates]") {
  for (const size_t number : {2, 4}) {
    const Example example("ethernet");
    const devices::CapturedFrame ping =
        devices::read_capture(example.path("requests.pcap"))[number];
    support::OutputFile input(example.path("requests.pcap"));
    devices::write_capture(input, std::vector(1000, ping));
    fmt::print("1000 pings of {} bytes: {}", ping.bytes.size() + 4, example.run("rtl"));
  }
}

TEST_CASE("the slowest cores for ethernet and usb", "[.rates]") {
  for (const auto& [count, size] : {std::pair<size_t, size_t>{800, 60}, {800, 63}, {50, 1514}}) {
    // A long frame goes first, so that the sender has a queue from the start.
    std::vector<size_t> sizes(count, size);
    sizes[0] = 1514;
    find_limit(fmt::format("Ethernet, echo of {} bytes at the least gap", size + 4), "MHz core",
               100, 70, -5, [&](int64_t mhz, const std::string& engine) {
                 return echoes_at_line_rate(mhz, sizes, engine);
               });
  }
  find_limit("USB keyboard", "MHz core", 100, 70, -5,
             same_result("usb-keyboard", "", {{"system.toml", "mhz = 100", "mhz = {}"}}));
}

}  // namespace weft::test

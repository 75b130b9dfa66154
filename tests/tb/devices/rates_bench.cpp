// `make bench-drivers`: the highest rate of each driver. The model, which takes the RTL's cycles,
// searches for it. The rate that is printed has then run on the RTL.
#include <functional>

#include "tests/tb/devices/example.hpp"
#include "tests/tb/devices/loads.hpp"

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
  std::string to;  // with {} for the value
};

// Whether an example gives what it gives unchanged, once the edits have put the value in.
Works same_result(const std::string& name, const std::string& output, std::vector<Edit> edits) {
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

bool echoes_at_line_rate(int64_t mhz, const std::string& engine) {
  std::vector<size_t> sizes(1000, 60);
  sizes.insert(sizes.begin(), {1514, 1513, 61, 62, 63});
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

TEST_CASE("the slowest cores for ethernet and usb", "[.rates]") {
  find_limit("Ethernet, echo at 100 Mbit/s and the least gap", "MHz core", 100, 70, -5,
             echoes_at_line_rate);
  find_limit("USB keyboard", "MHz core", 100, 70, -5,
             same_result("usb-keyboard", "", {{"system.toml", "mhz = 100", "mhz = {}"}}));
}

}  // namespace weft::test

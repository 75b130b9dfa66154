// Drives the devices' pins by hand, to see them refuse what is wrong.
#include <fmt/core.h>

#include <sstream>

#include "tb/devices/pins.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace weft::devices {
namespace {

// Attaches one device to a 100 MHz core, and plays a script of words such as "1A=1" (drive), "1A=z"
// (let go) and "40" (wait that many cycles). Returns the error, if there is one.
std::string play(std::string_view device, const std::string& script) {
  const test::Workspace workspace;
  workspace.write("junk.bin", "not a picture");
  try {
    const system::System system = system::parse(
        fmt::format("format = 1\ndevice = [{{ {} }}]\n[[node]]\nports_32 = 1", device),
        workspace.path("board.toml"));
    const std::unique_ptr<Board> board = make_board(system, 0, 0);
    Pins pins;
    uint64_t cycle = 0;
    std::istringstream words(script);
    for (std::string word; words >> word;) {
      const size_t equals = word.find('=');
      if (equals == std::string::npos) {
        for (unsigned n = std::stoul(word); n > 0; --n) {
          board->step(cycle++, {pins.out, pins.enable}, 0, pins.in);
        }
        continue;
      }
      const Signal signal = parse_signal(word.substr(0, equals), {});
      const bool drives = word.back() != 'z';
      Pins::set(pins.enable, signal, drives ? ~0U : 0);
      if (drives) Pins::set(pins.out, signal, std::stoul(word.substr(equals + 1), nullptr, 16));
    }
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

struct Refusal {
  std::string_view device;
  std::string script;
  std::string_view message;
};

void check(const std::vector<Refusal>& refusals) {
  for (const Refusal& refusal : refusals) {
    const std::string error = play(refusal.device, refusal.script);
    CAPTURE(refusal.device, refusal.script, refusal.message, error);
    CHECK(error.find(refusal.message) != std::string::npos);
  }
}

std::string repeated(unsigned count, std::string_view words) {
  std::string script;
  while (count-- > 0) script += words;
  return script;
}

}  // namespace

TEST_CASE("devices refuse broken protocols") {
  const auto* uart = R"(kind = "uart", tx = "1A", baud = 1000000)";
  const auto* spi = R"(kind = "spi-slave", sclk = "1A", mosi = "1B", miso = "1C", cs = "1D")";
  const auto* card = R"(kind = "sd-card", sclk = "1A", mosi = "1B", miso = "1C", cs = "1D")";
  const auto* master = R"(kind = "spi-master", sclk = "1A", mosi = "1B", miso = "1C", cs = "1D",)"
                       R"( start_us = 0, lead_us = 1, frames = [{ bytes = [1] }])";
  const auto* i2c = R"(kind = "i2c-memory", scl = "1A", sda = "1B")";
  const auto* i2s = R"(kind = "i2s-codec", bclk = "1A", lrclk = "1B", makes_clocks = false)";
  const auto* leds = R"(kind = "ws2812", data = "1A")";
  const auto* lcd =
      R"(kind = "lcd", data = "8A", wr = "1A", dc = "1B", cs = "1C", width = 4, height = 4)";
  const auto* keypad =
      R"(kind = "keypad", rows = "4A", columns = "4B", presses = [)"
      R"({ key = "1", at_us = 0, for_us = 9 }, { key = "4", at_us = 0, for_us = 9 }])";
  const std::string slow_clock = "1A=1 130 1A=0 130 ";
  check({
      {uart, "9 1A=0 140 1A=1 900", "cycle 149: tx changed 1.40 bits after"},
      {uart, "9 1A=0 1100", "there is no stop bit"},
      {uart, "9 1A=0 900 1A=1 60 1A=0 9", "the stop bit is too short"},
      {spi, "1D=0 9 1A=1 2 1A=0 9", "half a period of sclk is 20 ns, but must be at least 50"},
      {spi, "1D=0 9 1A=1 1B=1 9", "the set-up time of mosi"},
      {spi, "1D=0 9 1A=1 9 1A=0 9 1D=1 9", "cs rose after 1 bits"},
      {spi, "1A=1 9 1D=0 9", "not at its idle level"},
      {master, "100 1C=0 9", "the set-up time of miso"},
      {card, "1D=0 9 1A=1 100 1A=0 9", "must be at least 1250 ns"},
      {card, "1D=0 9 " + slow_clock + "1B=1 9 " + repeated(47, slow_clock), "needs 74"},
      {i2c, "1B=1 9", "open drain"},
      {i2c, "9 1B=0 100 1A=0 9", "the hold time of a start"},
      {i2c, "9 1B=0 500 1A=0 400 1A=z 9", "the low time of scl"},
      {i2c, "9 1B=0 500 " + repeated(3, "1A=0 500 1A=z 500 ") + "1B=z 9",
       "a stop came in the middle"},
      {i2s, "1B=0 " + repeated(16, "9 1A=1 9 1A=0 ") + "1B=1 9 1A=1 9", "must last 32 clocks"},
      {leds, "1A=1 58 1A=0 9", "the high time of a 0 is 580 ns"},
      {leds, "1A=1 80 1A=0 80 1A=1 9", "the low time of a 1 is 800 ns"},
      {leds, "1A=1 40 1A=0 5100", "no whole number of LEDs"},
      {lcd, "1C=0 9 1A=1 8A=11 9", "the set-up time before wr"},
      {lcd, "1C=0 9 1A=1 2 1A=0 2 1A=1 9", "the write cycle is 40 ns"},
      {lcd, "1C=0 8A=99 9 1A=1 9", "there is no command 0x99"},
      {keypad, "4A=E 9", "short a pin"},
  });
}

TEST_CASE("bad settings name their line and their cause") {
  check({
      {R"(kind = "modem")", "",
       "board.toml:2: there is no device \"modem\"; the kinds are camera,"},
      {R"(kind = "uart", baut = 9600)", "", "baut"},
      {R"(kind = "uart", tx = "1Q")", "", "board.toml:2: \"1Q\" is no port"},
      {R"(kind = "uart", tx = "8A")", "", "tx takes 1 pin, but 8A has 8"},
      {R"(kind = "uart", tx = "4A[4]")", "", "an index from [0] to [3]"},
      {R"(kind = "uart", baud = 90000000)", "", "more than a third of the node's"},
      {R"(kind = "uart", input = "absent.txt")", "", "absent.txt"},
      {R"(kind = "uart", output = "absent/out.txt")", "", "cannot write"},
      {R"(kind = "pull", port = "32B")", "", "this node has no port 32B"},
      {R"(kind = "wishbone-ram")", "", "needs wishbone = true"},
      {R"(kind = "probe", output = "a.vcd", signals = { "a $end" = "1A" })", "", "letters, digits"},
      {R"(kind = "i2s-codec", bclk = "1A", lrclk = "1B", input = "junk.bin")", "", "junk.bin: "},
      {R"(kind = "camera", data = "8A", pclk = "1A", href = "1B", vsync = "1C", input = "junk.bin")",
       "", "junk.bin: "},
  });
  CHECK(play(R"(kind = "uart", tx = "4a[3]")", "9").empty());
}

}  // namespace weft::devices

// Drives the devices' pins by hand, to see them refuse what is wrong.
#include <fmt/core.h>

#include <cmath>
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

// Sends hexadecimal digits on MII, each for one clock, and then rests for `gap` clocks.
std::string mii_burst(std::string_view nibbles, unsigned gap = 24) {
  std::string script = "1D=1 ";
  for (const char nibble : nibbles) script += fmt::format("4B={} 4 ", nibble);
  return script + fmt::format("1D=0 {} ", 4 * gap);
}

// J, K, 0 for SE0 and 1 for SE1, each for a bit of that many cycles. Then it lets the lines go.
std::string usb_states(std::string_view states, double bit_cycles = 200.0 / 3) {
  std::string script;
  for (size_t i = 0; i < states.size(); ++i) {
    script += fmt::format("4A={} {} ", std::string_view("0KJ1").find(states[i]),
                          std::lround((i + 1) * bit_cycles) - std::lround(i * bit_cycles));
  }
  return script + "4A=z ";
}

// The sync byte, these bytes and the end of a packet, and then `gap` cycles.
std::string usb_packet(const std::vector<uint8_t>& bytes, unsigned gap = 200) {
  std::string states = "KJKJKJKK";
  for (const uint8_t byte : bytes) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      const char other = states.back() == 'J' ? 'K' : 'J';
      states += (byte >> bit & 1) != 0 ? states.back() : other;
      if (states.ends_with(std::string(7, states.back()))) states += other;
    }
  }
  return usb_states(states + "00J") + fmt::format("{} ", gap);
}

}  // namespace

TEST_CASE("the ethernet phy refuses what IEEE 802.3 does") {
  const auto* phy = R"(kind = "mii-phy", rxd = "4A", txd = "4B", rx_clk = "1A", rx_dv = "1B",)"
                    R"( tx_clk = "1C", tx_en = "1D")";
  const std::string preamble = repeated(15, "5") + "D";
  // The CRC of 60 zeros is 08 89 12 04.
  const std::string frame = preamble + repeated(120, "0") + "80982140";
  CHECK(play(phy, "5 " + mii_burst(frame) + mii_burst(frame)).empty());
  check({
      {phy, "5 " + mii_burst(frame, 23) + mii_burst(frame), "the gap before a frame is 92 bits"},
      {phy, "5 " + mii_burst(frame + "00"), "a frame of 65 bytes has a wrong CRC"},
      {phy, "5 " + mii_burst(frame + "0"), "in the middle of a byte"},
      {phy, "5 " + mii_burst(frame.substr(2)), "does not begin with 7 bytes"},
      {phy, "5 " + mii_burst(preamble + repeated(126, "0")), "a frame has 63 bytes"},
      {phy, "5 " + mii_burst(preamble + repeated(3038, "0")), "more than 1518 bytes"},
      {phy, "8 " + mii_burst(frame), "the set-up time of tx_en is 10 ns"},
      {phy, "5 1D=1 7 4B=5 9", "the set-up time of txd is 10 ns"},
      {phy, "1B=1 9", "drives one of the PHY's outputs"},
  });
}

TEST_CASE("the usb keyboard refuses what USB 2.0 does") {
  const std::string keyboard = R"(kind = "usb-keyboard", dp = "4A[0]", dm = "4A[1]", naks = 0)";
  const std::string damaging = keyboard + ", damage_every = 1";
  const std::string plugged = keyboard + ", attach_us = 1";
  const std::string reset = "200 4A=0 1000000 4A=z ";
  const std::string ready = reset + repeated(4, "250000 " + usb_states("00J")) + "200 ";
  const std::string setup = usb_packet({0x2D, 0x00, 0x10});
  const std::string in = usb_packet({0x69, 0x00, 0x10}, 2700);
  const std::string ack = usb_packet({0xD2});
  const std::vector<uint8_t> set_address{0xC3, 0x00, 0x05, 0x01, 0, 0, 0, 0, 0, 0xEB, 0x25};
  const std::string request = ready + setup + usb_packet(set_address, 1700);
  CHECK(play(keyboard, request + in + ack).empty());
  check({
      {keyboard, "200 4A=0 900000 4A=z 9", "a reset is 9000000 ns"},
      {plugged, reset + "9", "from plugging in to a reset"},
      {keyboard, "200 " + setup, "before any reset"},
      {keyboard, "200 " + usb_states("1"), "both lines are high"},
      {keyboard, "200 " + usb_states("000J"), "is 2000 ns of SE0"},
      {keyboard, "200 " + usb_states("00K"), "followed by K"},
      {keyboard, reset + "900 " + setup, "from a reset to a packet"},
      {keyboard, reset + "310000 " + usb_states("00J"), "idle for 3.1 ms"},
      {keyboard, ready + usb_states("KJ", 63), "a level lasted 630 ns"},
      {keyboard, ready + usb_states("KJKJKJKKJKJ", 66), "more than 0.25% from 1.5 Mbit/s"},
      {keyboard, ready + usb_states("KJJJJJJJJK"), "no 0 was stuffed"},
      {keyboard, ready + usb_states("KJKJKJKKJ00J"), "a packet has 9 bits"},
      {keyboard, ready + usb_states("KJKJKJKJKJKJKJKJ00J"), "not with the sync byte"},
      {keyboard, ready + usb_packet({0xA5, 0x00, 0x10}), "no packet with the identifier 0xa5"},
      {keyboard, ready + usb_packet({0x2D, 0x00}), "has 1 more bytes"},
      {keyboard, ready + usb_packet({0x2D, 0x00, 0x18}), "a wrong CRC"},
      {keyboard, ready + setup + usb_packet({0xC3, 0x00, 0x01}), "a wrong CRC"},
      {keyboard, ready + setup + usb_packet({0xC3, 0x00, 0x00}), "a setup needs 8 bytes"},
      {keyboard, ready + ack, "out of turn"},
      {keyboard, ready + usb_packet({0x2D, 0x00, 0x10}, 30) + ack, "the gap before a packet"},
      {keyboard, ready + setup + "300 " + usb_packet(set_address), "may be 7.5 at most"},
      {keyboard, ready + usb_packet({0x69, 0x80, 0xA0}), "a token is for endpoint 1"},
      {keyboard, ready + usb_packet({0x69, 0x00, 0x10}, 100) + ack, "did not wait"},
      {keyboard, ready + usb_packet({0x69, 0x00, 0x10}, 0) + "4A=2 400", "drives the lines while"},
      {keyboard, request + in + "300 " + ack, "may be 7.5 at most"},
      {keyboard, request + in + ack + setup, "from a new address to a packet"},
      {damaging, request + in + ack, "acknowledged a packet with a wrong CRC"},
  });
}

TEST_CASE("devices refuse broken protocols") {
  const auto* uart = R"(kind = "uart", tx = "1A", baud = 1000000)";
  const auto* no_gaps = R"(kind = "uart", tx = "1A", baud = 1000000, allows_gaps = false)";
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
      {no_gaps, "9 1A=0 900 1A=1 150 1A=0 9", "tx has a gap of 0.50 bits"},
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
      {R"(kind = "sd-card", sclk = "1A", mosi = "1B", miso = "1C", cs = "1D", type = "cf")", "",
       "type must be sdhc"},
      {R"(kind = "usb-keyboard", dp = "1A", dm = "1B", text = "\u00E9")", "",
       "no key of a US keyboard"},
      {R"(kind = "wishbone-ram")", "", "needs wishbone = true"},
      {R"(kind = "probe", output = "a.vcd", signals = { "a $end" = "1A" })", "", "letters, digits"},
      {R"(kind = "i2s-codec", bclk = "1A", lrclk = "1B", input = "junk.bin")", "", "junk.bin: "},
      {R"(kind = "camera", data = "8A", pclk = "1A", href = "1B", vsync = "1C", input = "junk.bin")",
       "", "junk.bin: "},
  });
  CHECK(play(R"(kind = "uart", tx = "4a[3]")", "9").empty());
}

}  // namespace weft::devices

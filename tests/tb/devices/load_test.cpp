// The fast drivers at their highest rates, beside other threads, on other cores, and when they are
// given more than they can take.
#include <zlib.h>

#include <numeric>

#include "tests/tb/devices/example.hpp"
#include "tests/tb/devices/loads.hpp"

namespace weft::test {
namespace {

template <typename Load>
auto check_intact(const Load& load) {
  auto result = run(load);
  CAPTURE(load.node, result.status, result.output, result.errors);
  CHECK(result.is_intact);
  // At its limits the UART takes some samples a few cycles late, which the simulator points out.
  if (!std::is_same_v<Load, UartLoad>) CHECK(result.errors.find("warning") == std::string::npos);
  return result;
}

void check_refused(const support::ProcessResult& result, const std::string& reason) {
  CHECK(result.status == 121);
  check_contains(result.errors, {reason});
}

// The uart example's system, with this as the body of `main`.
support::ProcessResult run_uart_program(const std::string& body, const std::string& baud) {
  const Example example("uart");
  example.edit("system.toml", "230400", baud);
  example.write("uart.c", fmt::format(R"(
#include <stdio.h>
#include <timer.h>
#include <weft.h>
#include <weft/uart.h>
enum {{ BAUD = {} }};
int main(void) {{ uart_t uart; {} }})",
                                      baud, body));
  return example.try_run("model");
}

constexpr auto kMinimalNode =
    "mhz = 100, threads = 4, ram_kb = 16, chanends = 6, timers = 2, clock_blocks = 1, locks = 1, "
    "ports_1 = 4, plain_ports = \"all\", burst = false, divider = false, crc = false";

}  // namespace

TEST_CASE("the uart sends and receives 3 Mbaud back to back, in lock step") {
  CHECK(check_intact(UartLoad{.engine = "check"}).errors.find("warning") == std::string::npos);
}

TEST_CASE("the uart works at the limits of each kind of thread, with a sender that is off") {
  const auto [baud, ppm] = GENERATE(table<int64_t, int64_t>({{4'000'000, 10'000},
                                                             {3'030'000, 15'000},
                                                             {3'000'000, 20'000},
                                                             {1'041'000, 25'000},
                                                             {500'000, 25'000}}));
  CAPTURE(baud);
  check_intact(UartLoad{.baud = baud, .senders_ppm = ppm});
  check_intact(UartLoad{.baud = baud, .senders_ppm = -ppm});
}

TEST_CASE("the uart works on other cores, and beside paces") {
  check_intact(UartLoad{.node = "mhz = 75"});
  check_intact(UartLoad{.node = "mhz = 90"});
  check_intact(UartLoad{.pace = 2});
  check_intact(UartLoad{.pace = 4});
  check_intact(UartLoad{.baud = 1'000'000, .node = kMinimalNode});
}

TEST_CASE("the uart has slow bits that are longer than half the port's count") {
  const auto result = run_uart_program(
      "weft_become_timed(); uart_open_rx(&uart, XS1_PORT_1B, BAUD); putchar(uart_read(&uart));",
      "840");
  CHECK(result.output == "H");
}

TEST_CASE("the uart refuses a rate that is out of reach, and says why") {
  check_refused(run(UartLoad{.baud = 4'100'000}), "uart: the baud rate is too high");
  check_refused(run(UartLoad{.baud = 800}), "uart: the baud rate is too low");
  check_refused(run(UartLoad{.node = kMinimalNode}), "needs a free thread that can have pace 4");
  check_refused(run(UartLoad{.baud = 1'000'000, .node = "threads = 2"}), "needs a free thread");
  check_refused(run(UartLoad{.baud = 4'000'000, .pace = 2}), "can have pace 2");
}

TEST_CASE("the uart reports what a late reader has lost") {
  CHECK(run(UartLoad{.baud = 230'400, .bytes = 9, .late_us = 20}).output == "1 right, then -2");
  CHECK(run(UartLoad{.bytes = 400, .late_us = 1000}).output == "1 right, then -2");
  check_intact(UartLoad{.bytes = 400, .late_us = 700});
}

TEST_CASE("the uart reports a missing stop bit") {
  for (const int64_t baud : {230'400, 3'000'000}) {
    CHECK(run(UartLoad{.baud = baud, .senders_ppm = -200'000, .bytes = 9}).output ==
          "0 right, then -1");
  }
}

TEST_CASE("the uart reports a bit that an interrupt made late") {
  const Example example("uart");
  example.use_program("uart_interrupted.c", {});
  example.write("system.toml", "format = 1\nnode = [{}]");
  CHECK(example.run("model") == "0 -2");
}

TEST_CASE("a uart can be opened again, and gives its thread back") {
  const auto result = run_uart_program(R"(
    for (int i = 0; i < 9; i++) uart_open_rx(&uart, XS1_PORT_1C, 1000000 + i * 200000);
    uart_close(&uart);
    uart_open_rx(&uart, XS1_PORT_1D, 4000000);
    return !weft_set_pace(2);)",
                                       "9600");
  CAPTURE(result.errors);
  CHECK(result.status == 0);
}

TEST_CASE("the spi master streams with no gap, in each kind of thread") {
  CHECK(check_intact(SpiLoad{.engine = "check"}).output == "0 with gaps");
  for (const SpiLoad& load :
       std::initializer_list<SpiLoad>{{.mode = 1},
                                      {.mode = 2},
                                      {.mode = 3},
                                      {.hertz = 12'500'000},
                                      {.hertz = 5'000'000, .mode = 1, .node = "burst = false"},
                                      {.node = "mhz = 75"}}) {
    CAPTURE(load.hertz, load.mode);
    CHECK(check_intact(load).output == "0 with gaps");
  }
}

TEST_CASE("the spi master sends the same bytes with gaps when it must, and says so") {
  CHECK(check_intact(SpiLoad{.node = "burst = false", .allows_gaps = true}).output ==
        "27 with gaps");
  CHECK(check_intact(SpiLoad{.allows_gaps = true, .has_interrupts = true}).output ==
        "27 with gaps");
  check_contains(run(SpiLoad{.node = "burst = false"}).errors, {"sclk has a gap"});
  check_refused(run(SpiLoad{.hertz = 90'000}), "the rate is too low");
}

TEST_CASE("an mmc card is held to its own rate") {
  const Example example("sd-card");
  example.edit("system.toml", "\"sdhc\"", "\"mmc\"");
  example.edit("sd-card.c", "  if (status == SD_OK) status = sd_read", R"(
    if (sd_read(&spi, 1 << 23, block) != SD_REFUSED) return 1;
    spi_master_open(&spi, 25000000);
    if (status == SD_OK) status = sd_read)");
  check_contains(example.try_run("model").errors, {"is 20 ns, but must be at least 25 ns"});
}

TEST_CASE("ethernet sends frames back at the least gap as they come, in lock step") {
  const std::vector<size_t> sizes{1514, 60, 61, 62, 63, 64, 60, 1513, 60, 1512, 1511, 60, 60, 700};
  CHECK(longest_gap(check_intact(
                        EthernetLoad{.frames = frames_of(sizes), .late_us = 700, .engine = "check"})
                        .echoed) == 96);
}

TEST_CASE("ethernet keeps up with the shortest frames for good") {
  std::vector<size_t> sizes(1000, 60);
  sizes[0] = 200;
  CHECK(longest_gap(check_intact(EthernetLoad{.frames = frames_of(sizes)}).echoed) == 96);
}

TEST_CASE("ethernet sends from any address") {
  check_intact(EthernetLoad{.frames = frames_of({60, 61, 62, 63, 1514}), .is_unaligned = true});
}

TEST_CASE("ethernet works on other cores, and with any PHY") {
  std::vector<size_t> sizes(60);
  std::iota(sizes.begin(), sizes.end(), 60);
  sizes.insert(sizes.end(), {1514, 60, 1513, 1512, 1511});
  const auto [node, phy] = GENERATE(table<std::string, std::string>({
      {"mhz = 100", "ppm = 100\nrx_delay_ns = 10"},
      {"mhz = 100", "ppm = -100\nrx_delay_ns = 30"},
      {"mhz = 100", "mbps = 10"},
      {"mhz = 75", "ppm = -50"},
      {"mhz = 90", "ppm = 100"},
      {"mhz = 125", ""},
  }));
  CAPTURE(phy);
  check_intact(EthernetLoad{.frames = frames_of(sizes), .node = node, .phy = phy});
}

TEST_CASE("ethernet reports each frame that it drops, in its place") {
  const auto with_crc = [](std::string frame) {
    const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(frame.data()), frame.size());
    for (unsigned i = 0; i < 4; ++i) frame += static_cast<char>(crc >> 8 * i);
    return frame;
  };
  std::vector<std::string> frames = frames_of({60, 59, 60, 1515, 61, 0, 62, 3000, 63, 1514, 60});
  std::ranges::transform(frames, frames.begin(), with_crc);
  frames[4][0] ^= 1;
  frames[6].back() ^= 1;
  frames[9][700] ^= 4;
  const auto result = run(EthernetLoad{.frames = frames, .phy = "with_crc = true"});
  CHECK(result.output == ".s.sdsds.d.");
  REQUIRE(result.echoed.size() == 4);
  CHECK(result.echoed[2].bytes == frames[8]);

  // The buffer takes five of these. The reader wakes during the eighth.
  CHECK(run(EthernetLoad{.frames = frames_of(std::vector<size_t>(11, 1514)), .late_us = 1320})
            .output == ".....ooo...");
}

TEST_CASE("a capture that cannot be played is refused") {
  const Example example("ethernet");
  const std::string sound = example.read("requests.pcap");
  const auto changed = [&](size_t offset, char byte) {
    return std::string(sound).replace(offset, 1, 1, byte);
  };
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {"not a capture, but long enough for one", "unknown file format"},
           {sound.substr(0, sound.size() - 1), "truncated"},
           {changed(20, 113), "and not Ethernet"},
           {changed(36, 50), "only 42 of the 50 bytes of frame 1 were captured"}}) {
    example.write("requests.pcap", bytes);
    check_contains(example.try_run("model").errors, {"requests.pcap: ", cause});
  }
}

TEST_CASE("ethernet says what it lacks") {
  const auto on = [](const std::string& node) {
    return run(EthernetLoad{.frames = frames_of({60}), .node = node, .phy = "mbps = 10"});
  };
  check_refused(on("mhz = 70"), "must be 75 MHz or more");
  check_refused(on("burst = false"), "receiving needs a free thread that can have pace 2");
  check_refused(on("threads = 2"), "sending needs a free thread that can have pace 4");
  check_refused(on("ram_kb = 16"), "has no room");
}

TEST_CASE("the usb host follows any keyboard that keeps the rules, and mends errors") {
  const auto [node, keys] = GENERATE(table<std::string, std::string>({
      {"mhz = 90", "ppm = 15000\nturnaround_bits = 2\nskew_ns = 200"},
      {"mhz = 100", "ppm = -15000\nturnaround_bits = 7.5\nnaks = 3\ndamage_every = 3"},
      {"mhz = 125", "miss_every = 11"},
  }));
  const Example example("usb-keyboard");
  example.edit("system.toml", "mhz = 100", node);
  example.edit("system.toml", R"(text = "Hi, USB!\n")", keys + R"(
text = "zZ0?\n")");
  CAPTURE(node, keys);
  CHECK(example.run("model") == "zZ0?\ntyped on keyboard 12090001\n");
}

TEST_CASE("the usb host reports what it cannot mend") {
  const auto [from, to, output] = GENERATE(table<std::string, std::string, std::string>({
      {"text", "damage_every = 1\ntext", "the keyboard failed with status 4\n"},
      {"text", "miss_every = 1\ntext", "the keyboard failed with status 3\n"},
      {"text", "detach_us = 30500\ntext", "Hithe keyboard failed with status 5\n"},
      {"dp = \"4A[0]\"\ndm = \"4A[1]\"", "dp = \"4A[1]\"\ndm = \"4A[0]\"",
       "the keyboard failed with status 6\n"},
  }));
  const Example example("usb-keyboard");
  example.edit("system.toml", from, to);
  CHECK(example.try_run("model").output == output);
}

TEST_CASE("the usb host says what it lacks") {
  const Example example("usb-keyboard");
  example.edit("system.toml", "mhz = 100", "mhz = 80");
  check_refused(example.try_run("model"), "must be 90 MHz or more");
  example.edit("system.toml", "mhz = 80", "burst = false");
  check_refused(example.try_run("model"), "can have pace 2");
}

}  // namespace weft::test

#include "tests/tb/devices/loads.hpp"

#include <algorithm>
#include <random>

#include "tests/tb/devices/example.hpp"

namespace weft::test {

std::string sequence(size_t size) {
  std::string bytes;
  for (size_t i = 0; i < size; ++i) bytes += static_cast<char>(157 * i);
  return bytes;
}

std::vector<std::string> frames_of(const std::vector<size_t>& sizes) {
  std::mt19937 random(sizes.size());
  std::vector<std::string> frames;
  for (const size_t size : sizes) {
    std::ranges::generate(frames.emplace_back(size, '\0'), [&] { return random(); });
  }
  return frames;
}

int64_t longest_gap(const std::vector<devices::CapturedFrame>& frames) {
  constexpr int64_t kBitNs = 10;
  constexpr int64_t kPreambleAndCrcBytes = 12;
  int64_t longest = 0;
  for (size_t i = 1; i < frames.size(); ++i) {
    const int64_t bits = (frames[i].time_ns - frames[i - 1].time_ns + kBitNs / 2) / kBitNs;
    longest =
        std::max(longest, bits - 8 * (std::ssize(frames[i - 1].bytes) + kPreambleAndCrcBytes));
  }
  return longest;
}

LoadResult run(const UartLoad& load) {
  const Example example("uart");
  example.use_program(
      "uart_both_ways.c",
      {{"BAUD", load.baud}, {"BYTES", load.bytes}, {"PACE", load.pace}, {"LATE_US", load.late_us}});
  example.write("line.txt", sequence(load.bytes));
  example.write("system.toml", fmt::format(R"(format = 1
node = [{{ {} }}]
device = [
  {{ kind = "uart", tx = "1A", baud = {}, output = "out.txt", allows_gaps = false }},
  {{ kind = "uart", rx = "1B", baud = {}, input = "line.txt", start_us = 300 }},
])",
                                           load.node, load.baud,
                                           load.baud + load.baud * load.senders_ppm / 1'000'000));
  LoadResult result{example.try_run(load.engine)};
  result.is_intact = result.status == 0 && result.output == fmt::format("{} right", load.bytes) &&
                     example.read("out.txt") == sequence(load.bytes);
  return result;
}

LoadResult run(const SpiLoad& load) {
  const Example example("spi-master");
  example.use_program(
      "spi_stream.c",
      {{"HZ", load.hertz}, {"MODE", load.mode}, {"HAS_INTERRUPTS", load.has_interrupts}});
  const std::string answers = frames_of({400})[0];
  example.write("answers.txt", answers);
  example.write("system.toml",
                fmt::format(R"(format = 1
node = [{{ {} }}]
[[device]]
kind = "spi-slave"
sclk = "1A"
mosi = "1B"
miso = "1C"
cs = "1D"
mode = {}
max_mhz = {}
delay_ns = 14
allows_gaps = {}
input = "answers.txt"
output = "out.txt")",
                            load.node, load.mode, load.hertz * 1.001e-6, load.allows_gaps));

  std::string sent;
  std::string kept;
  for (const size_t size : {1, 2, 3, 4, 5, 6, 7, 8, 9, 64}) {
    kept += answers.substr(sent.size(), size) + answers.substr(sent.size() + 2 * size, size);
    sent += sequence(size) + sequence(size) + std::string(size, '\xFF');
  }
  LoadResult result{example.try_run(load.engine)};
  result.is_intact =
      result.status == 0 && result.output.starts_with(kept) && example.read("out.txt") == sent;
  result.output.erase(0, kept.size());
  return result;
}

EthernetResult run(const EthernetLoad& load) {
  const Example example("ethernet");
  example.use_program("ethernet_echo.c", {{"FRAMES", std::ssize(load.frames)},
                                          {"LATE_US", load.late_us},
                                          {"IS_UNALIGNED", load.is_unaligned}});
  example.edit("system.toml", "mhz = 100", load.node);
  example.edit("system.toml", "output", load.phy + "\noutput");
  std::vector<devices::CapturedFrame> frames;
  frames.reserve(load.frames.size());
  for (const std::string& bytes : load.frames) frames.push_back({0, bytes});
  support::OutputFile input(example.path("requests.pcap"));
  devices::write_capture(input, frames);

  EthernetResult result{{example.try_run(load.engine)}, {}};
  if (result.status != 0) return result;
  result.echoed = devices::read_capture(example.path("out.pcap"));
  result.is_intact =
      std::ranges::equal(result.echoed, load.frames, {}, &devices::CapturedFrame::bytes);
  return result;
}

}  // namespace weft::test

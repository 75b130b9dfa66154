// Each of these gives a driver all the traffic that its protocol allows, from either side. The
// tests check what happens, and the benchmark looks for the highest rate that works.
#pragma once

#include <string>
#include <vector>

#include "tb/devices/capture.hpp"
#include "tools/support/process.hpp"

namespace weft::test {

struct UartLoad {
  int64_t baud = 3'000'000;
  int64_t senders_ppm = 0;  // how much faster the device sends
  std::string node = "mhz = 100";
  int64_t bytes = 256;
  int64_t pace = 0;
  int64_t late_us = 0;
  std::string engine = "model";
};

struct SpiLoad {
  int64_t hertz = 25'000'000;
  int64_t mode = 0;
  std::string node = "mhz = 100";
  bool allows_gaps = false;
  bool has_interrupts = false;
  std::string engine = "model";
};

struct LoadResult : support::ProcessResult {
  bool is_intact = false;  // It ended well, and each side got just what the other sent.
};

struct EthernetLoad {
  std::vector<std::string> frames;
  std::string node = "mhz = 100";
  std::string phy = "";  // more keys
  int64_t late_us = 0;
  bool is_unaligned = false;
  std::string engine = "model";
};

struct EthernetResult : LoadResult {
  std::vector<devices::CapturedFrame> echoed;
};

LoadResult run(const UartLoad& load);
LoadResult run(const SpiLoad& load);
EthernetResult run(const EthernetLoad& load);

// Bytes of every value, the same on each call.
std::string sequence(size_t size);
std::vector<std::string> frames_of(const std::vector<size_t>& sizes);

// The longest gap between frames at 100 Mbit/s, in bits.
int64_t longest_gap(const std::vector<devices::CapturedFrame>& frames);

}  // namespace weft::test

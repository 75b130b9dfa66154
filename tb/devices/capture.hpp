// Ethernet frames as files. Failures throw support::Error with "path: cause".
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "tools/support/output_file.hpp"

namespace weft::devices {

struct CapturedFrame {
  int64_t time_ns = 0;
  std::string bytes;
};

// A pcap or pcapng file. One that holds only part of a frame, or no Ethernet, is refused.
std::vector<CapturedFrame> read_capture(const std::filesystem::path& path);
void write_capture(support::OutputFile& file, const std::vector<CapturedFrame>& frames);

}  // namespace weft::devices

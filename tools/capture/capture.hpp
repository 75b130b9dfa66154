// `weft link decode --vcd`: a capture of one direction of a link, as timed tokens and packets.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/link/code.hpp"

namespace weft::capture {

struct Capture {
  std::filesystem::path file;
  std::vector<std::string> wires;  // wire 0 first; a vector counts from its lowest bit
  unsigned header_tokens = 3;      // 3, 1, or 0 on a static link
};

struct CaptureListing {
  std::string text;
  std::string summary;
};

CaptureListing list_capture(link::Code code, const Capture& capture);

}  // namespace weft::capture

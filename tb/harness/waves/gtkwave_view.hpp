#pragma once

#include <filesystem>
#include <string>

#include "tb/harness/waves/vcd.hpp"

namespace weft::harness {

// A GTKWave save file for `wave_file`, with a group for each node. It lists the signals that moved,
// and opens on `cycle`-long steps from `start`.
std::string gtkwave_view(const std::filesystem::path& wave_file, Vcd& vcd,
                         const std::vector<unsigned>& nodes, Picoseconds start, Picoseconds cycle);

}  // namespace weft::harness

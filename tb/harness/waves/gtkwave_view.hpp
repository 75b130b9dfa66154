#pragma once

#include <filesystem>
#include <string>

#include "tb/harness/waves/wave_lanes.hpp"

namespace weft::harness {

// A GTKWave save file for `wave_file`, with a group for each node. It lists the signals that moved,
// and opens on `cycle`-long steps from `start`.
std::string gtkwave_view(const std::filesystem::path& wave_file, WaveLanes& lanes,
                         const std::vector<unsigned>& nodes, Picoseconds start, Picoseconds cycle);

// Whether the file exists and is anything but a view from gtkwave_view() that nobody has changed.
bool is_users_view(const std::filesystem::path& file);

}  // namespace weft::harness

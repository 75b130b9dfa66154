#include "tb/harness/waves/gtkwave_view.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace weft::harness {
namespace {

// GTKWave's trace flags.
constexpr unsigned kHex = 0x2;
constexpr unsigned kDecimal = 0x4;
constexpr unsigned kRightJustified = 0x20;
constexpr unsigned kBlank = 0x200;
constexpr unsigned kClosed = 0x400000;
constexpr unsigned kGroupBegin = 0x800000;
constexpr unsigned kGroupEnd = 0x1000000;

constexpr unsigned kNodesOpen = 2;
constexpr double kPixelsPerCycle = 32;
constexpr double kPixelsPerUnitAtNoZoom = 200;

// The row's name in the view: its path without the node, and without the core if it is the only
// one.
std::string label_of(const WaveSignal& signal, bool has_one_core) {
  std::string label = signal.scope + '.' + signal.name;
  label.erase(0, label.find('.') + 1);
  if (has_one_core && label.starts_with("core")) label.erase(0, label.find('.') + 1);
  std::ranges::replace(label, '.', ' ');  // GTKWave would show only what follows the last
  return label;
}

std::string node_rows(WaveLanes::Lane& lane) {
  std::vector<const WaveSignal*> shown;
  std::vector<std::string> cores;
  for (const WaveSignal& signal : lane.signals()) {
    if (!signal.has_changed || signal.is_dull || signal.scope.find(".rtl") != std::string::npos)
      continue;
    shown.push_back(&signal);
    if (const size_t at = signal.scope.find(".core"); at != std::string::npos) {
      cores.push_back(signal.scope.substr(0, signal.scope.find('.', at + 1)));
    }
  }
  std::stable_partition(shown.begin(), shown.end(), [](const WaveSignal* signal) {
    return signal->scope.find('.') == std::string::npos || signal->scope.ends_with(".pipeline") ||
           signal->scope.find(".thread") != std::string::npos;
  });
  const bool has_one_core = std::ranges::adjacent_find(cores, std::not_equal_to{}) == cores.end();
  std::string rows;
  for (const WaveSignal* signal : shown) {
    rows += fmt::format("@{:x}\n+{{{}}} {}\n",
                        kRightJustified | (signal->name == "cycle" ? kDecimal : kHex),
                        label_of(*signal, has_one_core), signal->path());
  }
  return rows;
}

// A comment, by which a later run knows a view that it may replace.
std::string heading_for(std::string_view view) {
  return fmt::format("[*] weft view, version 1, checksum {:08x}",
                     crc32_z(0, reinterpret_cast<const Bytef*>(view.data()), view.size()));
}

}  // namespace

std::string gtkwave_view(const std::filesystem::path& wave_file, WaveLanes& lanes,
                         const std::vector<unsigned>& nodes, Picoseconds start, Picoseconds cycle) {
  std::string view;
  // The format cannot quote these characters. Without the line, GTKWave must be given both files.
  const std::string path = std::filesystem::absolute(wave_file);
  if (path.find_first_of("\"\r\n") == std::string::npos) {
    view += fmt::format("[dumpfile] \"{}\"\n", path);
  }
  const double units_per_cycle = static_cast<double>(cycle) / lanes.unit();
  const double zoom = std::log2(kPixelsPerCycle / kPixelsPerUnitAtNoZoom / units_per_cycle);
  view += fmt::format("[timestart] {}\n[size] 1600 1000\n*{:f} -1\n", start / lanes.unit(), zoom);
  view += "[signals_width] 260\n[sst_expanded] 0\n";

  for (size_t index = 0; index < nodes.size(); ++index) {
    const unsigned flags = kBlank | (index < kNodesOpen ? 0 : kClosed);
    view += fmt::format("@{:x}\n-node {}\n{}@{:x}\n-node {}\n", flags | kGroupBegin, nodes[index],
                        node_rows(lanes.lane(nodes[index])), flags | kGroupEnd, nodes[index]);
  }
  return heading_for(view) + '\n' + view;
}

bool is_users_view(const std::filesystem::path& file) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(file, missing))
    return std::filesystem::exists(file, missing);
  std::ifstream text(file);
  std::string heading;
  std::getline(text, heading);
  return heading != heading_for(std::string(std::istreambuf_iterator<char>(text), {}));
}

}  // namespace weft::harness

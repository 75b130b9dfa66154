// `weft topo`: a system as a drawing or a listing.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::topo {

struct Options {
  std::string system;
  std::string stats;
  std::string output;
  bool routes = false;
};

void run(const Options& options);

struct Traffic {
  std::uint64_t cycles = 0;                          // of node 0
  std::vector<std::array<std::uint64_t, 2>> tokens;  // by link, and by the end that sent them
};

// From the file that `weft run --stats` wrote for this system.
Traffic read_traffic(const std::string& file, const system::System& system);

std::string to_graphviz(const system::System& system, const std::optional<Traffic>& traffic);
std::string list_routes(const system::System& system);

inline std::string_view code_name(const system::Link& link) {
  return link.code ? link::name_of(*link.code) : "parallel";
}

}  // namespace weft::topo

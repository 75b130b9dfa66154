// The stages that turn the tables of a system file into a System, in the order in which they run.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::system {

// A system under construction, with the table that each node and link came from.
struct Draft {
  System system;
  Table root;
  std::vector<Table> node_tables;
  std::vector<Table> link_tables;
};

void read_nodes(Draft& draft);
void read_links(Draft& draft);
void read_routes(Draft& draft);

std::string lower_case(std::string text);

// The two ends of a direction label's range are kept for links that carry no route, and for address
// bits that lead nowhere.
inline constexpr unsigned kUnroutedLink = 0;
inline constexpr unsigned kNowhere = 15;

}  // namespace weft::system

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
void read_board(Draft& draft);  // after the devices

// A node that has the key `board`, with the keys that it lacks taken from that board's node.
Table node_on_board(const Table& node);

std::string lower_case(std::string text);
std::string upper_case(std::string text);

inline constexpr std::size_t kMaxSystemFileBytes = 16U << 20U;

// The two ends of a direction label's range are kept for links that carry no route, and for address
// bits that lead nowhere.
inline constexpr unsigned kUnroutedLink = 0;
inline constexpr unsigned kNowhere = 15;

}  // namespace weft::system

// A packed design, as the placer sees it.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/placement/die.hpp"

namespace weft::placement {

// What a cell needs of its neighbours. A set is a number for a choice of signals and polarities,
// and 0 goes with any.
struct Needs {
  std::uint16_t reset_set = 0;   // The registers of a tile share their clock and reset,
  std::uint16_t enable_set = 0;  // and those of a slice share their enable.
  std::uint16_t polarities = 0;  // LUT RAM inverts its tile's clock and reset, or does not.
  bool uses_bypass = false;      // A lane has one such input, for its register or its multiplexer.
};

struct Cell {
  Kind kind = Kind::kOther;
  Needs needs;
  Site site;  // Only for Kind::kOther, such as a pad, which stays where it is.
};

// Cells that dedicated wires join, such as a carry chain, or a LUT and its register.
struct Group {
  struct Member {
    int cell;
    int offset;  // in lanes, which go on in the tile to the right
  };
  std::vector<Member> members;
  int alignment = 1;  // The group starts in a lane that is a multiple of this.
};

// From a net's driver to one of its inputs.
struct Connection {
  int net;
  int driver;
  int sink;
  bool is_dedicated = false;  // It lies within a group, and needs no routing.
};

// Through a cell, from the end of a connection to the start of a net.
struct Arc {
  int connection;
  int net;
  float picoseconds;
};

// The time from a clock edge to a net, or from a connection to a clock edge.
struct ClockedPin {
  int index;
  float picoseconds;
};

struct Design {
  int nets = 0;
  std::vector<Cell> cells;
  std::vector<Group> groups;
  std::vector<Connection> connections;
  std::vector<Arc> arcs;
  std::vector<ClockedPin> launches;  // of nets
  std::vector<ClockedPin> setups;    // of connections
};

}  // namespace weft::placement

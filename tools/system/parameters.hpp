// The keys of a node that decide its hardware, and the parameters of weft_node that they become.
// The simulator, `weft generate` and `weft synth` all build their nodes from these.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::system {

struct CountKey {
  std::string_view key;
  std::string_view parameter;
  unsigned Hardware::* field;
  unsigned low;
  unsigned high;
};

// A resource's upper limit is XS1's count.
inline constexpr CountKey kCountKeys[] = {
    {"threads", "Threads", &Hardware::threads, 1, WEFT_MAX_THREADS},
    {"chanends", "Chanends", &Hardware::chanends, 0, 32},
    {"timers", "Timers", &Hardware::timers, 0, 10},
    {"synchronisers", "Syncs", &Hardware::synchronisers, 0, 7},
    {"locks", "Locks", &Hardware::locks, 0, 4},
    {"clock_blocks", "Clocks", &Hardware::clock_blocks, 0, 6},
    {"ports_1", "Ports1", &Hardware::ports_1, 0, 16},
    {"ports_4", "Ports4", &Hardware::ports_4, 0, 6},
    {"ports_8", "Ports8", &Hardware::ports_8, 0, 4},
    {"ports_16", "Ports16", &Hardware::ports_16, 0, 4},
    {"ports_32", "Ports32", &Hardware::ports_32, 0, 2},
    {"processor_links", "LinksPerCore", &Hardware::processor_links, 1, WEFT_PROCESSOR_LINKS},
    {"links", "Links", &Hardware::links, 0, kMaxSystemLinks},
    {"parallel_ports", "ParallelLinks", &Hardware::parallel_ports, 0, kMaxSystemLinks},
    {"rx_depth", "RxDepth", &Hardware::rx_depth, 16, 1024},
    {"rx_timeout", "RxTimeout", &Hardware::rx_timeout, 64, 1U << 20U},
};

struct UnitKey {
  std::string_view key;
  std::string_view parameter;
  bool Hardware::* field;
};

inline constexpr UnitKey kUnitKeys[] = {
    {"burst", "Burst", &Hardware::burst},
    {"divider", "Divider", &Hardware::divider},
    {"crc", "Crc", &Hardware::crc},
    {"fpu", "Fpu", &Hardware::fpu},
    {"memory_server", "MemoryServer", &Hardware::memory_server},
    {"wishbone", "Wishbone", &Hardware::wishbone},
    {"switch", "Switch", &Hardware::has_switch},
};

struct Parameter {
  std::string name;
  std::uint32_t value = 0;
};

std::vector<Parameter> node_parameters(const Hardware& hardware);

}  // namespace weft::system

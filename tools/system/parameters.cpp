#include "tools/system/parameters.hpp"

namespace weft::system {

std::vector<Parameter> node_parameters(const Hardware& hardware) {
  std::vector<Parameter> parameters{
      {"Cores", hardware.cores()},    {"RamBytes", hardware.ram_bytes[0]},
      {"Threads", hardware.threads},  {"Chanends", hardware.chanends},
      {"Timers", hardware.timers},    {"Syncs", hardware.synchronisers},
      {"Locks", hardware.locks},      {"Clocks", hardware.clock_blocks},
      {"Ports1", hardware.ports_1},   {"Ports4", hardware.ports_4},
      {"Ports8", hardware.ports_8},   {"Ports16", hardware.ports_16},
      {"Ports32", hardware.ports_32}, {"Wishbone", hardware.wishbone},
      {"Links", hardware.links},      {"ParallelLinks", hardware.parallel_ports},
      {"RxDepth", hardware.rx_depth}, {"RxTimeout", hardware.rx_timeout},
      {"Burst", hardware.burst},      {"Divider", hardware.divider},
      {"Crc", hardware.crc},          {"PlainPorts", hardware.plain_ports},
  };
  for (unsigned core = 1; core < hardware.cores(); ++core) {
    parameters.push_back({"RamBytes" + std::to_string(core), hardware.ram_bytes[core]});
  }
  return parameters;
}

}  // namespace weft::system

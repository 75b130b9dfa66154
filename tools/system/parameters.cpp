#include "tools/system/parameters.hpp"

namespace weft::system {

std::vector<Parameter> node_parameters(const Hardware& hardware) {
  std::vector<Parameter> parameters{
      {"Cores", hardware.cores()},
      {"RamBytes", hardware.ram_bytes[0]},
      {"PlainPorts", hardware.plain_ports},
  };
  for (const CountKey& count : kCountKeys) {
    parameters.push_back({std::string(count.parameter), hardware.*count.field});
  }
  for (const UnitKey& unit : kUnitKeys) {
    parameters.push_back({std::string(unit.parameter), hardware.*unit.field});
  }
  for (unsigned core = 1; core < hardware.cores(); ++core) {
    parameters.push_back({"RamBytes" + std::to_string(core), hardware.ram_bytes[core]});
  }
  return parameters;
}

}  // namespace weft::system

// The first contents of the cores' RAM, as the arrays of weft_ram hold them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::synthesis {

struct RamArray {
  std::string file;  // that the RTL reads it from
  unsigned bits = 8;
  std::vector<std::uint8_t> values;

  std::string hex() const;  // for $readmemh
};

// The value of a core's RamImage parameter. It is equally long for every core.
std::string ram_prefix(unsigned core);

// Whether the command line or the system file names a program.
bool has_program(const system::System& system, const std::filesystem::path& program);

// The arrays of every core. A core with no program gets one that only waits.
std::vector<RamArray> ram_arrays(const system::System& system,
                                 const std::filesystem::path& program);

// The same arrays with random values, by which ecpbram can find them in a routed design.
std::vector<RamArray> placeholders(std::vector<RamArray> arrays);

}  // namespace weft::synthesis

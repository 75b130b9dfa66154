// Writes a system file again, with other hardware in its nodes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::system {

// `changed` is the source's system with the new hardware, and `node_keys` has the lines of TOML
// that say so for each node. All else is kept, but for comments and the board's pins of ports that
// have gone. Paths are changed so that they lead from `destination` to the same files.
std::string rewrite(const Source& source, const System& changed,
                    const std::vector<std::string>& node_keys,
                    const std::filesystem::path& destination);

}  // namespace weft::system

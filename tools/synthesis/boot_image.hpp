// The steps by which a host CPU boots a node. tools/host_cpu/weft_host.c has their format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::synthesis {

std::vector<std::uint8_t> boot_image(const system::System& system,
                                     const std::filesystem::path& program);

}  // namespace weft::synthesis

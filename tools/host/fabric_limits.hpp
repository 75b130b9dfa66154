// What the runtime must know of a system's links to keep its own packets moving.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::host {

// WEFT_BLOCK_HOST_WAY, for each node.
std::vector<uint32_t> host_ways(const system::System& system);

// WEFT_BLOCK_REQUEST_BYTES.
uint32_t most_request_bytes(const system::System& system);

// For WEFT_BLOCK_RELEASE_CYCLES.
system::Picoseconds barrier_release_time(const system::System& system);

}  // namespace weft::host

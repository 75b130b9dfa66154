#pragma once

#include <filesystem>

namespace weft::toolchain {

// `weft new`. The directory must be empty or not yet exist.
void create_project(const std::filesystem::path& directory);

}  // namespace weft::toolchain

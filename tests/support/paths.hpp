#pragma once

#include <filesystem>

namespace weft::test {

std::filesystem::path source_dir();
std::filesystem::path build_dir();

}  // namespace weft::test

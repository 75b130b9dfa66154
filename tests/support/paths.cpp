#include "tests/support/paths.hpp"

namespace weft::test {

std::filesystem::path source_dir() { return WEFT_SOURCE_DIR; }
std::filesystem::path build_dir() { return WEFT_BUILD_DIR; }

}  // namespace weft::test

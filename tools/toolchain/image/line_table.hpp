// Source lines as DWARF's .debug_line.
#pragma once

#include "tools/toolchain/image/image.hpp"

namespace weft::toolchain {

// Nothing if the ELF file's table cannot be read.
std::optional<std::vector<SourceLine>> read_line_table(std::string elf_contents);

}  // namespace weft::toolchain

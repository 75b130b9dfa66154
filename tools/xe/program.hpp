// The program of one core, from an ELF file that XMOS's linker made.
#pragma once

#include <weft/arch.h>

#include "tools/toolchain/image/image.hpp"

namespace weft::xe {

struct Program {
  toolchain::Image image;
  uint32_t entry = WEFT_RAM_BASE;
};

// Throws support::Error with the cause.
Program read_program(std::string elf_contents);

}  // namespace weft::xe

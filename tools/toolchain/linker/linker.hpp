#pragma once

#include <weft/arch.h>

#include "tools/toolchain/elf/elf_file.hpp"
#include "tools/toolchain/linker/flag_pass.hpp"
#include "tools/toolchain/object/object.hpp"

namespace weft::toolchain {

struct LinkInputs {
  std::vector<Object> objects{};
  std::vector<ArchiveMember> members{};

  // Adds an object file or an archive. A program may define again what a replaceable archive does.
  void add_file(std::string contents, const std::string& name, bool is_replaceable = false);
};

struct LinkOptions {
  std::string output_name = "a.out";  // for messages about the whole program
  FlagRule flags = FlagRule::Full;
  uint32_t ram_bytes = WEFT_MAX_RAM_BYTES;
  std::vector<std::string> required{};  // symbols to keep although nothing uses them
};

// Throws support::Error.
Image link(LinkInputs inputs, const LinkOptions& options = {});

}  // namespace weft::toolchain

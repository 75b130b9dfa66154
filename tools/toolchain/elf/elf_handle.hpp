#pragma once

#include <libelf.h>

#include <memory>
#include <string>

namespace weft::toolchain {

using ElfHandle = std::unique_ptr<Elf, int (*)(Elf*)>;

// Null if libelf refuses it. `contents` must outlive the handle.
ElfHandle open_elf(std::string& contents);

}  // namespace weft::toolchain

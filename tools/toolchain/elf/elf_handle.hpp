#pragma once

#include <elfutils/libdw.h>
#include <libelf.h>

#include <memory>
#include <string>

namespace weft::toolchain {

using ElfHandle = std::unique_ptr<Elf, int (*)(Elf*)>;
using DwarfHandle = std::unique_ptr<Dwarf, int (*)(Dwarf*)>;

// Null if libelf refuses it. `contents` must outlive the handle.
ElfHandle open_elf(std::string& contents);
// Null if the file has no DWARF.
inline DwarfHandle open_dwarf(const ElfHandle& elf) {
  return {dwarf_begin_elf(elf.get(), DWARF_C_READ, nullptr), dwarf_end};
}

}  // namespace weft::toolchain

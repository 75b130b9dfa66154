// Objects as ELF relocatable files.
#pragma once

#include "tools/toolchain/elf/elf_file.hpp"
#include "tools/toolchain/object/object.hpp"

namespace weft::toolchain {

std::string serialize_object(const Object& object);
// Checks every index, offset and expression, so the linker can rely on them.
Object parse_object(const ElfFile& file, const std::string& name);

}  // namespace weft::toolchain

// -flto. An object holds its IR beside its machine code, so it also links like any other.
#pragma once

#include <functional>

#include "tools/toolchain/driver/clang.hpp"

namespace weft::toolchain {

inline constexpr const char* kIrSection = ".weft.ir";

// Does nothing if the module must stay a file of its own.
void attach_ir(Object& object, const std::string& ir);

// Replaces the objects that hold IR by one, which `compile` makes from all of that, optimised as a
// whole. Members of archives keep their machine code.
void optimize_whole_program(LinkInputs& inputs, const LinkOptions& options, const Clang& clang,
                            const std::function<Object(const std::string& ir)>& compile);

}  // namespace weft::toolchain

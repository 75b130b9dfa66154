// Link-time optimisation, in which the modules of a program become one.
#pragma once

#include <set>

#include "tools/toolchain/ir/module.hpp"

namespace weft::toolchain {

// Not if it has assembly at file scope, or keeps something for assembly to use: that may depend on
// the names of the file's own functions, and on where they end.
bool can_merge(const IrModule& module);

// Makes every definition private to the module, so that the optimiser may drop or change it, unless
// inline assembly or the code generator may use it, or its name is one of `used_outside`.
void internalize(IrModule& module, std::set<std::string> used_outside);

}  // namespace weft::toolchain

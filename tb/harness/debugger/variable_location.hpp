#pragma once

#include "tb/harness/debugger/source_frame.hpp"

namespace weft::harness {

// Carries out the operations, as libdw decodes them, that say where a variable is at the frame's
// instruction. Whatever is not certain counts as optimised out.
Value locate_variable(const SourceFrame& frame, Dwarf_Die variable, const TypePointer& type);

}  // namespace weft::harness

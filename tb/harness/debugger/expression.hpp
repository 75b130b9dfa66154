#pragma once

#include "tb/harness/debugger/source_frame.hpp"

namespace weft::harness {

// Evaluates an expression of C that changes nothing. `$r0` is a register, and `a@n` is the array of
// n that starts with a. Throws support::Error or OptimisedOut.
Value evaluate_expression(const SourceFrame& frame, std::string_view text);

// Whether the name is that of a variable which DWARF describes, as seen from the frame.
bool names_variable(const SourceFrame& frame, const std::string& name);

}  // namespace weft::harness

// Improves the compiler's assembly text for Weft's pipeline, which clang knows nothing of.
#pragma once

#include <string>

namespace weft::toolchain {

// Only functions that have a note from ir/notes.cpp change, so hand-written assembly never does.
// The result has no notes.
std::string optimize_assembly(const std::string& text);

}  // namespace weft::toolchain

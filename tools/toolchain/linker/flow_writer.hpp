#pragma once

#include "tools/toolchain/image/flow_notes.hpp"
#include "tools/toolchain/linker/pointer_calls.hpp"

namespace weft::toolchain {

// Of the code that the program keeps.
FlowNotes write_flow_notes(LinkedCode code);

}  // namespace weft::toolchain

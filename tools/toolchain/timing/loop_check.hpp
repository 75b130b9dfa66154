#pragma once

#include "tools/toolchain/timing/register_values.hpp"

namespace weft::toolchain {

// The marks of one loop in the source have the same name.
std::string loop_name(const TimingMark& mark);

// Whether the loop that the mark enters with these values is sure to run more often than it says.
bool exceeds_its_bound(const ControlFlow& flow, FlowNode entry, const RegisterValues& values);

}  // namespace weft::toolchain

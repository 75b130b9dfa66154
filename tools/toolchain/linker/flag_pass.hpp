// Sets the thread-change flags of JP5573038B2.
#pragma once

#include "tools/toolchain/image/image.hpp"

namespace weft::toolchain {

// For an instruction of latency N, C of the next N instructions do not use its result.
enum class FlagRule : uint8_t {
  Full,     // C < N
  Half,     // C < N/2
  Quarter,  // C < N/4
  All,      // N > 0
  None,
  Random,  // to test that flags change timing only
  Late     // as Full, but on whichever instruction of the delay costs the fewest slots
};

FlagRule parse_flag_rule(std::string_view name);

// Replaces all flags of the image.
void set_flags(Image& image, FlagRule rule);

}  // namespace weft::toolchain

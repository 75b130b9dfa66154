// The codes as tables between tokens and the wires that move. Levels matter here only where a code
// picks its symbols to lower them.
#pragma once

#include <optional>

#include "tools/link/code.hpp"

namespace weft::link {

inline constexpr std::uint8_t kEscapeWire = 4;

// In the patent's 5-wire code this is only the first three symbols of a closer.
Moves moves_of(Code code, Wires start, LinkToken token);

// None for an illegal pattern.
std::optional<LinkToken> token_of(Code code, const Moves& moves);

}  // namespace weft::link

#include "tools/protocol/token.hpp"

#include <fmt/core.h>

namespace weft::protocol {

std::string to_string(Token token) {
  return fmt::format("{}{:02X}", token.is_control ? 'C' : 'D', token.value);
}

}  // namespace weft::protocol

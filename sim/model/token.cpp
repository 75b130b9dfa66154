#include "sim/model/token.hpp"

#include <fmt/core.h>

namespace weft::model {

std::string to_string(Token token) {
  return fmt::format("{}{:02X}", token.is_control ? 'C' : 'D', token.value);
}

}  // namespace weft::model

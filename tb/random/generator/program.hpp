#pragma once

#include <string>

#include "tb/random/generator/plan.hpp"
#include "tools/toolchain/image/image.hpp"

namespace weft::random {

struct Program {
  std::string assembly;
  toolchain::Image image;
};

Program build_program(const Plan& plan);

}  // namespace weft::random

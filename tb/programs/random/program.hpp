#pragma once

#include <string>

#include "sw/toolchain/image/image.hpp"
#include "tb/programs/random/plan.hpp"

namespace weft::programs {

struct Program {
  std::string assembly;
  toolchain::Image image;
};

Program build_program(const Plan& plan);

}  // namespace weft::programs

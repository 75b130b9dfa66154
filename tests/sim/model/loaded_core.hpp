#pragma once

#include <string_view>

#include "sim/model/core.hpp"
#include "tools/toolchain/driver/compile.hpp"

namespace weft::test {

inline model::Core loaded_core(std::string_view assembly, const model::CoreConfig& config = {}) {
  model::Core core(config);
  core.write(WEFT_RAM_BASE, toolchain::assemble_program(assembly).bytes);
  core.start();
  return core;
}

}  // namespace weft::test

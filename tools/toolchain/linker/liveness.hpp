#pragma once

#include "tools/toolchain/linker/program.hpp"

namespace weft::toolchain {

struct Liveness {
  struct Use {
    SymbolIndex symbol;
    Location where;
  };

  std::vector<bool> sections;
  std::vector<bool> symbols;     // that something live refers to
  std::vector<Use> undefined{};  // the first use of each such symbol that no object defines
};

// What can be reached from the entry, the constructors and destructors, the `required` symbols,
// and whatever lies outside a unit in an object that was named to the linker.
Liveness find_live(const Program& program, const std::vector<std::string>& required);

}  // namespace weft::toolchain

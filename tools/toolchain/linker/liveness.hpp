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

// What can be reached from the entry, the constructors and destructors, the required symbols, the
// sections that the user has named, and whatever lies outside a unit in an object that is not from
// an archive. A section that is not loaded is never live, and keeps nothing alive.
Liveness find_live(const Program& program, const LinkOptions& options);

}  // namespace weft::toolchain

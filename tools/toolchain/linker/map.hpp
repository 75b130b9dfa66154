// Where the memory of a linked program goes, as text.
#pragma once

#include "tools/toolchain/linker/layout.hpp"

namespace weft::toolchain {

class MapWriter {
 public:
  MapWriter(const Program& program, const Liveness& live, const Layout& layout);

  struct Part {
    std::string name;
    int64_t bytes;
  };

  // A phrase, about the largest of the sections and these other parts.
  std::string largest_parts(std::vector<Part> parts) const;
  // These give whole lines.
  std::string usage(uint32_t ram_bytes, int64_t stack_bytes) const;
  std::string dropped() const;
  std::string map(uint32_t ram_bytes, int64_t stack_bytes) const;

 private:
  // Such as "main in app.o".
  std::string describe(uint32_t section) const;
  std::string placed_sections() const;
  std::string sizes_by_input() const;

  const Program& program_;
  const Liveness& live_;
  const Layout& layout_;
  std::multimap<uint32_t, SymbolIndex> labels_;  // by section
};

}  // namespace weft::toolchain

#pragma once

#include <filesystem>

#include "tools/toolchain/object/object.hpp"

namespace weft::toolchain {

struct AssemblerOptions {
  // The text is the compiler's, so messages name the lines that its .loc directives give.
  bool is_compiled = false;
  // -g. Without it, the DWARF in compiled text is left out.
  bool keeps_lines = false;
  // Searched by .include and .incbin, in order. With none, no file can be included.
  std::vector<std::filesystem::path> include_directories{};
};

// Throws support::Error with "file:line: cause".
Object assemble(std::string_view text, const std::string& name,
                const AssemblerOptions& options = {});

}  // namespace weft::toolchain

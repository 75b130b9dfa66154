// Reads the compiler's assembly text into functions, and writes it out again.
#pragma once

#include "tools/toolchain/optimizer/code.hpp"

namespace weft::toolchain {

struct AsmListing {
  struct Function {
    AsmFunction code;
    size_t first_line;  // after its .cc_top
    size_t end_line;    // its .cc_bottom
  };

  std::vector<std::string> lines;
  // Only those that have a note from ir/notes.cpp, and that hold nothing unexpected.
  std::vector<Function> functions;
};

// The functions refer to `text`.
AsmListing read_listing(std::string_view text);
std::string print_listing(const AsmListing& listing);

// A line without its comment and the space around it.
std::string_view statement_of(std::string_view line);

// For each operation in order, the least origin of it and of all that follow. A mark stands before
// the first operation for which this reaches the mark's own.
std::vector<unsigned> places_of(const AsmFunction& function);

}  // namespace weft::toolchain

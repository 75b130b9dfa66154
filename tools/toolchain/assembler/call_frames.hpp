// Turns .cfi_ directives into DWARF's .debug_frame, from which other debuggers unwind a stack.
#pragma once

#include <functional>

#include "tools/toolchain/assembler/builder.hpp"
#include "tools/toolchain/assembler/cursor.hpp"

namespace weft::toolchain {

class CallFrameWriter {
 public:
  explicit CallFrameWriter(ObjectBuilder& builder) : builder_(builder) {}

  // Ignores the directives that have no meaning here, such as those for exceptions.
  void follow(std::string_view directive, Cursor& operands);

 private:
  // A call frame instruction, and the place in the code from which it holds.
  struct Rule {
    Term place;
    std::vector<uint8_t> bytes;
  };

  std::vector<uint8_t> encode(std::string_view directive, Cursor& operands);
  int64_t parse_register(Cursor& operands);
  void write_function(Term end);
  Term write_entry(Expression identifier, const std::function<void()>& write_body);

  ObjectBuilder& builder_;
  std::optional<Term> common_entry_;
  std::optional<Term> start_;  // of the function that is being described
  std::vector<Rule> rules_;
  int64_t frame_bytes_ = 0;
};

}  // namespace weft::toolchain

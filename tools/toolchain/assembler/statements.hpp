#pragma once

#include "tools/toolchain/assembler/builder.hpp"

namespace weft::toolchain {

struct Statement {
  std::string text;
  Location where;
};

// Splits source text at line ends and semicolons, drops comments, and follows the preprocessor's
// line markers.
class StatementReader {
 public:
  StatementReader(std::string_view text, const std::string& file, ObjectBuilder& builder)
      : text_(text), builder_(builder), where_{builder.file_index(file), 1} {}

  std::optional<Statement> next();

 private:
  void skip_line_comment();
  void skip_block_comment();

  std::string_view text_;
  ObjectBuilder& builder_;
  Location where_;
  bool at_line_start_ = true;
};

}  // namespace weft::toolchain

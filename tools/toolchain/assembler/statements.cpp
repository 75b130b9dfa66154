#include "tools/toolchain/assembler/statements.hpp"

#include <algorithm>
#include <charconv>

#include "tools/support/error.hpp"
#include "tools/toolchain/assembler/cursor.hpp"

namespace weft::toolchain {

// `# 12 "file"` gives the number of the line after it.
void StatementReader::skip_line_comment() {
  const std::string_view comment = text_.substr(0, text_.find('\n'));
  text_.remove_prefix(comment.size());
  Cursor cursor(comment);
  if (!at_line_start_ || !cursor.accept("# ")) return;
  const std::string_view digits = cursor.word();
  uint32_t line = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), line);
  if (error == std::errc{} && cursor.peek() == '"' && literal_length(cursor.rest()) > 1) {
    where_ = {builder_.file_index(cursor.string()), line - 1};
  }
}

void StatementReader::skip_block_comment() {
  const size_t end = text_.find("*/", 2);
  if (end == std::string_view::npos) support::fail("this comment has no closing */");
  where_.line += std::count(text_.begin(), text_.begin() + end, '\n');
  text_.remove_prefix(end + 2);
}

std::optional<Statement> StatementReader::next() {
  Statement statement{};
  while (!text_.empty()) {
    builder_.where = where_;
    const char first = text_[0];
    if (first == '#' || text_.starts_with("//")) {
      skip_line_comment();
    } else if (text_.starts_with("/*")) {
      skip_block_comment();
      if (!statement.text.empty()) statement.text += ' ';
    } else if (first == '\n' || first == ';') {
      text_.remove_prefix(1);
      at_line_start_ = first == '\n';
      where_.line += at_line_start_;
      if (!statement.text.empty()) break;
    } else if (first == '\0') {
      support::fail("this is not text in ASCII or UTF-8: it holds a zero byte");
    } else {
      const size_t length = first == '"' || first == '\'' ? literal_length(text_) : 1;
      if (first == '"' && length == 1) support::fail("the closing quote is missing");
      if (statement.text.empty()) statement.where = where_;
      if (!statement.text.empty() || (first != ' ' && first != '\t')) {
        statement.text += text_.substr(0, length);
      }
      text_.remove_prefix(length);
      at_line_start_ = false;
    }
  }
  if (statement.text.empty()) return std::nullopt;
  return statement;
}

}  // namespace weft::toolchain

#include "tools/toolchain/assembler/assembler.hpp"

#include <algorithm>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/toolchain/assembler/directives.hpp"
#include "tools/toolchain/assembler/expression_parser.hpp"
#include "tools/toolchain/assembler/instructions.hpp"
#include "tools/toolchain/assembler/macros.hpp"

namespace weft::toolchain {
namespace {

class Assembler {
 public:
  Assembler(const std::string& name, const AssemblerOptions& options)
      : options_(options),
        builder_(name),
        macros_(builder_, [this](const Statement& statement) { run(statement); }) {}

  Object assemble(std::string_view text) {
    try {
      read(text, builder_.object().name);
      macros_.finish();
      return builder_.finish();
    } catch (const support::Error& error) {
      support::fail("{}: {}", builder_.object().describe(builder_.where), error.what());
    }
  }

 private:
  void read(std::string_view text, const std::string& file) {
    StatementReader reader(text, file, builder_);
    while (const auto statement = reader.next()) run(*statement);
  }

  void run(const Statement& statement) {
    builder_.where = options_.is_compiled ? compiled_line_ : statement.where;
    if (macros_.swallows(statement)) return;
    Cursor cursor(statement.text);
    while (!cursor.at_end()) {
      const bool is_quoted = cursor.peek() == '"';
      const std::string word = is_quoted ? cursor.string() : std::string(cursor.word());
      if (word.empty()) cursor.fail_expecting("an instruction, a directive or a label");
      if (cursor.accept(":")) {
        define_label(word);
      } else if (cursor.accept("=")) {
        builder_.set_symbol(word, parse_expression(cursor, builder_));
        cursor.expect_end();
      } else {
        return carry_out(lower_case(word), cursor);
      }
    }
  }

  void define_label(const std::string& name) {
    if (!builder_.is_loaded()) return;
    if (std::all_of(name.begin(), name.end(), is_digit)) return builder_.define_numeric_label(name);
    builder_.define_label(name);
  }

  void carry_out(const std::string& name, Cursor& operands) {
    if (macros_.handles(name, operands)) return;
    if (name == ".file") return declare_file(operands);
    if (name == ".loc") return locate(operands);
    if (name == ".include" || name == ".incbin") return include(operands, name == ".incbin");
    if (name == ".error") throw support::Error(operands.string());
    if (name == ".cc_bottom") compiled_line_ = {};
    if (name.starts_with('.')) return assemble_directive(name, operands, builder_);
    if (options_.keeps_lines && numbered_files_.empty()) builder_.mark_line(builder_.where);
    assemble_instruction(name, operands, builder_);
  }

  // .file NUMBER ["DIRECTORY"] "NAME". File 0 gives the directory in which the compiler ran.
  void declare_file(Cursor& operands) {
    if (operands.peek() == '"') return;
    const int64_t number = parse_constant(operands, builder_);
    std::filesystem::path path = operands.string();
    if (operands.peek() == '"') {
      if (number == 0) compiled_in_ = path;
      path = (path == compiled_in_ ? "" : path) / operands.string();
    }
    numbered_files_[number] = builder_.file_index(path);
  }

  // .loc FILE LINE ...
  void locate(Cursor& operands) {
    const auto file = numbered_files_.find(parse_constant(operands, builder_));
    if (file == numbered_files_.end()) support::fail("no .file has this number");
    const auto line = static_cast<uint32_t>(parse_constant(operands, builder_));
    if (line == 0) return;  // code that the compiler made up stays with the line before
    compiled_line_ = {file->second, line};
    if (options_.keeps_lines || !options_.is_compiled) builder_.mark_line(compiled_line_);
  }

  void include(Cursor& operands, bool as_bytes) {
    const std::string name = operands.string();
    operands.expect_end();
    for (const auto& directory : options_.include_directories) {
      const std::filesystem::path path = directory / name;
      std::error_code missing;
      if (!std::filesystem::is_regular_file(path, missing)) continue;
      const std::string contents = as_bytes ? support::read_file(path, kMaxExpandedBytes)
                                            : support::read_text(path, kMaxExpandedBytes);
      return macros_.nest(contents.size(),
                          [&] { as_bytes ? builder_.emit_bytes(contents) : read(contents, path); });
    }
    support::fail("cannot find '{}' to include", name);
  }

  const AssemblerOptions& options_;
  ObjectBuilder builder_;
  MacroExpander macros_;
  std::unordered_map<int64_t, uint32_t> numbered_files_;
  std::filesystem::path compiled_in_;
  Location compiled_line_;
};

}  // namespace

Object assemble(std::string_view text, const std::string& name, const AssemblerOptions& options) {
  return Assembler(name, options).assemble(text);
}

}  // namespace weft::toolchain

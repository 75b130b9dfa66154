#include "tools/toolchain/assembler/assembler.hpp"

#include <algorithm>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/toolchain/assembler/call_frames.hpp"
#include "tools/toolchain/assembler/directives.hpp"
#include "tools/toolchain/assembler/expression_parser.hpp"
#include "tools/toolchain/assembler/instructions.hpp"
#include "tools/toolchain/assembler/macros.hpp"

namespace weft::toolchain {
namespace {

constexpr int64_t kLastFileNumber = 0xFFFF;

class Assembler {
 public:
  Assembler(const std::string& name, const AssemblerOptions& options)
      : options_(options),
        builder_(name, options.keeps_lines || !options.is_compiled),
        call_frames_(builder_),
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
    if (builder_.is_skipping()) return;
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
    if (name.starts_with(".cfi_")) return call_frames_.follow(name, operands);
    if (name.starts_with('.')) return assemble_directive(name, operands, builder_);
    if (options_.keeps_lines && numbered_files_.empty()) builder_.mark(FixupKind::Line);
    assemble_instruction(name, operands, builder_);
  }

  // .file NUMBER ["DIRECTORY"] "NAME". File 0 gives the directory in which the compiler ran.
  void declare_file(Cursor& operands) {
    if (operands.peek() == '"') return;
    const int64_t number = parse_constant(operands, builder_);
    if (number < 0 || number > kLastFileNumber) {
      support::fail("file number {} is outside 0 to {}", number, kLastFileNumber);
    }
    std::filesystem::path path = operands.string();
    if (operands.peek() == '"') {
      if (number == 0) note_for_line_table(builder_.file_index(compiled_in_ = path), 0);
      path = (path == compiled_in_ ? "" : path) / operands.string();
    }
    numbered_files_[number] = builder_.file_index(path);
    note_for_line_table(numbered_files_[number], number + 1);
  }

  // The linker writes the table, as only it knows the addresses.
  void note_for_line_table(uint32_t file, uint32_t position) {
    if (!builder_.keeps_dwarf()) return;
    builder_.push_section();
    builder_.switch_section(".debug_line", Area::Information);
    builder_.mark_at({file, position}, FixupKind::SourceFile);
    builder_.pop_section();
  }

  // What follows the line in a .loc, as a LineDetail. `is_stmt` holds until the next one.
  int64_t parse_line_detail(Cursor& operands) {
    int64_t detail = 0;
    if (is_digit(operands.peek())) {
      detail = kColumnUnit * (parse_constant(operands, builder_) & UINT16_MAX);
    }
    for (std::string_view word; !(word = operands.word()).empty();) {
      if (word == "prologue_end") detail |= kEndsPrologue;
      if (word == "epilogue_begin") detail |= kBeginsEpilogue;
      if (word == "is_stmt") is_statement_ = parse_constant(operands, builder_) != 0;
    }
    return is_statement_ ? detail : detail | kIsNoStatement;
  }

  // .loc FILE LINE [COLUMN] [OPTION...]
  void locate(Cursor& operands) {
    const auto file = numbered_files_.find(parse_constant(operands, builder_));
    if (file == numbered_files_.end()) support::fail("no .file has this number");
    const auto line = static_cast<uint32_t>(parse_constant(operands, builder_));
    const int64_t detail = parse_line_detail(operands);
    if (line == 0) return;  // code that the compiler made up stays with the line before
    compiled_line_ = {file->second, line};
    if (!builder_.keeps_dwarf()) return;
    builder_.mark_at(compiled_line_, FixupKind::Line, constant_expression(detail));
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
  CallFrameWriter call_frames_;
  MacroExpander macros_;
  std::unordered_map<int64_t, uint32_t> numbered_files_;
  std::filesystem::path compiled_in_;
  Location compiled_line_;
  bool is_statement_ = true;
};

}  // namespace

Object assemble(std::string_view text, const std::string& name, const AssemblerOptions& options) {
  return Assembler(name, options).assemble(text);
}

}  // namespace weft::toolchain

// LLVM's IR as the text that clang prints, one statement to a line. The text, unlike LLVM's
// libraries, is the same for every version of clang that Weft accepts.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::toolchain {

using IrLines = std::vector<std::string>;

// A line of a function: "%sum = add nsw i32 %a, %b, !dbg !7".
struct IrInstruction {
  std::string result;                 // "%sum", or empty
  std::string opcode;                 // "add"; a tail call is "call"
  std::vector<std::string> operands;  // "nsw i32 %a" and "%b"
  std::string metadata;               // ", !dbg !7"

  static IrInstruction parse(std::string_view line);
  std::string print() const;
};

// A call of inline assembly.
struct IrAssembly {
  std::string type;  // of the result
  bool has_side_effects = false;
  std::string text;  // escaped, as in the IR
  std::vector<std::string> constraints;
  std::vector<std::string> arguments;
  std::string labels;  // of an `asm goto`: "to label %next [label %a, label %b]"

  static std::optional<IrAssembly> parse(const IrInstruction& instruction);
  // A `call`, or with labels a `callbr`.
  IrInstruction instruction(const std::string& result, const std::string& metadata) const;
};

struct IrFunction {
  std::string header;  // "define i32 @f(i32 %a) #0 {"
  IrLines body;        // labels and instructions

  std::string name() const;  // "@f"
  // Puts the lines that `replace` returns, if it does, in place of each instruction.
  void rewrite(const std::function<std::optional<IrLines>(const IrInstruction&)>& replace);
};

class IrModule {
 public:
  explicit IrModule(std::string_view text);
  std::string print() const;

  // A name for a new value or block, such as "%weft.stem.3".
  std::string new_name(std::string_view stem);

  IrLines declarations;  // all that is outside functions: types, variables, attributes, metadata
  std::vector<IrFunction> functions;

 private:
  unsigned names_ = 0;
};

// The first `wanted` from `start` that is in no quotes, and in no bracket that opened since.
size_t find_unnested(std::string_view text, std::string_view wanted, size_t start = 0);
// The parts of `text` between such separators.
std::vector<std::string> split_unnested(std::string_view text, std::string_view separator);
// What is inside the bracket that opens at `open`.
std::string_view bracketed(std::string_view text, size_t open);

}  // namespace weft::toolchain

#include "tools/toolchain/ir/notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace weft::toolchain {
namespace {

constexpr unsigned kAllArgumentWords = 4;

unsigned words_of(std::string_view type) {
  if (type == "void") return 0;
  if (type == "i64" || type == "double") return 2;
  for (const std::string_view word : {"ptr", "float", "i32", "i16", "i8", "i1"}) {
    if (type == word) return 1;
  }
  return kAllArgumentWords;
}

// As the assembly text has it. \01 marks a name that was given by `asm("name")`.
std::string symbol_of(std::string_view name) {
  name.remove_prefix(1);
  if (name.starts_with(R"("\01)")) name = name.substr(4, name.size() - 5);
  return std::string(name);
}

bool is_optimized(const IrModule& module, const IrFunction& function) {
  const size_t hash = find_unnested(function.header, " #");
  if (hash == std::string::npos) return true;
  const std::string group =
      "attributes" + function.header.substr(hash, function.header.find(' ', hash + 1) - hash + 1);
  return std::ranges::none_of(module.declarations, [&](const std::string& line) {
    return line.starts_with(group) && line.find(" optnone ") != std::string::npos;
  });
}

// Calls are counted, and not declarations, as old-style C may pass more than it declares.
// Returns false if one passes a static chain, which goes in r11.
bool count_arguments(const IrFunction& function, std::map<std::string, unsigned>& most) {
  bool is_plain = true;
  for (const std::string& line : function.body) {
    if (!line.starts_with(' ') || line.find("call ") == std::string::npos) continue;
    is_plain &= line.find(" nest ") == std::string::npos;
    const size_t callee = find_unnested(line, "@");
    const size_t open = find_unnested(line, "(", std::min(callee, line.size()));
    if (open == std::string::npos) continue;
    unsigned words = 0;
    for (const std::string& argument : split_unnested(bracketed(line, open), ", ")) {
      words += words_of(argument.substr(0, argument.find(' ')));
    }
    unsigned& known = most[symbol_of(line.substr(callee, open - callee))];
    known = std::max(known, words);
  }
  return is_plain;
}

bool is_volatile(const IrInstruction& instruction) {
  if (instruction.operands.empty()) return false;
  const std::string& first = instruction.operands.front();
  if (instruction.opcode == "load" || instruction.opcode == "store") {
    return first.starts_with("volatile ");
  }
  return instruction.opcode == "call" && first.starts_with("void @llvm.mem") &&
         first.find(", i1 true)") != std::string::npos;
}

}  // namespace

std::string optimizer_notes(const IrModule& module) {
  std::string notes;
  std::map<std::string, unsigned> arguments;
  for (const IrFunction& function : module.functions) {
    if (!count_arguments(function, arguments) || !is_optimized(module, function)) continue;
    const std::string before_name = function.header.substr(0, find_unnested(function.header, " @"));
    notes +=
        fmt::format("{}{} {}\n", kResultNote, words_of(split_unnested(before_name, " ").back()),
                    symbol_of(function.name()));
  }
  if (notes.empty()) return notes;
  for (const auto& [name, words] : arguments) {
    // The code generator makes calls of its own, to functions with such names.
    if (name.starts_with("llvm.") || name.starts_with("__") || name.starts_with("mem")) continue;
    notes += fmt::format("{}{} {}\n", kArgumentNote, words, name);
  }
  return notes;
}

void fence_volatile_accesses(IrModule& module) {
  for (IrFunction& function : module.functions) {
    if (!is_optimized(module, function)) continue;
    function.rewrite([](const IrInstruction& instruction) -> std::optional<IrLines> {
      if (!is_volatile(instruction)) return {};
      const std::string fence = R"(  fence syncscope("singlethread") seq_cst)";
      return IrLines{fence, instruction.print(), fence};
    });
  }
}

}  // namespace weft::toolchain

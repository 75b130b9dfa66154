#include "tools/toolchain/ir/module.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace weft::toolchain {

size_t find_unnested(std::string_view text, std::string_view wanted, size_t start) {
  int depth = 0;
  bool quoted = false;
  for (size_t i = start; i < text.size(); ++i) {
    const char c = text[i];
    if (!quoted && depth == 0 && c == wanted.front() && text.substr(i).starts_with(wanted))
      return i;
    if (c == '"') quoted = !quoted;  // a quote within a string is written \22
    if (quoted) continue;
    depth += c == '(' || c == '[' || c == '{' || c == '<';
    depth -= c == ')' || c == ']' || c == '}' || c == '>';
  }
  return std::string_view::npos;
}

std::vector<std::string> split_unnested(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(find_unnested(text, separator, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end + separator.size();
  }
  return parts;
}

std::string_view bracketed(std::string_view text, size_t open) {
  const char* close = text.at(open) == '(' ? ")" : text[open] == '[' ? "]" : "}";
  return text.substr(open + 1, find_unnested(text, close, open + 1) - open - 1);
}

IrInstruction IrInstruction::parse(std::string_view line) {
  IrInstruction instruction;
  line.remove_prefix(line.find_first_not_of(' '));
  if (line.starts_with('%')) {
    const size_t equals = find_unnested(line, " = ");
    instruction.result = line.substr(0, equals);
    line.remove_prefix(equals + 3);
  }
  if (line.starts_with("tail ")) line.remove_prefix(5);
  if (const size_t start = find_unnested(line, ", !"); start != std::string_view::npos) {
    instruction.metadata = line.substr(start);
    line = line.substr(0, start);
  }
  instruction.opcode = line.substr(0, line.find(' '));
  line.remove_prefix(std::min(line.size(), instruction.opcode.size() + 1));
  instruction.operands = split_unnested(line, ", ");
  return instruction;
}

std::string IrInstruction::print() const {
  return fmt::format("  {}{}{} {}{}", result, result.empty() ? "" : " = ", opcode,
                     fmt::join(operands, ", "), metadata);
}

// The operands are `void asm sideeffect "text"` and `"r,r"(i32 %a, i32 %b) #3 to label ...`.
std::optional<IrAssembly> IrAssembly::parse(const IrInstruction& instruction) {
  if (!instruction.opcode.starts_with("call") || instruction.operands.size() != 2) return {};
  const std::string_view callee = instruction.operands[0];
  const std::string_view call = instruction.operands[1];
  const size_t keyword = find_unnested(callee, " asm ");
  if (keyword == std::string_view::npos) return {};
  const size_t quote = callee.find('"', keyword);
  const size_t open = find_unnested(call, "(");

  IrAssembly assembly;
  assembly.type = callee.substr(0, keyword);
  assembly.has_side_effects = callee.substr(keyword).starts_with(" asm sideeffect");
  assembly.text = callee.substr(quote + 1, callee.size() - quote - 2);
  assembly.constraints = split_unnested(call.substr(1, open - 2), ",");
  assembly.arguments = split_unnested(bracketed(call, open), ", ");
  assembly.labels = call.substr(std::min(find_unnested(call, "to label "), call.size()));
  return assembly;
}

IrInstruction IrAssembly::instruction(const std::string& result,
                                      const std::string& metadata) const {
  return {result,
          labels.empty() ? "call" : "callbr",
          {fmt::format("{} asm {}\"{}\"", type, has_side_effects ? "sideeffect " : "", text),
           fmt::format("\"{}\"({}) nounwind {}", fmt::join(constraints, ","),
                       fmt::join(arguments, ", "), labels)},
          metadata};
}

std::string IrFunction::name() const {
  const size_t start = find_unnested(header, "@");
  return header.substr(start, find_unnested(header, "(", start) - start);
}

void IrFunction::rewrite(
    const std::function<std::optional<IrLines>(const IrInstruction&)>& replace) {
  IrLines rewritten;
  for (std::string& line : body) {
    const auto lines = line.starts_with(' ') ? replace(IrInstruction::parse(line)) : std::nullopt;
    if (lines) {
      rewritten.insert(rewritten.end(), lines->begin(), lines->end());
    } else {
      rewritten.push_back(std::move(line));
    }
  }
  body = std::move(rewritten);
}

IrModule::IrModule(std::string_view text) {
  bool in_function = false;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.empty() || line.starts_with(';')) continue;
    if (line.starts_with("define ")) {
      functions.push_back({std::string(line), {}});
      in_function = true;
    } else if (!in_function) {
      declarations.emplace_back(line);
    } else if (line == "}") {
      in_function = false;
    } else if (line.starts_with("          to label ")) {
      functions.back().body.back() += line;  // the second line of a callbr
    } else {
      functions.back().body.emplace_back(line);
    }
  }
}

std::string IrModule::print() const {
  std::string text = fmt::format("{}\n", fmt::join(declarations, "\n"));
  for (const IrFunction& function : functions) {
    text += fmt::format("{}\n{}\n}}\n", function.header, fmt::join(function.body, "\n"));
  }
  return text;
}

std::string IrModule::new_name(std::string_view stem) {
  return fmt::format("%weft.{}.{}", stem, names_++);
}

}  // namespace weft::toolchain

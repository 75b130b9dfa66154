#include "tools/toolchain/ir/whole_program.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace weft::toolchain {
namespace {

// An escape such as \0A, or anything else that no C name holds, ends a word.
void add_words(std::string_view text, std::set<std::string>& words) {
  std::string word;
  for (size_t i = 0; i <= text.size(); ++i) {
    const unsigned char c = i < text.size() ? text[i] : ' ';
    if (std::isalnum(c) != 0 || c == '_') {
      word += static_cast<char>(c);
      continue;
    }
    words.insert(std::exchange(word, ""));
    if (c == '\\') i += 2;
  }
}

bool may_be_private(std::string_view name, const std::set<std::string>& used_outside) {
  name.remove_prefix(1);
  // A name in quotes is not written as the assembler has it.
  for (const std::string_view kept : {"\"", "llvm.", "__", "mem"}) {
    if (name.starts_with(kept)) return false;
  }
  return !used_outside.contains(std::string(name));
}

// The linkage and the visibility come first, from `start`.
void make_internal(std::string& line, size_t start) {
  constexpr std::array<std::string_view, 9> kReplaced{"weak ",      "weak_odr ",  "linkonce ",
                                                      "common ",    "hidden ",    "linkonce_odr ",
                                                      "protected ", "dso_local ", "internal "};
  const std::string_view rest = std::string_view(line).substr(start);
  for (const std::string_view kept : {"extern", "private ", "available_externally "}) {
    if (rest.starts_with(kept)) return;
  }
  // A section's variables may be reached through its bounds alone.
  if (find_unnested(line, " section ") != std::string::npos) return;
  size_t end = start;
  const auto is_next = [&](std::string_view word) {
    return line.compare(end, word.size(), word) == 0;
  };
  while (std::ranges::any_of(kReplaced, is_next)) end = line.find(' ', end) + 1;
  line.replace(start, end - start, "internal ");
}

}  // namespace

bool can_merge(const IrModule& module) {
  return std::ranges::none_of(module.declarations, [](const std::string& line) {
    return line.starts_with("module asm ") || line.starts_with("@llvm.used ") ||
           line.starts_with("@llvm.compiler.used ");
  });
}

void internalize(IrModule& module, std::set<std::string> used_outside) {
  for (IrFunction& function : module.functions) {
    function.rewrite([&](const IrInstruction& instruction) -> std::optional<IrLines> {
      if (const auto assembly = IrAssembly::parse(instruction))
        add_words(assembly->text, used_outside);
      return {};
    });
  }
  for (IrFunction& function : module.functions) {
    if (may_be_private(function.name(), used_outside))
      make_internal(function.header, sizeof "define");
  }
  for (std::string& line : module.declarations) {
    if (!line.starts_with('@')) continue;
    const size_t equals = find_unnested(line, " = ");
    if (may_be_private(line.substr(0, equals), used_outside)) make_internal(line, equals + 3);
  }
}

}  // namespace weft::toolchain

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/toolchain/ir/steps.hpp"

namespace weft::toolchain {
namespace {

// A name such as @"größe" is in quotes.
std::string stride_of(std::string variable) {
  return variable.insert(variable.size() - variable.ends_with('"'), ".thread_stride");
}

// An array without a length, an incomplete structure, or one that ends in such an array.
bool is_unsized(const IrModule& module, const std::string& type) {
  const std::string start = type + " = type ";
  const auto definition = std::ranges::find_if(
      module.declarations, [&](const std::string& line) { return line.starts_with(start); });
  if (definition == module.declarations.end()) return type.starts_with("[0 x ");
  const size_t open = definition->find('{', start.size());
  if (open == std::string::npos) return true;
  const std::vector<std::string> members = split_unnested(bracketed(*definition, open), ", ");
  return !members.empty() && members.back().starts_with("[0 x ");
}

}  // namespace

void index_unsized_thread_locals(IrModule& module) {
  std::set<std::string> unsized;
  IrLines strides;
  for (std::string& line : module.declarations) {
    if (!line.starts_with('@') || find_unnested(line, " thread_local") == std::string::npos)
      continue;
    // @name = external thread_local global [0 x i32], align 4
    std::vector<std::string> words = split_unnested(line.substr(0, find_unnested(line, ",")), " ");
    const auto kind = std::ranges::find_if(
        words, [](const std::string& word) { return word == "global" || word == "constant"; });
    if (kind == words.end()) continue;  // an alias
    const std::string &name = words[0], &linkage = words[2], &type = kind[1];
    const bool is_defined = kind + 2 != words.end();
    if (is_defined && linkage != "internal") {
      strides.push_back(fmt::format(
          "{} = {} constant i32 ptrtoint (ptr getelementptr ({}, ptr null, i32 1) to i32), align 4",
          stride_of(name), linkage.starts_with("weak") || linkage == "linkonce_odr" ? "weak" : "",
          type));
    } else if (!is_defined && is_unsized(module, type)) {
      unsized.insert(name);
      strides.push_back(fmt::format("{} = {} constant i32, align 4", stride_of(name), linkage));
      line = fmt::format("{} = {} {} [0 x i8], align 4", name, linkage, *kind);
    }
  }
  module.declarations.insert(module.declarations.end(), strides.begin(), strides.end());
  if (unsized.empty()) return;

  for (IrFunction& function : module.functions) {
    function.rewrite([&](const IrInstruction& call) -> std::optional<IrLines> {
      if (call.opcode != "call") return {};
      const std::string& text = call.operands.front();
      const size_t callee = find_unnested(text, "@llvm.threadlocal.address");
      if (callee == std::string::npos) return {};
      const std::string variable =
          split_unnested(bracketed(text, text.find('(', callee)), " ").back();
      if (!unsized.contains(variable)) return {};
      const std::string name = module.new_name("thread");
      return IrLines{fmt::format("  {} = call i32 @llvm.xcore.getid()", name),
                     fmt::format("  {}.stride = load i32, ptr {}", name, stride_of(variable)),
                     fmt::format("  {0}.offset = mul i32 {0}, {0}.stride", name),
                     fmt::format("  {} = getelementptr i8, ptr {}, i32 {}.offset", call.result,
                                 variable, name)};
    });
  }
}

}  // namespace weft::toolchain

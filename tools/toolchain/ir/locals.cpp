#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/toolchain/ir/steps.hpp"

namespace weft::toolchain {
namespace {

constexpr unsigned kStackAlignment = 4;

// The operands of an alloca are a type, perhaps a count, and "align N".
IrLines align_by_hand(IrModule& module, const IrInstruction& local, unsigned alignment) {
  const std::string& type = local.operands.front();
  const unsigned slack = alignment - kStackAlignment;
  const std::string name = module.new_name("local");
  IrLines lines;
  if (local.operands.size() == 2) {
    lines = {fmt::format("  {} = alloca {{ {}, [{} x i8] }}, align {}{}", name, type, slack,
                         kStackAlignment, local.metadata)};
  } else {
    lines = {
        fmt::format("  {}.end = getelementptr {}, ptr null, {}", name, type, local.operands[1]),
        fmt::format("  {0}.size = ptrtoint ptr {0}.end to i32", name),
        fmt::format("  {0}.room = add i32 {0}.size, {1}", name, slack),
        fmt::format("  {0} = alloca i8, i32 {0}.room, align {1}{2}", name, kStackAlignment,
                    local.metadata)};
  }
  lines.push_back(fmt::format("  {0}.last = getelementptr i8, ptr {0}, i32 {1}", name, slack));
  lines.push_back(fmt::format("  {} = call ptr @llvm.ptrmask.p0.i32(ptr {}.last, i32 -{})",
                              local.result, name, alignment));
  return lines;
}

// A structure is passed as a pointer, and the code generator copies it to the callee's stack. This
// makes that copy an ordinary local where it needs more alignment than the stack has.
void copy_aligned_parameters(IrModule& module, IrFunction& function) {
  const size_t open = find_unnested(function.header, "(", find_unnested(function.header, "@"));
  const std::string list(bracketed(function.header, open));
  std::vector<std::string> parameters = split_unnested(list, ", ");
  for (std::string& parameter : parameters) {
    const std::vector<std::string> words = split_unnested(parameter, " ");
    const auto by_value = std::ranges::find_if(
        words, [](const std::string& word) { return word.starts_with("byval("); });
    const auto align = std::ranges::find(words, "align");
    if (by_value == words.end() || align == words.end()) continue;
    if (std::stoul(align[1]) <= kStackAlignment) continue;
    const std::string_view type = bracketed(*by_value, by_value->find('('));
    const std::string original = module.new_name("parameter");
    function.body.insert(
        function.body.begin() + !function.body.front().starts_with(' '),
        {fmt::format("  {} = alloca {}, align {}", words.back(), type, align[1]),
         fmt::format("  call void @llvm.memcpy.p0.p0.i32(ptr align 4 {}, ptr align 4 {}, i32 "
                     "ptrtoint (ptr getelementptr ({}, ptr null, i32 1) to i32), i1 false)",
                     words.back(), original, type)});
    parameter = "ptr " + original;
  }
  function.header.replace(open + 1, list.size(), fmt::format("{}", fmt::join(parameters, ", ")));
}

// The local whose lifetime an instruction starts or ends, or nothing.
std::string local_with_lifetime(const IrInstruction& instruction) {
  if (instruction.opcode != "call") return "";
  const std::string& call = instruction.operands.front();
  if (!call.starts_with("void @llvm.lifetime.")) return "";
  return split_unnested(bracketed(call, call.find('(')), " ").back();
}

}  // namespace

void align_locals(IrModule& module) {
  for (IrFunction& function : module.functions) {
    copy_aligned_parameters(module, function);
    std::set<std::string> moved;
    function.rewrite([&](IrInstruction local) -> std::optional<IrLines> {
      if (local.opcode != "alloca") return {};
      const unsigned alignment = std::stoul(local.operands.back().substr(sizeof "align"));
      if (alignment > kStackAlignment) {
        moved.insert(local.result);
        return align_by_hand(module, local, alignment);
      }
      local.operands.back() = fmt::format("align {}", kStackAlignment);
      return IrLines{local.print()};
    });
    if (moved.empty()) continue;
    // Only an alloca itself may have a lifetime.
    function.rewrite([&](const IrInstruction& instruction) -> std::optional<IrLines> {
      if (moved.contains(local_with_lifetime(instruction))) return IrLines{};
      return {};
    });
  }
}

}  // namespace weft::toolchain

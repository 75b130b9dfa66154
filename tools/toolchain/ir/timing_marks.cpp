#include "tools/toolchain/ir/steps.hpp"

namespace weft::toolchain {

bool has_timing_marks(std::string_view ir) {
  return ir.find(R"(asm sideeffect ".timing )") != ir.npos;
}

void lighten_timing_marks(IrModule& module) {
  for (IrFunction& function : module.functions) {
    function.rewrite([](const IrInstruction& instruction) -> std::optional<IrLines> {
      const auto mark = IrAssembly::parse(instruction);
      if (!mark || !mark->text.starts_with(".timing ")) return {};
      // Loads and stores must stay on their side of these.
      if (mark->text.starts_with(".timing deadline") || mark->text.starts_with(".timing end")) {
        return {};
      }
      IrInstruction light = mark->instruction("", instruction.metadata);
      light.operands.back() += "willreturn memory(inaccessiblemem: readwrite)";
      return IrLines{light.print()};
    });
  }
}

}  // namespace weft::toolchain

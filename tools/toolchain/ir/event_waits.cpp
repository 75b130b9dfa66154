#include <fmt/format.h>

#include <map>

#include "tools/toolchain/ir/steps.hpp"

namespace weft::toolchain {
namespace {

constexpr std::string_view kDisguise = "weft.event_wait ";
constexpr std::string_view kLabelConstraint = "!i";

std::optional<IrAssembly> as_event_wait(const IrInstruction& instruction) {
  if (instruction.opcode != "callbr" || !instruction.result.empty()) return {};
  auto assembly = IrAssembly::parse(instruction);
  const bool uses_a_label = assembly && assembly->text.find(":l}") != std::string::npos;
  return uses_a_label ? std::nullopt : assembly;
}

// The assembly now gives the address to jump to. When no event comes, that is a new first target,
// which holds something that the optimiser cannot remove, and whose address is taken.
IrLines disguise(IrModule& module, const std::string& function, IrAssembly wait,
                 const std::string& metadata) {
  const std::vector<std::string> words = split_unnested(wait.labels, " ");  // to label %next [...]
  const std::string address = module.new_name("vector");
  const std::string no_event = module.new_name("no_event");
  wait.type = "ptr";
  wait.text.insert(0, kDisguise);
  std::erase(wait.constraints, kLabelConstraint);
  wait.constraints.insert(wait.constraints.begin(), {"=r", "X"});
  wait.arguments.insert(wait.arguments.begin(),
                        fmt::format("ptr blockaddress({}, {})", function, no_event));
  wait.labels.clear();
  return {wait.instruction(address, metadata).print(),
          fmt::format("  indirectbr ptr {}, [label {}, {}]", address, no_event,
                      bracketed(words.back(), 0)),
          no_event.substr(1) + ":", R"(  call void asm sideeffect "", ""() nounwind)",
          "  br label " + words[2]};
}

struct DisguisedWait {
  IrAssembly assembly;
  std::string metadata;
  std::vector<std::string> targets;  // "label %name"; none if no event can end it

  std::string restored() const {
    IrAssembly wait = assembly;
    wait.type = "void";
    wait.text.erase(0, kDisguise.size());
    wait.constraints.erase(wait.constraints.begin(), wait.constraints.begin() + 2);
    wait.arguments.erase(wait.arguments.begin());
    if (!targets.empty()) {
      // Labels come after the other operands, and before the clobbers.
      wait.constraints.insert(wait.constraints.begin() + wait.arguments.size(), targets.size() - 1,
                              std::string(kLabelConstraint));
      wait.labels = fmt::format("to {} [{}]", targets.front(),
                                fmt::join(targets.begin() + 1, targets.end(), ", "));
    }
    return wait.instruction("", metadata).print();
  }
};

std::string address_of_jump(const IrInstruction& instruction) {
  if (instruction.opcode != "indirectbr") return "";
  return instruction.operands.front().substr(sizeof "ptr");
}

}  // namespace

bool has_event_waits(const IrModule& module) {
  for (const IrFunction& function : module.functions) {
    for (const std::string& line : function.body) {
      if (line.starts_with("  callbr ") && as_event_wait(IrInstruction::parse(line))) return true;
    }
  }
  return false;
}

void disguise_event_waits(IrModule& module) {
  for (IrFunction& function : module.functions) {
    function.rewrite([&](const IrInstruction& instruction) -> std::optional<IrLines> {
      const auto wait = as_event_wait(instruction);
      if (!wait) return {};
      return disguise(module, function.name(), *wait, instruction.metadata);
    });
  }
}

bool restore_event_waits(IrModule& module) {
  bool found = false;
  for (IrFunction& function : module.functions) {
    std::map<std::string, DisguisedWait> waits;  // by the address that each gives
    function.rewrite([&](const IrInstruction& instruction) -> std::optional<IrLines> {
      const auto assembly = IrAssembly::parse(instruction);
      if (assembly && assembly->text.starts_with(kDisguise)) {
        waits[instruction.result] = {*assembly, instruction.metadata, {}};
      } else if (const auto wait = waits.find(address_of_jump(instruction)); wait != waits.end()) {
        wait->second.targets = split_unnested(bracketed(instruction.operands[1], 0), ", ");
      }
      return {};
    });
    if (waits.empty()) continue;
    found = true;
    function.rewrite([&](const IrInstruction& instruction) -> std::optional<IrLines> {
      if (const auto wait = waits.find(instruction.result); wait != waits.end()) {
        return wait->second.targets.empty() ? IrLines{wait->second.restored()} : IrLines{};
      }
      const auto wait = waits.find(address_of_jump(instruction));
      if (wait == waits.end()) return {};
      return IrLines{wait->second.restored()};
    });
  }
  return found;
}

}  // namespace weft::toolchain

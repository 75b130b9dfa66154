#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "tools/toolchain/ir/steps.hpp"

namespace weft::toolchain {
namespace {

struct AssemblyOperand {
  size_t number;  // as the text has it
  std::string constraint;
  std::optional<std::string> argument;  // a result in a register has none, nor has a label
  bool is_address = false;              // it was an "m" operand

  bool is_output() const { return constraint.starts_with('='); }
};

std::vector<AssemblyOperand> operands_of(const IrAssembly& assembly) {
  std::vector<AssemblyOperand> operands;
  auto argument = assembly.arguments.begin();
  for (const std::string& constraint : assembly.constraints) {
    AssemblyOperand& operand =
        operands.emplace_back(AssemblyOperand{operands.size(), constraint, {}});
    const bool is_indirect = constraint.find('*') != std::string::npos;
    if (is_indirect || constraint.find_first_of("=~!") != 0) operand.argument = *argument++;
  }
  return operands;
}

// "ptr nonnull elementtype(i32) %p" gives "%p".
std::string address_in(const std::string& argument) {
  return argument.substr(find_unnested(argument, " ", argument.find("elementtype(")) + 1);
}

// The text names an operand as $1 or ${1:modifier}, and has $$ for a dollar sign.
std::string renumber(const std::string& text, const std::vector<AssemblyOperand>& operands) {
  std::string result;
  for (size_t i = 0; i < text.size();) {
    result += text[i];
    if (text[i++] != '$' || i == text.size()) continue;
    const bool in_braces = text[i] == '{';
    if (in_braces || text[i] == '$') result += text[i++];
    if (result.ends_with("$$") || std::isdigit(static_cast<unsigned char>(text[i])) == 0) continue;
    size_t digits = 0;
    const auto operand =
        std::ranges::find(operands, std::stoul(text.substr(i), &digits), &AssemblyOperand::number);
    i += digits;
    result += std::to_string(operand - operands.begin());
    while (in_braces && i < text.size() && result.back() != '}') result += text[i++];
    if (operand != operands.end() && operand->is_address) result += "[0]";
  }
  return result;
}

// Returns whether there was anything to change.
bool pass_in_registers(IrAssembly& assembly) {
  std::vector<AssemblyOperand> operands = operands_of(assembly);
  for (AssemblyOperand& operand : operands) {
    if (operand.constraint != "*m" && operand.constraint != "=*m") continue;
    const std::string address = address_in(operand.argument.value_or(""));
    if (!address.starts_with('@')) operand = {operand.number, "r", "ptr " + address, true};
  }
  if (std::ranges::none_of(operands, &AssemblyOperand::is_address)) return false;

  // The address of an output is an input, and so must follow the other outputs.
  std::stable_partition(operands.begin(), operands.end(), std::mem_fn(&AssemblyOperand::is_output));
  const bool writes_memory = std::ranges::count(assembly.constraints, "=*m") != 0;
  assembly.text = renumber(assembly.text, operands);
  assembly.has_side_effects = true;
  assembly.constraints.clear();
  assembly.arguments.clear();
  for (const AssemblyOperand& operand : operands) {
    std::string constraint = operand.constraint;
    if (std::isdigit(static_cast<unsigned char>(constraint.front())) != 0) {
      constraint.insert(0, "$");  // it is tied to that output
      constraint = renumber(constraint, operands).substr(1);
    } else if (writes_memory && constraint == "=r") {
      constraint = "=&r";  // an output's address stays valid to the end of the text
    }
    assembly.constraints.push_back(constraint);
    if (operand.argument) assembly.arguments.push_back(*operand.argument);
  }
  assembly.constraints.emplace_back("~{memory}");
  return true;
}

}  // namespace

void pass_memory_operands_in_registers(IrModule& module) {
  for (IrFunction& function : module.functions) {
    function.rewrite([](const IrInstruction& instruction) -> std::optional<IrLines> {
      auto assembly = IrAssembly::parse(instruction);
      if (!assembly || !pass_in_registers(*assembly)) return {};
      return IrLines{assembly->instruction(instruction.result, instruction.metadata).print()};
    });
  }
}

}  // namespace weft::toolchain

#include <fmt/format.h>

#include <map>
#include <set>

#include "tools/toolchain/ir/steps.hpp"

namespace weft::toolchain {
namespace {

bool is_value_name(std::string_view operand) { return operand.starts_with('%'); }

std::optional<int> small_number(const std::string& operand) {
  if (operand.find_first_not_of("-0123456789") != std::string::npos) return {};
  return std::stoi(operand);
}

// `icmp ult i8 %a, %b` or `add nsw i8 %a, 5`.
struct NarrowOperation {
  std::string kind;  // the word before the type, such as "ult"
  std::string type;
  std::string left;
  std::string right;

  static std::optional<NarrowOperation> parse(const IrInstruction& instruction) {
    if (instruction.operands.size() != 2) return {};
    const std::vector<std::string> words = split_unnested(instruction.operands[0], " ");
    const size_t count = words.size();
    if (count < 2 || (words[count - 2] != "i8" && words[count - 2] != "i16")) return {};
    return NarrowOperation{count > 2 ? words[count - 3] : "", words[count - 2], words.back(),
                           instruction.operands[1]};
  }
};

class ComparisonWidener {
 public:
  ComparisonWidener(IrModule& module, IrFunction& function) : module_(module), function_(function) {
    std::string block;
    for (const std::string& line : function.body) {
      if (!line.starts_with(' ')) {
        block = "%" + line.substr(0, find_unnested(line, ":"));
        continue;
      }
      for (size_t at = 0; (at = line.find("label %", at)) != std::string::npos;) {
        at += sizeof "label";
        successors_[block].push_back(line.substr(at, line.find_first_of(",] ", at) - at));
      }
      if (!line.starts_with("  %")) continue;
      IrInstruction instruction = IrInstruction::parse(line);
      const std::string name = instruction.result;
      definitions_[name] = {block, std::move(instruction)};
    }
  }

  void run() {
    function_.rewrite([&](const IrInstruction& instruction) -> std::optional<IrLines> {
      const auto comparison =
          instruction.opcode == "icmp" ? NarrowOperation::parse(instruction) : std::nullopt;
      if (!comparison || !is_value_name(comparison->left)) return {};
      if (is_value_name(comparison->right)) return compare_extended(instruction, *comparison);
      return test_range(instruction, *comparison);
    });
    if (!early_.empty()) place_early_extensions();
  }

 private:
  struct Definition {
    std::string block;
    IrInstruction instruction;
  };

  const Definition* definition_of(const std::string& value) const {
    const auto found = definitions_.find(value);
    return found == definitions_.end() ? nullptr : &found->second;
  }

  bool is_loaded(const std::string& value) const {
    const Definition* definition = definition_of(value);
    return definition != nullptr && definition->instruction.opcode == "load";
  }

  // Whether control can come round to `block` without computing `value` again.
  bool is_invariant(const std::string& value, const std::string& block) {
    const Definition* definition = definition_of(value);
    if (definition != nullptr && definition->instruction.opcode == "callbr") return false;
    std::set<std::string> seen{definition != nullptr ? definition->block : ""};
    if (seen.contains(block)) return false;
    for (std::vector<std::string> pending = successors_[block]; !pending.empty();) {
      const std::string next = std::move(pending.back());
      pending.pop_back();
      if (next == block) return true;
      if (!seen.insert(next).second) continue;
      pending.insert(pending.end(), successors_[next].begin(), successors_[next].end());
    }
    return false;
  }

  // LLVM tests for a range of characters by adding in 8 bits, which then has to be cut to size.
  // Either the range or all that is outside it does not wrap round, and can be tested in a word.
  std::optional<IrLines> test_range(const IrInstruction& instruction, const NarrowOperation& test) {
    constexpr int kValues = 256;
    const Definition* sum = definition_of(test.left);
    if (test.type != "i8" || sum == nullptr || sum->instruction.opcode != "add") return {};
    const auto addition = NarrowOperation::parse(sum->instruction);
    if (!addition || (test.kind != "ult" && test.kind != "ugt")) return {};
    const auto addend = small_number(addition->right), limit = small_number(test.right);
    if (!addend || !limit) return {};
    bool is_inside = test.kind == "ult";
    int first = -*addend & 0xFF, count = (*limit & 0xFF) + !is_inside;
    if (first + count > kValues) {
      first += count - kValues;
      count = kValues - count;
      is_inside = !is_inside;
    }
    const std::string name = module_.new_name("range");
    return IrLines{fmt::format("  {}.wide = zext i8 {} to i32", name, addition->left),
                   fmt::format("  {0} = sub i32 {0}.wide, {1}", name, first),
                   fmt::format("  {} = icmp {} i32 {}, {}{}", instruction.result,
                               is_inside ? "ult" : "uge", name, count, instruction.metadata)};
  }

  std::optional<IrLines> compare_extended(const IrInstruction& instruction,
                                          const NarrowOperation& test) {
    const std::string& block = definitions_[instruction.result].block;
    // Extending the sign keeps the unsigned order too, and `ld16s` does it for nothing.
    const bool by_sign = test.kind.starts_with('s') ||
                         (test.type == "i16" && (is_loaded(test.left) || is_loaded(test.right)));
    IrLines lines;
    const auto extend = [&](const std::string& value) {
      const std::string how = fmt::format("{} {} {}", by_sign ? "sext" : "zext", test.type, value);
      const bool is_early = is_invariant(value, block);
      if (is_early && early_names_.contains(how)) return early_names_[how];
      std::string name = module_.new_name("wide");
      (is_early ? early_[value] : lines).push_back(fmt::format("  {} = {} to i32", name, how));
      if (is_early) early_names_[how] = name;
      return name;
    };
    const std::string left = extend(test.left), right = extend(test.right);
    lines.push_back(fmt::format("  {} = icmp {} i32 {}, {}{}", instruction.result, test.kind, left,
                                right, instruction.metadata));
    return lines;
  }

  // Each goes straight after its operand's definition, or after the phis if that is one.
  void place_early_extensions() {
    IrLines waiting;
    for (const auto& [value, lines] : early_) {
      if (definition_of(value) == nullptr)
        waiting.insert(waiting.end(), lines.begin(), lines.end());
    }
    IrLines body;
    for (std::string& line : function_.body) {
      const IrInstruction instruction =
          line.starts_with(' ') ? IrInstruction::parse(line) : IrInstruction{};
      if (!instruction.opcode.empty() && instruction.opcode != "phi") {
        body.insert(body.end(), waiting.begin(), waiting.end());
        waiting.clear();
      }
      body.push_back(std::move(line));
      if (const auto found = early_.find(instruction.result); found != early_.end()) {
        waiting.insert(waiting.end(), found->second.begin(), found->second.end());
      }
    }
    function_.body = std::move(body);
  }

  IrModule& module_;
  IrFunction& function_;
  std::map<std::string, Definition> definitions_;
  std::map<std::string, std::vector<std::string>> successors_;
  std::map<std::string, IrLines> early_;  // extensions that go outside a loop, by their operand
  std::map<std::string, std::string> early_names_;
};

}  // namespace

void widen_comparisons(IrModule& module) {
  for (IrFunction& function : module.functions) ComparisonWidener(module, function).run();
}

}  // namespace weft::toolchain

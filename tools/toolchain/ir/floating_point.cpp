#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <utility>

#include "tools/toolchain/ir/notes.hpp"
#include "tools/toolchain/ir/steps.hpp"

namespace weft::toolchain {
namespace {

using Words = std::vector<std::string>;

constexpr unsigned kWordBits = 32;

// The last words of an operand such as `nnan olt float %x`. A value may be a constant expression,
// which is a keyword and a bracket.
struct TypedValue {
  std::string before;  // the word before the type: a comparison's predicate
  std::string type;
  std::string value;

  explicit TypedValue(std::string_view operand) {
    Words words = split_unnested(operand, " ");
    const auto take = [&] {
      std::string last = words.empty() ? "" : std::move(words.back());
      if (!words.empty()) words.pop_back();
      return last;
    };
    value = take();
    while (!words.empty() && value.ends_with(')') && !is_type(words.back())) {
      value = fmt::format("{} {}", take(), value);
    }
    type = take();
    before = take();
  }

  // The bits of an integer type that fits in a word, or else 0.
  static unsigned integer_bits(std::string_view type) {
    unsigned bits = 0;
    if (type.starts_with('i')) std::from_chars(type.begin() + 1, type.end(), bits);
    return bits <= kWordBits ? bits : 0;
  }

 private:
  static bool is_type(std::string_view word) { return word == "float" || integer_bits(word) != 0; }
};

// Each of LLVM's predicates is true either just when this test holds, or just when it does not.
struct FloatTest {
  std::string_view predicate;
  std::string_view opposite;
  std::string_view mnemonic;
  bool swaps_operands = false;
  bool tries_both_ways = false;
};

constexpr std::array kTests = std::to_array<FloatTest>({{"oeq", "une", "feq"},
                                                        {"olt", "uge", "flt"},
                                                        {"ole", "ugt", "fle"},
                                                        {"ogt", "ule", "flt", true},
                                                        {"oge", "ult", "fle", true},
                                                        {"one", "ueq", "flt", false, true},
                                                        {"uno", "ord", "fun"}});

// The lines that stand for one instruction of the IR.
class FloatLowering {
 public:
  FloatLowering(IrModule& module, const IrInstruction& instruction)
      : module_(module), instruction_(instruction) {}

  std::optional<IrLines> run() && {
    const std::string& opcode = instruction_.opcode;
    if (opcode == "fadd" || opcode == "fsub" || opcode == "fmul") lower_arithmetic();
    if (opcode == "call") lower_multiply_add();
    if (opcode == "fcmp") lower_comparison();
    if (opcode == "sitofp" || opcode == "uitofp") lower_from_integer(opcode == "sitofp");
    if (opcode == "fptosi" || opcode == "fptoui") lower_to_integer(opcode == "fptosi");
    if (lines_.empty()) return {};
    lines_.back().result = instruction_.result;
    IrLines text;
    for (const IrInstruction& line : lines_) text.push_back(line.print());
    return text;
  }

 private:
  // These two add a line, and return the name of its result.
  std::string add(const std::string& opcode, const std::string& operands) {
    lines_.push_back({module_.new_name("float"), opcode, {operands}, instruction_.metadata});
    return lines_.back().result;
  }

  std::string operate(std::string_view mnemonic, const std::string& result_type, Words arguments) {
    IrAssembly assembly{result_type, false, fmt::format("{} $0", mnemonic), {"=r"}, {}, {}};
    for (std::string& argument : arguments) {
      assembly.text += fmt::format(", ${}", assembly.constraints.size());
      assembly.constraints.emplace_back("r");
      assembly.arguments.push_back(std::move(argument));
    }
    assembly.text += fmt::format(" {}", kOperationNote);
    lines_.push_back(assembly.instruction(module_.new_name("float"), instruction_.metadata));
    return lines_.back().result;
  }

  std::string on_floats(std::string_view mnemonic, const std::string& result_type,
                        const std::string& x, const std::string& y) {
    return operate(mnemonic, result_type, {"float " + x, "float " + y});
  }

  void lower_arithmetic() {
    const TypedValue x(instruction_.operands.at(0));
    if (x.type != "float") return;
    on_floats(instruction_.opcode, "float", x.value, instruction_.operands.at(1));
  }

  // This comes only from `#pragma STDC FP_CONTRACT ON`. Software rounds its product too.
  void lower_multiply_add() {
    constexpr std::string_view kCallee = " @llvm.fmuladd.f32(";
    const std::string& call = instruction_.operands.at(0);
    const size_t callee = find_unnested(call, kCallee);
    if (callee == std::string::npos) return;
    const Words arguments = split_unnested(bracketed(call, callee + kCallee.size() - 1), ", ");
    const auto argument = [&](size_t i) { return TypedValue(arguments.at(i)).value; };
    on_floats("fadd", "float", on_floats("fmul", "float", argument(0), argument(1)), argument(2));
  }

  void lower_comparison() {
    const TypedValue first(instruction_.operands.at(0));
    const auto* test = std::ranges::find_if(kTests, [&](const FloatTest& one) {
      return first.before == one.predicate || first.before == one.opposite;
    });
    if (first.type != "float" || test == kTests.end()) return;
    std::string x = first.value, y = instruction_.operands.at(1);
    if (test->swaps_operands) std::swap(x, y);
    std::string holds = on_floats(test->mnemonic, "i32", x, y);
    if (test->tries_both_ways) {
      holds = add("or", fmt::format("i32 {}, {}", holds, on_floats(test->mnemonic, "i32", y, x)));
    }
    if (first.before == test->predicate) {
      add("trunc", fmt::format("i32 {} to i1", holds));
    } else {
      add("icmp", fmt::format("eq i32 {}, 0", holds));
    }
  }

  // The operand of a conversion is `nneg i16 %n to float`.
  void lower_from_integer(bool is_signed) {
    const Words sides = split_unnested(instruction_.operands.at(0), " to ");
    const TypedValue source(sides.at(0));
    const unsigned bits = TypedValue::integer_bits(source.type);
    if (sides.at(1) != "float" || bits == 0) return;
    const std::string word =
        bits == kWordBits
            ? source.value
            : add(is_signed ? "sext" : "zext", fmt::format("i{} {} to i32", bits, source.value));
    operate(is_signed ? "itof" : "utof", "float", {"i32 " + word});
  }

  void lower_to_integer(bool is_signed) {
    const Words sides = split_unnested(instruction_.operands.at(0), " to ");
    const TypedValue source(sides.at(0));
    const unsigned bits = TypedValue::integer_bits(sides.at(1));
    if (source.type != "float" || bits == 0) return;
    const std::string word = operate(is_signed ? "ftoi" : "ftou", "i32", {"float " + source.value});
    if (bits != kWordBits) add("trunc", fmt::format("i32 {} to i{}", word, bits));
  }

  IrModule& module_;
  const IrInstruction& instruction_;
  std::vector<IrInstruction> lines_;
};

// The most operations of the unit between a label and a branch back to it.
unsigned operations_in_a_loop(const IrFunction& function) {
  std::map<std::string, unsigned> before_label;
  unsigned count = 0, most = 0;
  for (const std::string& line : function.body) {
    if (!line.starts_with(' '))
      before_label["label %" + line.substr(0, find_unnested(line, ":"))] = count;
    count += line.find(kOperationNote) != std::string::npos;
    if (!line.starts_with("  br ")) continue;
    for (const std::string& operand : IrInstruction::parse(line).operands) {
      const auto target = before_label.find(operand);
      if (target != before_label.end()) most = std::max(most, count - target->second);
    }
  }
  return most;
}

}  // namespace

void use_floating_point_unit(IrModule& module) {
  for (IrFunction& function : module.functions) {
    function.rewrite(
        [&](const IrInstruction& instruction) { return FloatLowering(module, instruction).run(); });
  }
}

void free_registers_for_float_loops(IrModule& module) {
  constexpr unsigned kEnoughToOverlap = 4;
  const IrAssembly clobber{"void", true, "", {"~{r4}", "~{r5}", "~{r6}", "~{r7}", "~{r8}", "~{r9}"},
                           {},     {}};
  for (IrFunction& function : module.functions) {
    if (operations_in_a_loop(function) < kEnoughToOverlap) continue;
    const bool starts_with_label = !function.body.front().starts_with(' ');
    function.body.insert(function.body.begin() + starts_with_label,
                         clobber.instruction("", "").print());
  }
}

}  // namespace weft::toolchain

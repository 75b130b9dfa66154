// Holds the disassembler, the assembler and the RTL decoder against llvm-mc.
#include <fmt/core.h>
#include <weft/arch.h>

#include <random>
#include <set>
#include <sstream>

#include "Vdecoder_probe.h"
#include "tests/support/catch.hpp"
#include "tools/support/process.hpp"
#include "tools/toolchain/assembler/assembler.hpp"

namespace {

using namespace weft;
using isa::Opcode;

// The first halfword is in bits 15:0.
using Encoding = uint32_t;

std::optional<isa::Instruction> decode(Encoding bits) { return isa::decode(bits, bits >> 16); }

// What llvm-mc prints for each encoding; nothing where it refuses one.
std::vector<std::string> llvm_texts(const std::vector<Encoding>& encodings) {
  std::string input;
  for (const Encoding bits : encodings) {
    input += fmt::format("[{} {}", bits & 255, bits >> 8 & 255);
    input += isa::is_long(bits) ? fmt::format(" {} {}]\n", bits >> 16 & 255, bits >> 24) : "]\n";
  }
  const auto result = support::run_process({"llvm-mc-19", "--disassemble", "-triple", "xcore"},
                                           {input, true, true});
  std::vector<bool> is_refused(encodings.size());
  std::istringstream errors(result.errors);
  for (std::string line; std::getline(errors, line);) {
    if (line.starts_with("<stdin>:")) is_refused.at(std::stoul(line.substr(8)) - 1) = true;
  }
  std::istringstream output(result.output);
  std::string section;
  std::getline(output, section);
  std::vector<std::string> texts(encodings.size());
  for (size_t i = 0; i < texts.size(); ++i) {
    if (!is_refused[i]) std::getline(output >> std::ws, texts[i]);
  }
  return texts;
}

// Our text, but for LLVM's two quirks: it drops the sign of a backward 0, and it reads the token of
// chkct as a bit position, although its own code generator does not. It must refuse the
// floating-point instructions, since XS1 leaves their encodings unassigned.
std::string as_llvm_prints(isa::Instruction instruction) {
  if (isa::is_float(instruction.opcode)) return "";
  const auto directions = isa::directions(instruction.opcode);
  if (directions && instruction.immediate == 0) instruction.opcode = directions->forward;
  if (instruction.opcode == Opcode::Chkcti) {
    instruction.immediate =
        std::array{32, 1, 2, 3, 4, 5, 6, 7, 8, 16, 24, 32}[instruction.immediate];
  }
  return isa::disassemble(instruction);
}

// The RTL names the register that these write in another thread.
isa::RegisterSet written_in_other_thread(const isa::Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::Tsetr:
    case Opcode::Tsetmr:
      return 1 << instruction.a;
    case Opcode::Tinitcp:
      return 1 << WEFT_REG_CP;
    case Opcode::Tinitdp:
      return 1 << WEFT_REG_DP;
    case Opcode::Tinitsp:
      return 1 << WEFT_REG_SP;
    case Opcode::Tinitlr:
      return 1 << WEFT_REG_LR;
    default:
      return 0;
  }
}

// Names the first thing in which the RTL differs from the instruction that LLVM's text stands for.
std::string_view rtl_difference(Vdecoder_probe& rtl, Encoding bits,
                                const std::optional<isa::Instruction>& expected) {
  rtl.h0_i = bits;
  rtl.h1_i = isa::is_long(bits) ? bits >> 16 : ~bits;  // what follows a short one must not matter
  rtl.eval();
  const bool is_legal = expected && isa::row(expected->opcode).unit != isa::Unit::Debug;
  if (rtl.legal_o != is_legal) return "legality";
  if (!is_legal) return "";
  const std::string_view syntax = isa::row(expected->opcode).syntax;
  const bool has_immediate = syntax.find("%u") != syntax.npos || syntax.ends_with("%p");
  if (has_immediate && rtl.immediate_o != expected->immediate) return "immediate";
  if (rtl.reads_o != isa::registers_read(*expected)) return "registers read";
  if (rtl.writes_o != (isa::registers_written(*expected) | written_in_other_thread(*expected))) {
    return "registers written";
  }
  if (rtl.ends_burst_o != isa::ends_burst(*expected)) return "end of burst";
  return rtl.ends_burst_o || rtl.latency_o == isa::latency(expected->opcode) ? "" : "latency";
}

// Assembles our text of each instruction. Another encoding may come out (a shorter one, or the
// other index for 32), so it is LLVM's text for that which has to be the same.
void check_assembler(const std::vector<isa::Instruction>& instructions) {
  std::string source;
  for (const isa::Instruction& instruction : instructions)
    source += isa::disassemble(instruction) + "\n";
  const auto object = toolchain::assemble(source, "all.s");
  const std::vector<uint8_t>& bytes = object.sections.at(0).bytes;
  std::vector<Encoding> encodings;
  for (size_t i = 0; i < bytes.size(); i += isa::is_long(encodings.back()) ? 4 : 2) {
    encodings.push_back(bytes[i] | bytes[i + 1] << 8);
    if (isa::is_long(encodings.back()))
      encodings.back() |= (bytes[i + 2] | bytes[i + 3] << 8U) * 0x10000U;
  }
  REQUIRE(encodings.size() == instructions.size());
  const auto texts = llvm_texts(encodings);
  for (size_t i = 0; i < texts.size(); ++i) {
    if (texts[i] != as_llvm_prints(instructions[i])) {
      FAIL(isa::disassemble(instructions[i]) << " assembles to " << texts[i]);
    }
    if (texts[i].empty()) REQUIRE(decode(encodings[i]) == instructions[i]);
  }
}

// Returns the instructions among the encodings.
std::vector<isa::Instruction> check_decoders(const std::vector<Encoding>& encodings) {
  const auto texts = llvm_texts(encodings);
  Vdecoder_probe rtl;
  std::vector<isa::Instruction> instructions;
  for (size_t i = 0; i < encodings.size(); ++i) {
    const auto instruction = decode(encodings[i]);
    const std::string text = instruction ? as_llvm_prints(*instruction) : "";
    if (text != texts[i])
      FAIL(fmt::format("{:08x} is '{}', not '{}'", encodings[i], texts[i], text));
    if (const auto difference = rtl_difference(rtl, encodings[i], instruction);
        !difference.empty()) {
      FAIL(fmt::format("{:08x} '{}': the RTL differs in {}", encodings[i], text, difference));
    }
    if (instruction) instructions.push_back(*instruction);
  }
  return instructions;
}

size_t count_opcodes(const std::vector<isa::Instruction>& instructions) {
  std::set<Opcode> opcodes;
  for (const isa::Instruction& instruction : instructions) opcodes.insert(instruction.opcode);
  return opcodes.size();
}

}  // namespace

TEST_CASE("every 16-bit instruction is read and written as llvm-mc has it") {
  std::vector<Encoding> halfwords;
  for (Encoding bits = 0; !isa::is_long(bits); ++bits) halfwords.push_back(bits);
  const auto instructions = check_decoders(halfwords);
  CHECK(instructions.size() == 59247);
  check_assembler(instructions);
}

TEST_CASE("every 32-bit form is read and written as llvm-mc has it") {
  std::mt19937 random{1};
  std::vector<Encoding> encodings;
  // Every first halfword, before the opcode of each long instruction.
  std::set<Encoding> opcodes{0x6828};
  for (const isa::Row& row : isa::kTable) {
    if (row.format >= isa::Format::L2r) opcodes.insert(row.bits & 0xFFFF);
  }
  for (Encoding first = 0xF000; first <= 0xFFFF; ++first) {
    for (const Encoding second : opcodes) {
      if (first >= 0xF800 || second == 0x6828) encodings.push_back(second << 16 | first);
    }
  }
  // Every second halfword, after a prefix and after three operands. After two, all that pack none.
  for (Encoding second = 0; second <= 0xFFFF; ++second) {
    encodings.push_back(second << 16 | (0xF000 + random() % 0x400));
    encodings.push_back(second << 16 | (0xF800 + random() % (27 << 6)));
    if ((second & 0x7E0) == 0x7E0 || random() % 16 == 0) {
      for (const Encoding first : {0xFEC6, 0xFED6}) encodings.push_back(second << 16 | first);
    }
  }
  const auto instructions = check_decoders(encodings);
  const auto has_long_form = [](const isa::Row& row) { return row.format >= isa::Format::Ru6; };
  CHECK(count_opcodes(instructions) ==
        static_cast<size_t>(std::count_if(isa::kTable.begin(), isa::kTable.end(), has_long_form)));
  check_assembler(instructions);
}

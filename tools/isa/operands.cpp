#include <weft/arch.h>

#include "tools/isa/isa.hpp"

namespace weft::isa {
namespace {

constexpr std::array kFields{&Instruction::a, &Instruction::b, &Instruction::c,
                             &Instruction::d, &Instruction::e, &Instruction::f};

constexpr std::array kDirections = std::to_array<Directions>({{Opcode::Brft, Opcode::Brbt},
                                                              {Opcode::Brff, Opcode::Brbf},
                                                              {Opcode::Brfu, Opcode::Brbu},
                                                              {Opcode::Blrf, Opcode::Blrb},
                                                              {Opcode::Ldapf, Opcode::Ldapb}});

RegisterSet register_set(const Instruction& instruction, std::string_view roles) {
  constexpr std::string_view kImplied = "RCDSL";  // consecutive from r11
  RegisterSet set = 0;
  for (const char role : roles) {
    set |= 1U << (role >= 'a' ? instruction.field(role) : WEFT_REG_R11 + kImplied.find(role));
  }
  return set;
}

bool is_frameless(const Instruction& instruction, Opcode opcode) {
  return instruction.opcode == opcode && instruction.immediate == 0;
}

}  // namespace

uint8_t& Instruction::field(char letter) { return this->*kFields[letter - 'a']; }
uint8_t Instruction::field(char letter) const { return this->*kFields[letter - 'a']; }

RegisterSet registers_read(const Instruction& instruction) {
  if (is_frameless(instruction, Opcode::Entsp)) return 0;
  if (instruction.opcode == Opcode::Retsp) {
    return 1U << (instruction.immediate == 0 ? WEFT_REG_LR : WEFT_REG_SP);
  }
  return register_set(instruction, row(instruction.opcode).reads);
}

RegisterSet registers_written(const Instruction& instruction) {
  if (is_frameless(instruction, Opcode::Entsp) || is_frameless(instruction, Opcode::Retsp))
    return 0;
  return register_set(instruction, row(instruction.opcode).writes);
}

unsigned latency(Opcode opcode) {
  const Unit unit = row(opcode).unit;
  if (unit == Unit::Shift) return WEFT_LATENCY_SHIFT;
  if (unit == Unit::Load) return WEFT_LATENCY_LOAD;
  if (unit == Unit::Multiply) return WEFT_LATENCY_MULTIPLY;
  if (unit == Unit::Float) return WEFT_LATENCY_FLOAT;
  if (unit == Unit::FloatCompare) return WEFT_LATENCY_FLOAT_COMPARE;
  return unit == Unit::Crc ? WEFT_LATENCY_CRC : 0;
}

bool ends_burst(const Instruction& instruction) {
  const Row& entry = row(instruction.opcode);
  switch (instruction.opcode) {
    case Opcode::Retsp:
      return instruction.immediate != 0;
    case Opcode::Setsr:
    case Opcode::Clrsr:
    case Opcode::Setkep:
    case Opcode::Ldssr:
    case Opcode::Ldet:
    case Opcode::Getps:
    case Opcode::Setps:
      return true;
    default:
      return (entry.flow != Flow::Next && !directions(instruction.opcode)) ||
             entry.unit == Unit::Divide || entry.unit == Unit::Resource ||
             entry.unit == Unit::Waiting;
  }
}

std::optional<unsigned> pool_register(Opcode opcode) {
  if (row(opcode).syntax.ends_with("cp[%u]")) return WEFT_REG_CP;
  if (row(opcode).syntax.ends_with("dp[%u]")) return WEFT_REG_DP;
  return std::nullopt;
}

std::optional<Directions> directions(Opcode opcode) {
  for (const Directions& pair : kDirections) {
    if (opcode == pair.forward || opcode == pair.backward) return pair;
  }
  return std::nullopt;
}

std::optional<uint32_t> relative_target(const Instruction& instruction, uint32_t pc) {
  const auto pair = directions(instruction.opcode);
  if (!pair) return std::nullopt;
  const uint32_t next = pc + instruction.size;
  const uint32_t distance = 2 * instruction.immediate;
  return instruction.opcode == pair->forward ? next + distance : next - distance;
}

std::string_view register_name(unsigned number) {
  static constexpr std::array<std::string_view, kRegisters> kNames{
      "r0", "r1", "r2",  "r3",  "r4", "r5", "r6", "r7",
      "r8", "r9", "r10", "r11", "cp", "dp", "sp", "lr"};
  return kNames.at(number);
}

std::string disassemble(const Instruction& instruction) {
  const std::string_view syntax = row(instruction.opcode).syntax;
  std::string text;
  for (size_t i = 0; i < syntax.size(); ++i) {
    if (syntax[i] != '%') {
      text += syntax[i];
    } else if (const char operand = syntax[++i]; operand <= 'f') {
      text += register_name(instruction.field(operand));
    } else {
      text += std::to_string(instruction.immediate);
    }
  }
  return text;
}

}  // namespace weft::isa

#include "tools/toolchain/timing/register_values.hpp"

#include <weft/arch.h>

#include <bit>

namespace weft::toolchain {

RegisterValues RegisterValues::relative() {
  RegisterValues values;
  for (uint8_t i = 0; i < isa::kRegisters; ++i) values.words_[i].base = i;
  return values;
}

std::optional<uint32_t> RegisterValues::number(unsigned index) const {
  return words_[index].base == Word::kZero ? std::optional(words_[index].offset) : std::nullopt;
}

void RegisterValues::set_number(unsigned index, std::optional<uint32_t> number) {
  words_[index] = number ? Word{Word::kZero, *number} : Word{};
}

RegisterValues::Word RegisterValues::sum(Word first, Word second) {
  if (first.base == Word::kZero) std::swap(first, second);
  if (first.base == Word::kUnknown || second.base != Word::kZero) return {};
  return {first.base, first.offset + second.offset};
}

RegisterValues::Word RegisterValues::difference(Word first, Word second) {
  if (first.base == second.base && first.base != Word::kUnknown) {
    return {Word::kZero, first.offset - second.offset};
  }
  return second.base == Word::kZero ? sum(first, {Word::kZero, -second.offset}) : Word{};
}

// Of the instructions that need every operand to be a number.
std::optional<uint32_t> RegisterValues::number_from(const isa::Instruction& instruction) const {
  using enum isa::Opcode;
  const isa::RegisterSet operands = isa::registers_read(instruction);
  for (unsigned i = 0; i < isa::kRegisters; ++i) {
    if ((operands >> i & 1) != 0 && !number(i)) return std::nullopt;
  }
  const uint32_t a = words_[instruction.a].offset, b = words_[instruction.b].offset;
  const bool has_immediate = isa::row(instruction.opcode).takes_bit_position();
  const uint32_t c = has_immediate ? instruction.immediate : words_[instruction.c].offset;
  const uint32_t mask = c < 32 ? (1U << c) - 1 : UINT32_MAX;
  switch (instruction.opcode) {
    case Ldc:
      return instruction.immediate;
    case Mkmski:
      return mask;
    case Zexti:
      return a & mask;
    case Neg:
      return -b;
    case Not:
      return ~b;
    case Andnot:
      return a & ~b;
    case And:
      return b & c;
    case Or:
      return b | c;
    case Xor:
      return b ^ c;
    case Mul:
      return b * c;
    case Shl:
    case Shli:
      return c < 32 ? b << c : 0;
    case Shr:
    case Shri:
      return c < 32 ? b >> c : 0;
    case Lsu:
      return b < c;
    case Lss:
      return static_cast<int32_t>(b) < static_cast<int32_t>(c);
    default:
      return std::nullopt;
  }
}

RegisterValues::Word RegisterValues::result_of(const isa::Instruction& instruction) const {
  using enum isa::Opcode;
  const Word b = words_[instruction.b], c = words_[instruction.c];
  const Word immediate{Word::kZero, instruction.immediate};
  const Word words{Word::kZero, 4 * instruction.immediate};
  switch (instruction.opcode) {
    case Add:
      return sum(b, c);
    case Addi:
      return sum(b, immediate);
    case Sub:
      return difference(b, c);
    case Subi:
      return difference(b, immediate);
    case Ldawf:
      return c.base == Word::kZero ? sum(b, {Word::kZero, 4 * c.offset}) : Word{};
    case Ldawfi:
      return sum(b, words);
    case Ldawbi:
      return difference(b, words);
    case Ldawdp:
      return sum(words_[WEFT_REG_DP], words);
    case Ldawcp:
      return sum(words_[WEFT_REG_CP], words);
    case Ldawsp:
      return sum(words_[WEFT_REG_SP], words);
    case Entsp:
    case Extsp:
      return difference(words_[WEFT_REG_SP], words);
    case Eq:
    case Eqi: {
      const Word gap = difference(b, instruction.opcode == Eq ? c : immediate);
      return gap.base == Word::kZero ? Word{Word::kZero, gap.offset == 0} : Word{};
    }
    default: {
      const std::optional<uint32_t> result = number_from(instruction);
      return result ? Word{Word::kZero, *result} : Word{};
    }
  }
}

void RegisterValues::execute(const isa::Instruction& instruction) {
  constexpr isa::RegisterSet kScratch = kArgumentSet | 1 << WEFT_REG_R11;
  const isa::Flow flow = isa::row(instruction.opcode).flow;
  isa::RegisterSet written = isa::registers_written(instruction);
  if (flow == isa::Flow::Call || flow == isa::Flow::IndirectCall) written |= kScratch;
  if (flow == isa::Flow::KernelCall) written = UINT16_MAX;
  const Word result = result_of(instruction);
  for (; written != 0; written &= written - 1) words_[std::countr_zero(written)] = result;
}

bool RegisterValues::allows(const isa::Instruction& instruction, ControlFlow::Way::Kind way) const {
  using enum isa::Opcode;
  const std::optional<uint32_t> condition = number(instruction.a);
  if (!condition) return true;
  const bool jumps = way == ControlFlow::Way::Kind::Jump;
  switch (instruction.opcode) {
    case Brft:
    case Brbt:
    case Ecallt:
      return jumps == (*condition != 0);
    case Brff:
    case Brbf:
    case Ecallf:
      return jumps == (*condition == 0);
    default:
      return true;
  }
}

RegisterValues RegisterValues::with_numbers_of(const RegisterValues& other,
                                               isa::RegisterSet registers) const {
  RegisterValues result = *this;
  for (unsigned i = 0; i < isa::kRegisters; ++i) {
    if ((registers >> i & 1) != 0 && other.number(i)) result.words_[i] = other.words_[i];
  }
  return result;
}

bool RegisterValues::join(const RegisterValues& other) {
  const RegisterValues before = *this;
  for (size_t i = 0; i < words_.size(); ++i) {
    if (words_[i] != other.words_[i]) words_[i] = {};
  }
  return *this != before;
}

std::map<FlowNode, RegisterValues> find_constant_values(const ControlFlow& flow) {
  std::set<FlowNode> pending = flow.loose_handlers();
  for (const auto& [address, instruction] : flow.instructions()) {
    // Code that has only labels may be entered anywhere.
    const Symbol* function = flow.typed_function_at(address);
    if (function == nullptr || function->value == address) pending.insert(address);
    for (const FlowNode callee : flow.callees(address)) pending.insert(callee);
  }
  std::map<FlowNode, RegisterValues> values;
  for (const FlowNode entry : pending) values[entry] = {};
  while (!pending.empty()) {
    const FlowNode node = pending.extract(pending.begin()).value();
    RegisterValues after = values.at(node);
    if (const isa::Instruction* instruction = flow.instruction(node)) after.execute(*instruction);
    for (const FlowNode next : flow.successors(node)) {
      const auto [known, is_new] = values.try_emplace(next, after);
      if (is_new || known->second.join(after)) pending.insert(next);
    }
  }
  return values;
}

}  // namespace weft::toolchain

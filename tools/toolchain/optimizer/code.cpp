#include "tools/toolchain/optimizer/code.hpp"

#include <algorithm>
#include <unordered_map>

namespace weft::toolchain {
namespace {

bool has_role(std::string_view roles, char role) { return roles.find(role) != roles.npos; }

// The variable that a dp[...] operand names, and the offset into it.
std::pair<std::string_view, std::string_view> split_symbol(std::string_view symbol) {
  const size_t sign = std::min(symbol.find_first_of("+-"), symbol.size());
  return {symbol.substr(0, sign), symbol.substr(sign)};
}

}  // namespace

AsmInstruction AsmInstruction::of(isa::Opcode opcode, unsigned a, unsigned b, unsigned c) {
  AsmInstruction instruction;
  instruction.opcode = opcode;
  instruction.a = a;
  instruction.b = b;
  instruction.c = c;
  return instruction;
}

AsmInstruction AsmInstruction::with_number(isa::Opcode opcode, unsigned a, unsigned b,
                                           uint32_t number) {
  AsmInstruction instruction = of(opcode, a, b);
  instruction.immediate = number;
  return instruction;
}

AsmInstruction AsmInstruction::move(unsigned to, unsigned from) {
  return of(isa::Opcode::Addi, to, from);
}

std::optional<uint32_t> AsmInstruction::constant() const {
  if (opcode == isa::Opcode::Ldc) return immediate;
  if (opcode == isa::Opcode::Mkmski) return UINT32_MAX >> (32 - immediate);
  return pool_value;
}

bool AsmInstruction::updates(char field) const {
  return has_role(row().reads, field) && has_role(row().writes, field);
}

bool AsmInstruction::has_plain_result() const { return row().writes == "a" && !updates('a'); }

void AsmInstruction::replace_source(unsigned from, unsigned to) {
  for (const char role : row().reads) {
    if (role >= 'a' && !updates(role) && field(role) == from) field(role) = to;
  }
}

bool may_overlap(const AsmInstruction& load, const AsmInstruction& store) {
  using isa::Opcode;
  if (load.opcode == Opcode::Ldwcp || load.opcode == Opcode::Ldwcpl) return false;
  const bool stores_to_stack = store.opcode == Opcode::Stwsp;
  const bool stores_to_variable = store.opcode == Opcode::Stwdp;
  if (load.opcode == Opcode::Ldwsp) {
    return stores_to_stack ? load.immediate == store.immediate
                           : !load.is_spill && !stores_to_variable;
  }
  if (store.is_spill) return false;
  if (load.opcode == Opcode::Ldwdp) {
    if (!stores_to_variable) return !stores_to_stack;
    // Two names may be one variable, so only offsets tell words apart.
    const auto [read, read_offset] = split_symbol(load.symbol);
    const auto [written, written_offset] = split_symbol(store.symbol);
    return read != written || read_offset == written_offset;
  }
  return load.opcode != Opcode::Ldwi || store.opcode != Opcode::Stwi || load.b != store.b ||
         load.immediate == store.immediate;
}

RegisterSet AsmOp::reads() const {
  return also_reads | (kind == Kind::Instruction ? isa::registers_read(instruction) : 0);
}

RegisterSet AsmOp::writes() const {
  return also_writes | (kind == Kind::Instruction ? isa::registers_written(instruction) : 0);
}

isa::Flow AsmOp::flow() const {
  return kind == Kind::Instruction ? instruction.row().flow : isa::Flow::Next;
}

bool AsmOp::ends_block() const {
  return flow() != isa::Flow::Next && flow() != isa::Flow::Call &&
         flow() != isa::Flow::IndirectCall;
}

bool AsmOp::is_barrier() const {
  if (kind != Kind::Instruction || flow() != isa::Flow::Next) return true;
  const isa::Row& row = instruction.row();
  const RegisterSet written = writes();
  return row.unit == isa::Unit::System || isa::ends_burst(instruction) ||
         (written & ~kGeneralSet) != 0 || (written == 0 && !instruction.is_store()) ||
         (row.format == isa::Format::Ru6Wide && instruction.a >= isa::kGeneralRegisters);
}

bool AsmOp::is_pure() const {
  if (is_barrier() || instruction.is_store()) return false;
  return !instruction.is_load() || instruction.is_spill || instruction.pool_value;
}

RegisterSet AsmOp::pinned() const {
  if (kind != Kind::Instruction) return also_reads | also_writes;
  const isa::Row& row = instruction.row();
  const RegisterSet touched = reads() | writes();
  // The frame pointer is known by its number.
  if ((writes() & ~kGeneralSet) != 0 && flow() == isa::Flow::Next) return touched;
  const bool implies_r11 = has_role(row.reads, 'R') || has_role(row.writes, 'R');
  return also_reads | also_writes | (implies_r11 ? register_bit(11) : 0) | (touched & ~kGeneralSet);
}

bool AsmFunction::link_blocks() {
  std::unordered_map<std::string_view, size_t> by_label;
  for (size_t i = 0; i < blocks.size(); ++i) {
    for (const std::string_view label : blocks[i].labels) by_label[label] = i;
    blocks[i].successors.clear();
    blocks[i].predecessors.clear();
  }
  for (size_t i = 0; i < blocks.size(); ++i) {
    AsmBlock& block = blocks[i];
    const isa::Flow flow = block.ops.empty() ? isa::Flow::Next : block.ops.back().flow();
    std::string_view targets;
    if (flow == isa::Flow::Branch || flow == isa::Flow::Jump) {
      targets = block.ops.back().instruction.symbol;
    } else if (flow == isa::Flow::TableJump) {
      targets = block.ops.back().text;
      targets.remove_prefix(std::min(targets.find(".L"), targets.size()));
      if (targets.empty()) return false;
    }
    while (!targets.empty()) {
      const std::string_view label = targets.substr(0, targets.find(','));
      targets.remove_prefix(std::min(label.size() + 1, targets.size()));
      const auto target = by_label.find(label);
      if (target == by_label.end()) return false;
      block.successors.push_back(target->second);
    }
    const bool goes_on =
        flow == isa::Flow::Branch || block.ops.empty() || !block.ops.back().ends_block();
    if (goes_on && i + 1 < blocks.size()) block.successors.push_back(i + 1);
    for (const size_t next : block.successors) blocks[next].predecessors.push_back(i);
  }
  for (AsmBlock& block : blocks) block.is_open |= block.predecessors.empty();
  return true;
}

}  // namespace weft::toolchain

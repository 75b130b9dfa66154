#include "tb/random/generator/blocks.hpp"

#include <algorithm>
#include <numeric>

namespace weft::random {
namespace {

constexpr unsigned kUsualRegisters = 3;

}  // namespace

std::span<const BlockKind> block_kinds() {
  using W = BlockWriter;
  static constexpr BlockKind kKinds[] = {
      {&W::arithmetic, 12},
      {&W::memory, 8},
      {&W::forward, 4},
      {&W::branch, 6},
      {&W::loop, 4},
      {&W::call, 5},
      {&W::jump_table, 2},
      {&W::patch_code, 2},
      {&W::fault, 2},
      {&W::status, 3},
      {&W::change_pace, 1},
      {&W::wishbone, 2},
      {&W::fork_and_join, 2},
      {&W::start_thread, 1},
      {&W::lock, 3, true},
      {&W::timer, 2, true},
      {&W::event, 5, true},
      {&W::misuse, 2, true},
      {&W::send, 6, true},
      {&W::await_room, 1, true},
      {&W::receive, 6, true},
      {&W::configure_chanend, 2, true},
      {&W::ask_server, 2, true},
      {&W::configure_port, 6, true},
      {&W::transfer, 10, true},
      {&W::transfer_afresh, 4, true},
      {&W::configure_clock, 1, true},
  };
  return kKinds;
}

BlockWriter::BlockWriter(Assembly& assembly, const Plan& plan, const Worker& worker, uint64_t seed)
    : code(assembly), plan_(plan), worker_(worker), dice(seed), free_(isa::kGeneralRegisters) {
  std::iota(free_.begin(), free_.end(), 0);
  for (size_t i = free_.size(); i > 1; --i) std::swap(free_[i - 1], free_[dice.below(i)]);
}

unsigned BlockWriter::any_number() {
  return free_[dice.below(dice.one_in(5) ? free_.size() : kUsualRegisters)];
}

BlockWriter::Register BlockWriter::any() { return Register(isa::register_name(any_number())); }

BlockWriter::Register BlockWriter::reserve() {
  // r11 is an implied operand too often.
  const auto last =
      std::find_if(free_.rbegin(), free_.rend(), [](unsigned r) { return r != WEFT_REG_R11; });
  const unsigned number = *last;
  std::erase(free_, number);
  return Register(isa::register_name(number));
}

BlockWriter::Register BlockWriter::reserve_holding(uint32_t value) {
  Register target = reserve();
  code.load(target, value, any());
  return target;
}

void BlockWriter::reserve_r11() { std::erase(free_, WEFT_REG_R11); }

void BlockWriter::waiting(const std::string& statement) {
  code("{}; {}", statement, isa::disassemble(kWaitMark));
}

void BlockWriter::fill(unsigned most, bool safe) {
  for (unsigned count = dice.below(most + 1); count > 0; --count) {
    if (!safe && dice.one_in(4)) {
      access_memory();
    } else {
      operate(safe);
    }
  }
}

void BlockWriter::operate(bool safe) {
  isa::Instruction instruction;
  do {
    instruction.opcode = dice.from(plan_.operations);
  } while (isa::row(instruction.opcode).unit == isa::Unit::Divide && (safe || !dice.one_in(3)));

  const isa::Row& row = isa::row(instruction.opcode);
  for (char field = 'a'; field <= 'f'; ++field) {
    if (row.syntax.find(std::string{'%', field}) != std::string_view::npos) {
      instruction.field(field) = any_number();
    }
  }
  if (row.syntax.find("%u") != std::string_view::npos || row.takes_bit_position()) {
    do {
      instruction.immediate = dice.below(dice.of<uint32_t>({12, 33, 64, 0x10000}));
    } while (!isa::immediate_fits(instruction.opcode, instruction.immediate));
  }
  code.add(isa::disassemble(instruction));
}

void BlockWriter::access_memory() {
  const Register data = dice.one_in(12) ? "lr" : any();
  const char* base = dice.of({"sp", "dp"});
  const unsigned word = dice.below(dice.of<unsigned>({2, 8, 80}));
  const unsigned constant = dice.below(kConstantWords);
  switch (dice.below(3)) {
    case 0:
      return code("ldw {}, cp[{}]", data, constant);
    case 1:
      return code("ldw {}, {}[{}]", data, base, word);
    default:
      return code("stw {}, {}[{}]", data, base, word);
  }
}

}  // namespace weft::random

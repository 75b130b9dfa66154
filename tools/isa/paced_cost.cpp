#include "tools/isa/paced_cost.hpp"

#include <weft/arch.h>

#include <algorithm>

namespace weft::isa {
namespace {

using enum Opcode;

constexpr std::array kRefetching{Setsr,   Clrsr,   Setkep,  Ldssr,   Ldet,  Getps,  Setps,
                                 Waiteu,  Waitet,  Waitef,  Getr,    Freer, Getst,  Tinitpc,
                                 Tinitdp, Tinitsp, Tinitcp, Tinitlr, Tsetr, Tsetmr, Tstart,
                                 Msync,   Mjoin,   Ssync,   Freet,   Clre};
constexpr std::array kAlwaysWaiting{Ldspc, Ldsed, Krestsp};

RegisterSet registers_needed(const Instruction& instruction) {
  if (instruction.opcode == Entsp && instruction.immediate == 0) return 0;
  if (instruction.opcode == Retsp) {
    return 1U << (instruction.immediate == 0 ? WEFT_REG_LR : WEFT_REG_SP);
  }
  return registers_read(instruction);
}

}  // namespace

bool is_transfer(Opcode opcode) {
  const Unit unit = row(opcode).unit;
  return (unit == Unit::Resource || unit == Unit::Waiting) &&
         std::ranges::count(kRefetching, opcode) == 0;
}

unsigned paced_cycles(const Instruction& instruction, bool branches,
                      const std::optional<Instruction>& next) {
  const Opcode opcode = instruction.opcode;
  const Flow flow = row(opcode).flow;
  if (row(opcode).unit == Unit::Divide) return WEFT_PACED_DIVIDE_CYCLES;
  if (row(opcode).unit == Unit::Float) return WEFT_PACED_REFETCH_CYCLES;
  if (flow == Flow::Branch ? branches : flow != Flow::Next) return WEFT_PACED_REFETCH_CYCLES;
  if (std::ranges::count(kRefetching, opcode) != 0) return WEFT_PACED_REFETCH_CYCLES;
  if (is_transfer(opcode) || std::ranges::count(kAlwaysWaiting, opcode) != 0) {
    return WEFT_PACED_WAIT_CYCLES;
  }
  const bool next_needs_result =
      next && (registers_written(instruction) & registers_needed(*next)) != 0;
  return next_needs_result ? latency(opcode) + 1 : 1;
}

}  // namespace weft::isa

#include "tools/toolchain/linker/flag_pass.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <random>

#include "tools/support/error.hpp"

namespace weft::toolchain {
namespace {

// How many of the `slots` instructions from `address` do not use `results`, on the worst path.
unsigned count_independent(const Image& image, uint32_t address, isa::RegisterSet results,
                           unsigned slots) {
  const auto instruction = image.is_code(address) ? image.instruction_at(address) : std::nullopt;
  if (slots == 0 || !instruction) return slots;
  const unsigned own = (isa::registers_read(*instruction) & results) == 0;
  results &= ~isa::registers_written(*instruction);
  const auto count_from = [&](uint32_t next) {
    return own + count_independent(image, next, results, slots - 1);
  };
  const uint32_t following = address + instruction->size;
  const auto target = isa::relative_target(*instruction, address);
  switch (isa::row(instruction->opcode).flow) {
    case isa::Flow::Next:
      return count_from(following);
    case isa::Flow::Branch:
      return std::min(count_from(following), count_from(*target));
    case isa::Flow::Jump:
    case isa::Flow::Call:
      return count_from(*target);
    default:
      return own + slots - 1;  // it is flagged itself, which covers what follows
  }
}

// `bu` and `bl` are always predicted, so they leave none.
bool may_leave_empty_slots(const isa::Instruction& instruction) {
  const isa::Flow flow = isa::row(instruction.opcode).flow;
  return flow == isa::Flow::Branch || flow == isa::Flow::Return || isa::ends_burst(instruction);
}

bool needs_flag(const Image& image, uint32_t address, const isa::Instruction& instruction,
                FlagRule rule) {
  if (rule == FlagRule::None) return false;
  if (may_leave_empty_slots(instruction)) return true;
  const unsigned latency = isa::latency(instruction.opcode);
  if (rule == FlagRule::All) return latency > 0;
  const unsigned divisor = rule == FlagRule::Full ? 1 : rule == FlagRule::Half ? 2 : 4;
  return divisor * count_independent(image, address + instruction.size,
                                     isa::registers_written(instruction), latency) <
         latency;
}

}  // namespace

FlagRule parse_flag_rule(std::string_view name) {
  constexpr std::array<std::string_view, 6> kNames{"full", "half", "quarter",
                                                   "all",  "none", "random"};
  const auto* found = std::find(kNames.begin(), kNames.end(), name);
  if (found == kNames.end()) {
    support::fail("unknown flag rule '{}': choose full, half, quarter, all, none or random", name);
  }
  return static_cast<FlagRule>(found - kNames.begin());
}

void set_flags(Image& image, FlagRule rule) {
  image.flags.assign(image.bytes.size() / 2, false);
  std::mt19937 random(image.bytes.size());
  for (const auto& [address, instruction] : image.instructions()) {
    image.flags[(address - WEFT_RAM_BASE) / 2] =
        rule == FlagRule::Random ? random() % 3 == 0
                                 : needs_flag(image, address, instruction, rule);
  }
}

}  // namespace weft::toolchain

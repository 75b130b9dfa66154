#include "tools/toolchain/linker/flag_pass.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <climits>
#include <random>
#include <vector>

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
  if (rule == FlagRule::Late) return false;  // LateFlagger sees to these
  if (rule == FlagRule::All) return latency > 0;
  const unsigned divisor = rule == FlagRule::Full ? 1 : rule == FlagRule::Half ? 2 : 4;
  return divisor * count_independent(image, address + instruction.size,
                                     isa::registers_written(instruction), latency) <
         latency;
}

// A flag holds its thread back for the latency of its instruction, and for one slot at least. So
// where independent instructions fill part of a delay, flags on some of them cover the rest.
class LateFlagger {
 public:
  explicit LateFlagger(Image& image) : image_(image) {}

  // Instructions must come in ascending order, so that each finds the flags that earlier ones
  // needed.
  void cover(uint32_t address, const isa::Instruction& instruction) {
    const int latency = isa::latency(instruction.opcode);
    if (latency == 0 || slots_held(address, instruction) >= latency) return;
    // The way out of a loop is mostly mispredicted, which takes longer than any result does. If it
    // is not, fetching the reader again costs little more than this long a flag would in every
    // turn.
    ignores_loop_exits_ = latency >= WEFT_LATENCY_FLOAT;
    const Shortage shortage =
        shortage_from(address + instruction.size, isa::registers_written(instruction), latency);
    if (shortage.slots == 0) return;

    std::vector<Place> places{{address, latency}};
    std::optional<isa::Instruction> filler = instruction;
    for (int passed = 0; passed < shortage.distance; ++passed) {
      address += filler->size;
      filler = image_.instruction_at(address);
      if (!filler) break;
      if (!is_flagged(address) && slots_of_flag(*filler) != 0) {
        places.push_back({address, slots_of_flag(*filler)});
      }
      if (isa::row(filler->opcode).flow != isa::Flow::Next) break;
    }
    const unsigned chosen = cheapest_cover(places, shortage.slots);
    for (size_t i = 0; i < places.size(); ++i) {
      if ((chosen >> i & 1) != 0) image_.flags[(places[i].address - WEFT_RAM_BASE) / 2] = true;
    }
  }

 private:
  struct Shortage {
    int slots = 0;           // the most that any reader of the result comes too soon
    int distance = INT_MAX;  // how many instructions come before the nearest such reader
  };

  // Where a flag could go, and for how many slots it would hold the thread.
  struct Place {
    uint32_t address = 0;
    int slots = 0;
  };

  // A bit for each of the places that hold the thread for `needed` slots, and for the fewest more.
  // The first alone is enough. Of equal choices the later wins, as it delays fewer other results.
  static unsigned cheapest_cover(const std::vector<Place>& places, int needed) {
    unsigned best = 1;
    int cost = places.front().slots;
    for (unsigned choice = 2; choice < 1U << places.size(); choice += 2) {
      int held = 0;
      for (size_t i = 0; i < places.size(); ++i) held += (choice >> i & 1) * places[i].slots;
      if (held >= needed && held <= cost) best = choice, cost = held;
    }
    return best;
  }

  // A thread that is alone runs straight through a flag on a branch, or on any other instruction
  // of the branches' opcode group.
  static int slots_of_flag(const isa::Instruction& instruction) {
    constexpr uint32_t kBranchGroup = 7;
    isa::Instruction shortest = instruction;
    shortest.size = 2;
    shortest.immediate = isa::row(instruction.opcode).takes_bit_position() ? 1 : 0;
    if ((isa::encode(shortest) >> 12 & 0xF) == kBranchGroup) return 0;
    return std::max(1U, isa::latency(instruction.opcode));
  }

  bool is_flagged(uint32_t address) const { return image_.flags[(address - WEFT_RAM_BASE) / 2]; }

  int slots_held(uint32_t address, const isa::Instruction& instruction) const {
    return is_flagged(address) ? slots_of_flag(instruction) : 0;
  }

  // `results` are ready in `slots` slots.
  Shortage shortage_from(uint32_t address, isa::RegisterSet results, int slots) const {
    const auto next = image_.is_code(address) ? image_.instruction_at(address) : std::nullopt;
    if (slots <= 0 || !next) return {};
    if ((isa::registers_read(*next) & results) != 0) return {slots, 0};
    if (isa::ends_burst(*next)) {
      return {};
    }
    results &= ~isa::registers_written(*next);
    slots -= 1 + slots_held(address, *next);

    Shortage worst;
    const auto note = [&](const Shortage& found) {
      if (found.slots <= 0) return;
      worst = {std::max(worst.slots, found.slots), std::min(worst.distance, found.distance + 1)};
    };
    const isa::Flow flow = isa::row(next->opcode).flow;
    const auto target = isa::relative_target(*next, address);
    const bool ends_loop = flow == isa::Flow::Branch && *target <= address;
    if ((flow == isa::Flow::Next || flow == isa::Flow::Branch) &&
        !(ends_loop && ignores_loop_exits_)) {
      note(shortage_from(address + next->size, results, slots));
    }
    if (flow != isa::Flow::Next && target) note(shortage_from(*target, results, slots));
    // A caller is likely to use the returned value at once.
    if (flow == isa::Flow::Return && (results & 1) != 0) note({slots, 0});
    return worst;
  }

  Image& image_;
  bool ignores_loop_exits_ = false;  // for the instruction that is being covered
};

}  // namespace

FlagRule parse_flag_rule(std::string_view name) {
  constexpr std::array<std::string_view, 7> kNames{"full", "half",   "quarter", "all",
                                                   "none", "random", "late"};
  const auto* found = std::find(kNames.begin(), kNames.end(), name);
  if (found == kNames.end()) {
    support::fail("unknown flag rule '{}': choose late, full, half, quarter, all, none or random",
                  name);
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
  if (rule != FlagRule::Late) return;
  LateFlagger flagger(image);
  for (const auto& [address, instruction] : image.instructions())
    flagger.cover(address, instruction);
}

}  // namespace weft::toolchain

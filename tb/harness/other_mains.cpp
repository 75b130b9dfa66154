#include "tb/harness/other_mains.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "tb/harness/report/runtime_view.hpp"
#include "tb/harness/simulation.hpp"
#include "tools/toolchain/image/backtrace.hpp"

namespace weft::harness {
namespace {

constexpr unsigned kMainThread = 0;
constexpr uint64_t kCyclesBetweenLooks = 100'000;

bool sleeps_on_a_timer(const toolchain::Image& image, const model::Thread& thread) {
  const std::optional<isa::Instruction> instruction = image.instruction_at(thread.pc);
  return instruction && instruction->opcode == isa::Opcode::In &&
         (thread.r[instruction->b] & 0xFF) == WEFT_TYPE_TIMER;
}

}  // namespace

OtherMains::OtherMains(const Simulation& simulation)
    : simulation_(simulation), last_cycle_(simulation.options().max_cycles) {
  last_grace_ = std::min(simulation.engine().cycle() + host::kMostCyclesToReturn, last_cycle_);
  if (last_cycle_ == kNever) last_cycle_ = last_grace_;
}

bool OtherMains::is_running(unsigned core) const {
  return RuntimeView(simulation_.engine(), core, simulation_.image(core)).main_is_running();
}

bool OtherMains::are_awaited(uint64_t texts, bool has_failure) {
  const uint64_t now = simulation_.engine().cycle();
  const unsigned cores = simulation_.cores().size();
  if (std::exchange(texts_, texts) != texts) {
    next_look_ = std::max(next_look_, std::min(now + host::kCyclesToReturn, last_grace_));
  }
  while (first_running_ < cores && !is_running(first_running_)) ++first_running_;
  if (first_running_ == cores) return false;
  if (now < next_look_) return true;

  next_look_ = std::min(now + kCyclesBetweenLooks, last_cycle_);
  for (unsigned core = first_running_; core < cores && !has_failure; ++core) {
    if (!is_running(core) || !is_on_its_way(core)) continue;
    if (now >= last_cycle_) unfinished_ = {core, true};
    return !unfinished_;
  }
  unfinished_ = {first_running_, false};
  return false;
}

bool OtherMains::is_on_its_way(unsigned core) {
  const toolchain::Image& image = simulation_.image(core);
  const model::Thread thread = simulation_.engine().thread(core, kMainThread);
  const std::vector<uint32_t> frames =
      toolchain::backtrace(image, thread.pc, thread.r,
                           [&](uint32_t address) { return simulation_.read_word(core, address); });
  return toolchain::can_finish(image, frames) &&
         (sleeps_on_a_timer(image, thread) || is_new_state(core));
}

// A `main` that comes back to the same registers and RAM waits for something, or goes in circles.
bool OtherMains::is_new_state(unsigned core) {
  const system::CoreLocation& location = simulation_.cores()[core];
  std::string state(simulation_.node_of(core).hardware.ram_bytes[location.core], '\0');
  simulation_.engine().read(core, WEFT_RAM_BASE,
                            {reinterpret_cast<uint8_t*>(state.data()), state.size()});
  state += fmt::format("{}", core);
  for (unsigned number = 0; number < simulation_.node_of(core).hardware.threads; ++number) {
    const model::Thread thread = simulation_.engine().thread(core, number);
    state += fmt::format(" {} {}", thread.pc, thread.r);
  }
  return states_seen_.insert(std::hash<std::string>{}(state)).second;
}

}  // namespace weft::harness

#include "tb/harness/debugger/stop_points.hpp"

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "tb/harness/report/inspect.hpp"

namespace weft::harness {
namespace {

bool touches(const StopPoint& point, unsigned core, uint32_t address, unsigned size) {
  for (auto [at, last] = point.ranges.equal_range(core); at != last && size != 0; ++at) {
    if (address < at->second.end && at->second.begin < address + size) return true;
  }
  return false;
}

}  // namespace

class StopPoints::CoreObserver final : public model::Observer {
 public:
  CoreObserver(StopPoints& points, unsigned core) : points_(points), core_(core) {}

  bool retired(uint64_t, const model::Retirement& retirement) override {
    const size_t hits = points_.hits_.size();
    points_.check(core_, retirement);
    return points_.hits_.size() == hits;
  }

 private:
  StopPoints& points_;
  unsigned core_;
};

StopPoints::StopPoints(Simulation& simulation)
    : simulation_(simulation), next_pcs_(simulation.cores().size()) {
  for (unsigned core = 0; core < simulation.cores().size(); ++core) {
    simulation.observe(core, *observers_.emplace_back(std::make_unique<CoreObserver>(*this, core)));
  }
}

unsigned StopPoints::add(StopPoint point) {
  points_.emplace(next_number_, std::move(point));
  return next_number_++;
}

void StopPoints::step(ThreadId thread, StepTest is_last) {
  stepping_ = thread;
  ends_step_ = std::move(is_last);
}

std::optional<StopPoints::Registers> StopPoints::registers_at_trap(ThreadId thread,
                                                                   uint32_t pc) const {
  const auto found = traps_.find({thread.core, thread.number, pc});
  return found == traps_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Hit> StopPoints::take_hits() {
  ends_step_ = nullptr;
  return std::exchange(hits_, {});
}

void StopPoints::check(unsigned core, const model::Retirement& retirement) {
  const ThreadId thread{core, retirement.thread};
  for (const auto& [number, point] : points_) {
    if (point.thread && *point.thread != retirement.thread) continue;
    if (const auto detail = match(point, core, retirement)) {
      const char* kind = point.kind == StopPoint::Kind::kBreak ? "breakpoint" : "watchpoint";
      hits_.push_back(
          {thread, fmt::format("{} {}, {}{}", kind, number, point.text, *detail), point.line});
    }
  }
  next_pcs_[core][retirement.thread] = retirement.next_pc;
  const bool paused = retirement.kind == model::RetireKind::Paused;
  if (retirement.kind == model::RetireKind::Trap) {
    traps_[{core, thread.number, retirement.pc}] =
        simulation_.engine().thread(core, thread.number).r;
  }
  if (ends_step_ && thread == stepping_ && !paused && ends_step_(retirement)) {
    ends_step_ = nullptr;
    hits_.push_back({thread, ""});
  }
}

std::optional<std::string> StopPoints::match(const StopPoint& point, unsigned core,
                                             const model::Retirement& retirement) const {
  const auto by = [&] { return simulation_.image(core).describe(retirement.pc); };
  const model::Store& store = retirement.store;
  switch (point.kind) {
    case StopPoint::Kind::kBreak:
      if (next_pcs_[core][retirement.thread] != retirement.pc &&
          touches(point, core, retirement.pc, 1)) {
        return ", where the thread began";
      }
      if (retirement.kind == model::RetireKind::Paused ||
          !touches(point, core, retirement.next_pc, 1))
        break;
      return "";
    case StopPoint::Kind::kWrite:
      if (!touches(point, core, store.address, std::popcount(store.bytes))) break;
      return fmt::format(": {} wrote {:#x} to {:#010x}", by(), stored_value(store), store.address);
    case StopPoint::Kind::kRead:
      if (!touches(point, core, retirement.load_address, retirement.load_size)) break;
      return fmt::format(": {} read {:#010x}", by(), retirement.load_address);
  }
  return std::nullopt;
}

}  // namespace weft::harness

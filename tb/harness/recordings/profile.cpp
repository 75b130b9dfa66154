// --profile: the cycles from one retirement of a thread to its next go to the function of the later
// one, or count as waiting in the function that paused.
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "tb/harness/recordings/recorder.hpp"
#include "tb/harness/report/inspect.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/output_file.hpp"

namespace weft::harness {
namespace {

struct Cost {
  uint64_t running = 0;
  uint64_t waiting = 0;
  uint64_t instructions = 0;
};

class CoreProfile final : public model::Observer {
 public:
  CoreProfile(const Simulation& simulation, unsigned core) : simulation_(simulation), core_(core) {}

  bool retired(uint64_t cycle, const model::Retirement& retirement) override {
    Thread& thread = threads_[retirement.thread];
    Cost& cost = thread.costs[simulation_.image(core_).function_at(retirement.pc)];
    if (thread.paused_in != nullptr) {
      thread.paused_in->waiting += cycle - thread.latest_cycle;
    } else {
      cost.running += thread.is_live ? cycle - thread.latest_cycle : 1;
    }
    cost.instructions += retirement.kind == model::RetireKind::Done;
    thread.latest_cycle = cycle;
    thread.is_live = !leaves_thread_idle(simulation_, core_, retirement);
    const bool paused = thread.is_live && retirement.kind == model::RetireKind::Paused;
    thread.paused_in = paused ? &cost : nullptr;
    return true;
  }

  std::string finish() {
    const uint64_t end = simulation_.engine().counts(core_).cycles;
    std::string text;
    for (unsigned number = 0; number < threads_.size(); ++number) {
      Thread& thread = threads_[number];
      if (thread.paused_in != nullptr) {
        thread.paused_in->waiting += std::max(end, thread.latest_cycle) - thread.latest_cycle;
      }
      if (!thread.costs.empty()) text += table(number);
    }
    return text;
  }

 private:
  struct Thread {
    std::map<const toolchain::Symbol*, Cost> costs;
    Cost* paused_in = nullptr;
    uint64_t latest_cycle = 0;
    bool is_live = false;
  };

  std::string table(unsigned number) const {
    const auto& costs = threads_[number].costs;
    std::vector<std::pair<const toolchain::Symbol*, Cost>> rows(costs.begin(), costs.end());
    const auto cycles_of = [](const auto& row) { return row.second.running + row.second.waiting; };
    std::ranges::stable_sort(rows, std::greater{}, cycles_of);
    uint64_t total = 0;
    for (const auto& row : rows) total += cycles_of(row);

    std::string text = fmt::format("\n{}: {} cycles\n{:>12} {:>6} {:>12} {:>12}  function\n",
                                   thread_name(simulation_, core_, number), total, "cycles",
                                   "share", "waiting", "instructions");
    for (const auto& row : rows) {
      const auto& [function, cost] = row;
      text += fmt::format("{:12} {:5.1f}% {:12} {:12}  {}\n", cycles_of(row),
                          100.0 * cycles_of(row) / total, cost.waiting, cost.instructions,
                          function != nullptr ? toolchain::demangle(function->name) : "(unknown)");
    }
    return text;
  }

  const Simulation& simulation_;
  unsigned core_;
  std::array<Thread, model::kMaxThreads> threads_;
};

class Profile final : public Recorder {
 public:
  explicit Profile(Simulation& simulation) {
    if (const auto& path = simulation.options().profile_file; path != "-") file_.emplace(path);
    for (unsigned core = 0; core < simulation.cores().size(); ++core) {
      simulation.observe(core, cores_.emplace_back(simulation, core));
    }
  }

  void finish() override {
    std::string text = "# weft profile, version 1\n";
    for (CoreProfile& core : cores_) text += core.finish();
    if (!file_) return support::write_to_standard_error(text);
    file_->write(text);
    file_->commit();
  }

 private:
  std::optional<support::OutputFile> file_;
  std::deque<CoreProfile> cores_;
};

}  // namespace

std::unique_ptr<Recorder> record_profile(Simulation& simulation) {
  return std::make_unique<Profile>(simulation);
}

}  // namespace weft::harness

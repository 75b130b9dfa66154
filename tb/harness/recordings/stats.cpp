#include <deque>
#include <nlohmann/json.hpp>

#include "tb/harness/recordings/recorder.hpp"
#include "tools/support/output_file.hpp"

namespace weft::harness {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kStatsVersion = 1;
constexpr std::array kEngineNames{"check", "rtl", "model"};

// The stretch that a program marks: from the last begin before the first end, to that end.
class MarkedWindow final : public model::Observer {
 public:
  MarkedWindow(Simulation& simulation, unsigned core) : engine_(simulation.engine()), core_(core) {
    const auto* begin = simulation.image(core).find_symbol("weft_stats_begin");
    const auto* end = simulation.image(core).find_symbol("weft_stats_end");
    if (begin == nullptr || end == nullptr) return;
    begin_ = begin->value;
    end_ = end->value;
    simulation.observe(core, *this);
  }

  bool retired(uint64_t cycle, const model::Retirement& retirement) override {
    if (counts_ || (retirement.pc != begin_ && retirement.pc != end_)) return true;
    CoreCounts now = engine_.counts(core_);
    now.cycles = cycle;
    if (retirement.pc == begin_) at_begin_ = now;
    if (retirement.pc == end_ && at_begin_) counts_ = now - *at_begin_;
    return true;
  }

  const std::optional<CoreCounts>& counts() const { return counts_; }

 private:
  Engine& engine_;
  unsigned core_;
  uint32_t begin_ = 0;
  uint32_t end_ = 0;
  std::optional<CoreCounts> at_begin_;
  std::optional<CoreCounts> counts_;
};

class Stats final : public Recorder {
 public:
  explicit Stats(Simulation& simulation)
      : simulation_(simulation), file_(simulation.options().stats_file) {
    for (unsigned core = 0; core < simulation.cores().size(); ++core) {
      windows_.emplace_back(simulation, core);
    }
  }

  void finish() override {
    const CoreCounts total = simulation_.total_counts();
    Json stats;
    stats["version"] = kStatsVersion;
    stats["system"] = simulation_.system().name;
    stats["engine"] = kEngineNames.at(static_cast<size_t>(simulation_.options().engine));
    stats["status"] = simulation_.ending()->status();
    stats["discarded_packets"] = simulation_.discarded_packets();
    stats["cycles"] = simulation_.engine().cycle();
    stats["instructions"] = total.all_instructions();
    stats["tokens"] = total.tokens;
    stats["checked_instructions"] = total.checked_instructions;
    stats["checked_tokens"] = total.checked_tokens;
    stats["evaluated_cycles"] = simulation_.engine().evaluated_cycles();
    for (unsigned core = 0; core < windows_.size(); ++core) stats["cores"].push_back(of_core(core));
    stats["links"] = Json::array();
    for (const system::Link& link : simulation_.system().links) {
      for (const unsigned end : {0, 1}) stats["links"].push_back(of_link(link, end));
    }
    file_.write(stats.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
    file_.commit();
  }

 private:
  Json of_core(unsigned core) const {
    Json entry;
    entry["node"] = simulation_.cores()[core].node;
    entry["tile"] = simulation_.cores()[core].core_id;
    add_counts(entry, core, simulation_.engine().counts(core));
    if (const auto& window = windows_[core].counts()) add_counts(entry["window"], core, *window);
    return entry;
  }

  void add_counts(Json& entry, unsigned core, const CoreCounts& counts) const {
    entry["cycles"] = counts.cycles;
    entry["instructions"] = counts.all_instructions();
    entry["tokens"] = counts.tokens;
    if (simulation_.options().engine != EngineKind::kModel) {
      for (unsigned slot = 0; slot < kSlotKinds; ++slot) {
        entry["slots"][kSlotNames[slot]] = counts.slots[slot];
      }
    }
    for (unsigned number = 0; number < simulation_.node_of(core).hardware.threads; ++number) {
      entry["threads"][number]["instructions"] = counts.instructions[number];
    }
  }

  Json of_link(const system::Link& link, unsigned sender) const {
    const system::Port from = link.ends[sender];
    const system::Port to = link.ends[1 - sender];
    Json entry;
    entry["from"] = {{"node", from.node}, {"link", from.link}};
    entry["to"] = {{"node", to.node}, {"link", to.link}};
    entry["code"] = link.code ? link::name_of(*link.code) : "parallel";
    entry["tokens"] = simulation_.engine().counts(from).tokens;
    entry["transitions"] = simulation_.engine().counts(from).transitions;
    entry["errors"] = simulation_.engine().counts(to).errors;
    return entry;
  }

  Simulation& simulation_;
  support::OutputFile file_;
  std::deque<MarkedWindow> windows_;
};

}  // namespace

std::unique_ptr<Recorder> record_stats(Simulation& simulation) {
  return std::make_unique<Stats>(simulation);
}

}  // namespace weft::harness

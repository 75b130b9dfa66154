// --wave: an FST or VCD file, and a view for GTKWave beside it.
#include <algorithm>
#include <numeric>

#include "tb/harness/recordings/recorder.hpp"
#include "tb/harness/waves/gtkwave_view.hpp"
#include "tb/harness/waves/node_waves.hpp"
#include "tb/harness/waves/pin_waves.hpp"
#include "tb/harness/waves/thread_waves.hpp"
#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

namespace fs = std::filesystem;

wave::Format format_of(const fs::path& file) {
  for (const wave::Format format : {wave::Format::kFst, wave::Format::kVcd}) {
    if (wave::has_extension_of(file, format)) return format;
  }
  support::fail("--wave {}: the name must end in .fst or .vcd", file.string());
}

Picoseconds time_step(const system::System& system) {
  Picoseconds step = 0;
  for (const system::Node& node : system.nodes) {
    step = std::gcd(std::gcd(step, node.phase), std::gcd(node.period, node.period / 2));
  }
  return step;
}

std::vector<unsigned> chosen_nodes(const Simulation& simulation) {
  const std::vector<unsigned>& named = simulation.options().wave.nodes;
  const size_t count = simulation.system().nodes.size();
  for (const unsigned node : named) {
    if (node >= count) support::fail("--wave-nodes: the system has no node {}", node);
  }
  std::vector<unsigned> nodes;
  for (unsigned node = 0; node < count; ++node) {
    if (named.empty() || std::ranges::count(named, node) != 0) nodes.push_back(node);
  }
  return nodes;
}

class Waves final : public Recorder {
 public:
  explicit Waves(Simulation& simulation)
      : simulation_(simulation),
        options_(simulation.options().wave),
        nodes_(chosen_nodes(simulation)),
        lanes_(options_.file, format_of(options_.file), simulation.system().nodes.size(),
               time_step(simulation.system()), time_of(first_node(), options_.from),
               time_of(first_node(), options_.to)) {
    if (options_.to <= options_.from) support::fail("--wave-to must come after --wave-from");
    const fs::path view = fs::path(options_.file).replace_extension(".gtkw");
    if (!is_users_view(view)) view_.emplace(view);
    for (const unsigned node : nodes_) watch(node);
    if (lanes_.declare_signals() == 0) {
      support::fail("--wave-signals: this system and engine have no signals in those groups");
    }
  }

  void flush() override { lanes_.write_before(simulation_.now()); }

  void finish() override {
    lanes_.finish(simulation_.now());
    if (!view_ || is_users_view(view_->name())) return;
    const auto busy = threads_.empty() ? std::nullopt : threads_.front().first_cycle_of_program();
    const uint64_t start = busy > options_.from && busy < options_.to ? *busy : options_.from;
    view_->write(gtkwave_view(options_.file, lanes_, nodes_, time_of(first_node(), start),
                              first_node().period));
    view_->commit();
  }

 private:
  void watch(unsigned node) {
    WaveLanes::Lane& lane = lanes_.lane(node);
    simulation_.engine().attach(node, probes_.emplace_back(simulation_, node, lane));
    for (unsigned core = simulation_.first_core_of(node);
         core < simulation_.first_core_of(node + 1); ++core) {
      if (options_.shows("threads")) {
        simulation_.observe(core, threads_.emplace_back(simulation_, core, lane));
      }
      if (options_.shows("pins") && simulation_.options().engine == EngineKind::kModel) {
        simulation_.golden(core)->attach(
            &pins_.emplace_back(simulation_.node_of(core), core, lane));
      }
      if (options_.shows("devices") && simulation_.board(core) != nullptr)
        watch_devices(core, lane);
    }
  }

  void watch_devices(unsigned core, WaveLanes::Lane& lane) {
    std::vector<std::pair<WaveSignal*, std::span<const uint8_t>>> watched;
    for (const devices::TracedSignal& signal : simulation_.board(core)->traced_signals()) {
      const std::string path = fmt::format("core{}.devices.{}", core, signal.name);
      const size_t dot = path.rfind('.');
      watched.emplace_back(
          &lane.add(path.substr(0, dot), path.substr(dot + 1), signal.width),
          std::span(static_cast<const uint8_t*>(signal.data), (signal.width + 7) / 8));
    }
    if (watched.empty()) return;
    simulation_.board(core)->after_step = [&lane, &node = simulation_.node_of(core),
                                           watched](uint64_t cycle) {
      if (!lane.move_to(time_of(node, cycle))) return;
      for (const auto& [signal, bytes] : watched) lane.set_wide(*signal, bytes);
    };
  }

  const system::Node& first_node() const { return simulation_.system().nodes.front(); }

  Simulation& simulation_;
  const WaveOptions& options_;
  std::vector<unsigned> nodes_;
  WaveLanes lanes_;
  std::optional<support::OutputFile> view_;
  std::deque<NodeWaves> probes_;
  std::deque<ThreadWaves> threads_;
  std::deque<PinWaves> pins_;
};

}  // namespace

std::unique_ptr<Recorder> record_waves(Simulation& simulation) {
  return std::make_unique<Waves>(simulation);
}

}  // namespace weft::harness

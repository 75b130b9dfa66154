// Time advances in windows no longer than the quickest cable, so within one no node can affect
// another. They run side by side, and what they sent is handed over between windows, in node order.
// The result is therefore the same on any number of threads.
#include <algorithm>
#include <random>
#include <utility>

#include "tb/harness/engine.hpp"
#include "tb/harness/rtl/node_builder.hpp"
#include "tb/harness/rtl/rtl_node.hpp"
#include "tb/harness/rtl/worker_pool.hpp"
#include "tools/support/error.hpp"
#include "tools/support/interrupt.hpp"

namespace weft::harness {
namespace {

// With fewer busy nodes than this for each thread, meeting after every window costs more than the
// threads gain.
constexpr unsigned kNodesWorthAThread = 8;

// A link that has no credit asks for it for ever, so its node never idles. Recovering lost credit
// takes under this many of a link's timeouts.
constexpr unsigned kTimeoutsOfPatience = 44;

class RtlEngine final : public Engine {
 public:
  RtlEngine(const system::System& system, const Options& options);

  void load(unsigned core, const toolchain::Image& image) override {
    node_of(core).rtl().load(cores_[core].core, image);
  }
  void watch_ports(unsigned core) override { node_of(core).watch_ports(); }
  void attach(unsigned core, devices::Board& board) override {
    node_of(core).attach(cores_[core].core, board);
  }
  void attach(unsigned core, model::Observer& observer) override {
    node_of(core).attach(cores_[core].core, observer);
  }
  void attach(unsigned node, Probe& probe) override { nodes_[node]->attach(probe); }
  void attach(model::PacketObserver& observer) override { packet_observer_ = &observer; }

  Stop run(uint64_t until_cycle) override;
  void finish() override;
  uint64_t cycle() const override {
    return nodes_[0]->asleep() ? cycle_at(system_.nodes[0], now_) : nodes_[0]->cycle();
  }

  void host_send(protocol::Token token) override {
    nodes_[0]->wake(now_);
    nodes_[0]->cabling().host_send(token);
    next_times_[0] = nodes_[0]->next_time();
  }
  std::optional<protocol::Token> host_receive() override {
    return nodes_[0]->cabling().host_receive();
  }

  fabric::Node* golden(unsigned node) override {
    start();
    return nodes_[node]->golden();
  }
  fabric::Node* port_watcher(unsigned node) override { return nodes_[node]->follower(); }
  model::Thread thread(unsigned core, unsigned number) override {
    start();
    return node_of(core).thread(cores_[core].core, number);
  }
  bool read(unsigned core, uint32_t address, std::span<uint8_t> bytes) override;
  bool write(unsigned core, uint32_t address, std::span<const uint8_t> bytes) override;

  CoreCounts counts(unsigned core) override { return node_of(core).counts(cores_[core].core); }
  LinkCounts counts(system::Port port) override {
    return nodes_[port.node]->cabling().counts(port.link);
  }
  uint64_t evaluated_cycles() const override;

 private:
  RtlNode& node_of(unsigned core) { return *nodes_[cores_[core].node]; }
  void start();
  std::optional<Stop> run_window(Picoseconds end);
  void run_share(unsigned worker, unsigned workers);
  bool has_stalled();

  const system::System& system_;
  std::vector<system::CoreLocation> cores_;
  std::vector<std::unique_ptr<RtlNode>> nodes_;
  std::vector<Picoseconds> next_times_;
  Picoseconds lookahead_;
  Picoseconds patience_ = 0;
  Picoseconds now_ = 0;  // No edge from here on has been simulated.
  bool started_ = false;
  model::PacketObserver* packet_observer_ = nullptr;

  std::vector<unsigned> busy_;  // the nodes that have an edge in this window
  Picoseconds window_end_ = 0;
  unsigned nodes_to_share_;
  std::optional<WorkerPool> pool_;

  uint64_t progress_ = 0;
  Picoseconds progress_time_ = 0;
};

RtlEngine::RtlEngine(const system::System& system, const Options& options)
    : system_(system),
      cores_(system.cores()),
      next_times_(system.nodes.size()),
      lookahead_(lookahead(system)),
      nodes_to_share_(options.jobs == 0 ? 2 * kNodesWorthAThread : 2) {
  std::vector<PlantedFault> planted;
  planted.reserve(options.plants.size());
  for (const std::string& text : options.plants) {
    planted.push_back(PlantedFault::parse(text, system.nodes.size()));
  }

  std::mt19937_64 seeds(options.seed.value_or(0));
  std::filesystem::path library;
  unsigned first_core = 0;
  for (unsigned index = 0; index < system.nodes.size(); ++index) {
    const system::Node& node = system.nodes[index];
    if (index == 0 || node.hardware != system.nodes[index - 1].hardware) {
      library = node_library(node.hardware, options.wave.shows("rtl"));
    }
    nodes_.push_back(
        std::make_unique<RtlNode>(system, index, first_core, library, options, seeds()));
    first_core += node.hardware.cores();
    patience_ = std::max(patience_, node.period * node.hardware.rx_timeout * kTimeoutsOfPatience);
  }
  for (const system::Link& link : system.links) patience_ += link.delay;
  for (const PlantedFault& fault : planted) nodes_[fault.node]->plant(fault);

  const size_t workers = options.jobs != 0 ? std::min<size_t>(options.jobs, nodes_.size())
                                           : std::min<size_t>(std::thread::hardware_concurrency(),
                                                              nodes_.size() / kNodesWorthAThread);
  if (workers > 1)
    pool_.emplace(workers, [this](unsigned worker) { run_share(worker, pool_->size()); });
}

void RtlEngine::start() {
  if (std::exchange(started_, true)) return;
  for (unsigned index = 0; index < nodes_.size(); ++index) {
    nodes_[index]->start();
    next_times_[index] = nodes_[index]->next_time();
  }
}

Engine::Stop RtlEngine::run(uint64_t until_cycle) {
  start();
  const Picoseconds until = time_of(system_.nodes[0], until_cycle);
  for (;;) {
    const Picoseconds begin = std::ranges::min(next_times_);
    if (begin == kNever) return Stop::kAtRest;
    if (begin >= until) break;
    if (const auto stop = run_window(begin + std::min(lookahead_, until - begin))) return *stop;
    if (support::interrupted()) return Stop::kObserver;
  }
  now_ = std::max(now_, until);
  for (const auto& node : nodes_) {
    if (node->is_watched()) node->catch_up(now_);
  }
  return has_stalled() ? Stop::kAtRest : Stop::kTime;
}

std::optional<Engine::Stop> RtlEngine::run_window(Picoseconds end) {
  window_end_ = end;
  busy_.clear();
  for (unsigned index = 0; index < nodes_.size(); ++index) {
    if (next_times_[index] < end) busy_.push_back(index);
  }
  if (pool_ && busy_.size() >= nodes_to_share_) {
    pool_->run();
  } else {
    run_share(0, 1);
  }

  std::optional<Stop> stop;
  for (const unsigned index : busy_) {
    RtlNode& node = *nodes_[index];
    now_ = std::max(now_, time_of(system_.nodes[index], node.cycle() - 1) + 1);
    stop = std::max(stop, node.take_stop());
    node.traffic().hand_over(packet_observer_);
    next_times_[index] = node.next_time();
    for (const Arrival& arrival : node.cabling().sent()) {
      RtlNode& receiver = *nodes_[arrival.port.node];
      receiver.cabling().expect(arrival);
      next_times_[arrival.port.node] = receiver.next_time();
    }
    node.cabling().sent().clear();
  }
  return stop;
}

void RtlEngine::run_share(unsigned worker, unsigned workers) {
  const size_t last = busy_.size() * (worker + 1) / workers;
  for (size_t turn = busy_.size() * worker / workers; turn < last; ++turn) {
    nodes_[busy_[turn]]->run(window_end_);
  }
}

bool RtlEngine::has_stalled() {
  uint64_t progress = 0;
  bool can_act = false;
  for (unsigned core = 0; core < cores_.size(); ++core) progress += counts(core).all_instructions();
  for (unsigned index = 0; index < nodes_.size(); ++index) {
    can_act |= nodes_[index]->can_act_alone();
    progress += nodes_[index]->cabling().tokens_entered();
    for (unsigned link = 0; link < system_.nodes[index].hardware.system_links(); ++link) {
      progress += counts({index, link}).tokens;
    }
  }
  if (can_act || progress != progress_) progress_time_ = now_;
  progress_ = progress;
  return now_ - progress_time_ > patience_;
}

void RtlEngine::finish() {
  for (const auto& node : nodes_) {
    node->catch_up(now_);
    node->check_at_end(std::ranges::min(next_times_) == kNever);
  }
  if (std::ranges::any_of(nodes_, [](const auto& node) { return node->has_plant_left(); })) {
    support::fail("--plant: from that cycle to the end of the run, there was nothing to spoil");
  }
}

// The model's RAM is as the last retired instruction left it; the RTL's is a few stores ahead.
bool RtlEngine::read(unsigned core, uint32_t address, std::span<uint8_t> bytes) {
  const system::CoreLocation& at = cores_[core];
  if (fabric::Node* model = golden(at.node)) return model->core(at.core).read(address, bytes);
  return node_of(core).rtl().read(at.core, address, bytes);
}

bool RtlEngine::write(unsigned core, uint32_t address, std::span<const uint8_t> bytes) {
  RtlNode& node = node_of(core);
  if (fabric::Node* model = node.follower()) model->core(cores_[core].core).write(address, bytes);
  return node.rtl().write(cores_[core].core, address, bytes);
}

uint64_t RtlEngine::evaluated_cycles() const {
  uint64_t cycles = 0;
  for (const auto& node : nodes_) cycles += node->evaluated_cycles();
  return cycles;
}

}  // namespace

std::unique_ptr<Engine> make_rtl_engine(const system::System& system, const Options& options) {
  return std::make_unique<RtlEngine>(system, options);
}

}  // namespace weft::harness

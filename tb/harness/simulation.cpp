#include "tb/harness/simulation.hpp"

#include <algorithm>
#include <random>

#include "tools/host/booter.hpp"
#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

// Keeps an unused power of ten out of time stamps, and so out of waveforms.
constexpr Picoseconds kPhaseStep = 100;

system::System system_for(const Options& options) {
  system::System system = system::load(options.system);
  if (options.engine == EngineKind::kModel && !(system.faults.empty() && options.plants.empty())) {
    support::fail("weft run: faults act on the RTL; use --engine check or --engine rtl");
  }
  if (options.seed) {
    std::mt19937_64 random(*options.seed);
    for (system::Node& node : system.nodes) {
      const Picoseconds shift = random() % node.period / kPhaseStep * kPhaseStep;
      if (&node != &system.nodes.front()) node.phase = (node.phase + shift) % node.period;
    }
  }
  return system;
}

// In cycles of node 0: how long the host may hear nothing while a packet is on its way.
uint64_t longest_journey(const system::System& system) {
  constexpr unsigned kHeaderAndOneToken = 4;
  constexpr unsigned kCyclesInANode = 32;
  constexpr uint32_t kGapMask = (1 << WEFT_XLINK_SYMBOL_GAP) - 1;
  Picoseconds slowest_hop = 0;
  for (const system::Link& link : system.links) {
    for (const system::Port end : link.ends) {
      const system::Node& node = system.nodes[end.node];
      const uint32_t xlink = node.straps.links[end.link].xlink;
      const unsigned symbols = link.code ? link::symbols_per_token(*link.code) : 1;
      const unsigned token_cycles = symbols * ((xlink >> WEFT_XLINK_SYMBOL_GAP & kGapMask) + 1) +
                                    (xlink >> WEFT_XLINK_TOKEN_GAP & kGapMask);
      slowest_hop =
          std::max(slowest_hop,
                   link.delay + (kHeaderAndOneToken * token_cycles + kCyclesInANode) * node.period);
    }
  }
  const size_t hops = std::min<size_t>(system.nodes.size(), 64);
  return 2 * kCyclesInANode + hops * slowest_hop / system.nodes.front().period;
}

}  // namespace

int Ending::status() const {
  switch (kind) {
    case Kind::kExit:
    case Kind::kBlockedExit:
      return farewell.status;
    case Kind::kTrap:
      return host::kStatusTrap;
    case Kind::kDeadlock:
      return host::kStatusDeadlock;
    case Kind::kMismatch:
    case Kind::kDeviceError:
      return host::kStatusFailedCheck;
    case Kind::kCycleLimit:
      return host::kStatusCycleLimit;
    case Kind::kInterrupted:
      break;
  }
  return host::kStatusInterrupted;
}

class Simulation::Observers final : public model::Observer {
 public:
  bool retired(uint64_t cycle, const model::Retirement& retirement) override {
    bool go_on = true;
    for (model::Observer* observer : list) go_on &= observer->retired(cycle, retirement);
    return go_on;
  }

  std::vector<model::Observer*> list;
};

Simulation::Simulation(const Options& options, host::Console& console)
    : options_(options),
      system_(system_for(options)),
      cores_(system_.cores()),
      programs_(system_, options.program),
      observers_(cores_.size()),
      host_(console, cores_.size(), programs_.cores_with_runtime()) {
  for (const auto& at : cores_) boards_.push_back(devices::make_board(system_, at.node, at.core));
  load_programs();
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (boards_[core]) engine_->attach(core, *boards_[core]);
  }
}

Simulation::~Simulation() = default;

// A program that does not fit is refused before a node is built for it.
void Simulation::load_programs() {
  std::vector<std::vector<uint8_t>> boot_images;
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (!node_of(core).loaded) {
      boot_images.emplace_back();
    } else if (options_.boot_from_links) {
      boot_images.push_back(programs_.for_boot(core));
    } else {
      programs_.for_ram(core);
    }
  }
  if (options_.boot_from_links) {
    booter_ = std::make_unique<host::Booter>(system_, std::move(boot_images));
    host_.on_other_packet = [this](std::span<const protocol::Token> packet) {
      booter_->take(packet);
    };
    system_ = host::as_after_reset(system_);
  }

  engine_ = options_.engine == EngineKind::kModel ? make_model_engine(system_)
                                                  : make_rtl_engine(system_, options_);
  for (unsigned core = 0; core < cores_.size() && !booter_; ++core) {
    if (node_of(core).loaded) engine_->load(core, programs_.for_ram(core));
  }
}

void Simulation::observe(unsigned core, model::Observer& observer) {
  if (!observers_[core]) {
    observers_[core] = std::make_unique<Observers>();
    engine_->attach(core, *observers_[core]);
  }
  observers_[core]->list.push_back(&observer);
}

void Simulation::advance(uint64_t until_cycle) {
  conclude_after([&] { run_until(std::min(until_cycle, options_.max_cycles)); });
}

void Simulation::interrupt() {
  conclude_after([&] { ending_ = {Ending::Kind::kInterrupted}; });
}

// A failed check outweighs however the program itself ended.
void Simulation::conclude_after(const std::function<void()>& work) {
  if (ending_) return;
  try {
    work();
    if (ending_) engine_->finish();
  } catch (const CheckFailure& failure) {
    ending_ = {.kind = Ending::Kind::kMismatch, .failure = failure};
  } catch (const devices::ProtocolError& error) {
    ending_ = {.kind = Ending::Kind::kDeviceError, .device_error = error.what()};
  }
  if (!ending_) return;
  host_.flush();
  for (const auto& board : boards_) {
    try {
      if (board) board->finish();
    } catch (const devices::ProtocolError& error) {
      if (ending_->kind != Ending::Kind::kExit) continue;
      ending_ = {.kind = Ending::Kind::kDeviceError, .device_error = error.what()};
    }
  }
}

void Simulation::run_until(uint64_t cycle) {
  host_.serve_input(false);
  exchange_with_host();
  while (!ending_) {
    const Engine::Stop stop = engine_->run(cycle);
    const bool host_took_part = exchange_with_host();
    if (const auto trap = stop == Engine::Stop::kHalted ? unreported_trap() : std::nullopt) {
      ending_ = {Ending::Kind::kTrap, *trap};
    }
    if (stop == Engine::Stop::kAtRest && !host_took_part && !come_to_rest()) return;
    if (const auto& farewell = host_.farewell(); farewell && !ending_) {
      ending_ = {farewell->trap ? Ending::Kind::kTrap : Ending::Kind::kExit, *farewell};
      collect_last_text();
    }
    if (stop == Engine::Stop::kTime || stop == Engine::Stop::kObserver) break;
  }
  if (!ending_ && engine_->cycle() >= options_.max_cycles) ending_ = {Ending::Kind::kCycleLimit};
}

bool Simulation::exchange_with_host() {
  bool any = false;
  for (; const auto token = engine_->host_receive(); any = true) host_.take(*token);
  for (; const auto token = booter_ ? booter_->next() : std::nullopt; any = true) {
    engine_->host_send(*token);
  }
  for (; const auto token = host_.next(); any = true) engine_->host_send(*token);
  return any;
}

// Nothing more will happen unless the host acts. Returns false if a signal cut its wait short.
bool Simulation::come_to_rest() {
  if (host_.wants_input()) {
    host_.serve_input(true);
  } else {
    host_.flush();
  }
  if (exchange_with_host() || host_.farewell()) return true;
  if (!host_.wants_input()) ending_ = ending_at_rest();
  return false;
}

// A stream that a program left open can hold the link that its last message needs.
Ending Simulation::ending_at_rest() const {
  if (const auto trap = unreported_trap()) return {Ending::Kind::kTrap, *trap};
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (!node_of(core).loaded) continue;
    const toolchain::Symbol* symbol = image(core).find_symbol("__weft_exit_status");
    const auto status = symbol != nullptr ? read_word(core, symbol->value) : std::nullopt;
    if (!status || *status > UINT8_MAX || engine_->counts(core).all_instructions() == 0) continue;
    return {Ending::Kind::kBlockedExit, {core, static_cast<int>(*status), {}}};
  }
  return {Ending::Kind::kDeadlock};
}

// Of a thread that has halted, or that waits in the runtime's handler.
std::optional<host::Farewell> Simulation::unreported_trap() const {
  for (unsigned core = 0; core < cores_.size(); ++core) {
    for (unsigned number = 0; number < node_of(core).hardware.threads; ++number) {
      const model::Thread thread = engine_->thread(core, number);
      const toolchain::Symbol* function = image(core).function_at(thread.pc);
      const bool is_reporting = thread.state == model::ThreadState::Paused && function != nullptr &&
                                function->name == "__weft_trap";
      if (thread.state != model::ThreadState::Halted && !is_reporting) continue;
      const host::Trap trap{
          number, thread.et, thread.ed, thread.spc, thread.r[WEFT_REG_SP], thread.r[WEFT_REG_LR]};
      return host::Farewell{.core = core, .status = 0, .trap = trap};
    }
  }
  return std::nullopt;
}

// Other cores may have printed just before the end. Those that go on printing are not waited for.
void Simulation::collect_last_text() {
  const uint64_t silence = longest_journey(system_);
  const uint64_t deadline = std::min(engine_->cycle() + (cores_.size() > 1 ? 64 : 1) * silence,
                                     std::max(options_.max_cycles, engine_->cycle()));
  uint64_t until = engine_->cycle() + silence;
  while (engine_->cycle() < std::min(until, deadline)) {
    const Engine::Stop stop = engine_->run(std::min(until, deadline));
    if (exchange_with_host()) {
      until = engine_->cycle() + silence;
    } else if (stop == Engine::Stop::kAtRest) {
      return;
    }
  }
}

unsigned Simulation::first_core_of(unsigned node) const {
  return std::ranges::lower_bound(cores_, node, {}, &system::CoreLocation::node) - cores_.begin();
}

CoreCounts Simulation::total_counts() const {
  CoreCounts total;
  for (unsigned core = 0; core < cores_.size(); ++core) total = total + engine_->counts(core);
  return total;
}

model::Core* Simulation::golden(unsigned core) const {
  fabric::Node* node = engine_->golden(cores_[core].node);
  return node != nullptr ? &node->core(cores_[core].core) : nullptr;
}

std::optional<uint32_t> Simulation::read_word(unsigned core, uint32_t address) const {
  uint32_t word = 0;
  if (!engine_->read(core, address, {reinterpret_cast<uint8_t*>(&word), sizeof word})) return {};
  return word;
}

}  // namespace weft::harness

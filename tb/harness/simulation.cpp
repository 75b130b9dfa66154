#include "tb/harness/simulation.hpp"

#include <algorithm>
#include <random>

#include "tb/harness/debug_adapter.hpp"
#include "tb/harness/report/port_misses.hpp"
#include "tb/harness/stack_watch.hpp"
#include "tools/host/booter.hpp"
#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

// Keeps an unused power of ten out of time stamps, and so out of waveforms.
constexpr Picoseconds kPhaseStep = 100;

constexpr uint64_t kLookAtMainsEvery = 256;  // cycles, once one has returned

std::unique_ptr<xe::Executable> executable_for(const Options& options) {
  if (!xe::is_xe_file(options.program)) return nullptr;
  auto executable = std::make_unique<xe::Executable>(xe::load_executable(options.program));
  xe::complete_stages(*executable);
  if (options.boot_from_links) support::fail("--boot links: an .xe file starts its own links");
  if (options.system == Options{}.system) return executable;
  if (!std::filesystem::exists(options.system)) {
    support::fail("--system {}: an .xe file names its own nodes, so this must be a file of devices",
                  options.system);
  }
  system::attach_from_file(executable->chips.system, options.system);
  return executable;
}

system::System system_for(const Options& options, const xe::Executable* executable) {
  system::System system =
      executable != nullptr ? executable->chips.system : system::load(options.system);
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

}  // namespace

class Simulation::Observers final : public model::Observer {
 public:
  bool retired(uint64_t cycle, const model::Retirement& retirement) override {
    bool go_on = true;
    for (model::Observer* observer : list) go_on &= observer->retired(cycle, retirement);
    return go_on;
  }

  std::vector<model::Observer*> list;
};

Simulation::Simulation(const Options& options, host::Console& console,
                       std::optional<system::System> system)
    : options_(options),
      executable_(executable_for(options)),
      system_(system ? std::move(*system) : system_for(options, executable_.get())),
      cores_(system_.cores()),
      programs_(executable_ ? host::Programs()
                            : host::Programs(system_, options.program, options.arguments, true)),
      observers_(cores_.size()),
      ledger_(system_, {.allow_discards = options.allow_discards,
                        .allow_reordering = options.allow_reordering,
                        .is_runtimes_pause =
                            [this](unsigned core, uint32_t pc) {
                              return host::is_runtimes_pause(image(core), pc);
                            },
                        .expects_damage =
                            [this](unsigned core) {
                              return image(core).find_symbol("weft_checked_open") != nullptr;
                            }}),
      host_(console, cores_.size(), programs_.cores_with_runtime(), options.files,
            system_.host_core_id) {
  for (const auto& at : cores_) boards_.push_back(devices::make_board(system_, at.node, at.core));
  load_programs();
  connect_adapter(console);
  engine_->attach(ledger_);
  watch_stacks();
  host_.wishbone_values = [this](unsigned core) { return programs_.wishbone_values(core); };
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (boards_[core]) engine_->attach(core, *boards_[core]);
  }
}

Simulation::~Simulation() = default;

// A program that does not fit is refused before a node is built for it.
void Simulation::load_programs() {
  std::vector<std::vector<uint8_t>> boot_images;
  for (unsigned core = 0; core < cores_.size() && !executable_; ++core) {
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
      if (!booter_->take(packet)) ledger_.note_refused_by_host();
    };
    system_ = host::as_after_reset(system_);
  }

  engine_ = options_.engine == EngineKind::kModel ? make_model_engine(system_)
                                                  : make_rtl_engine(system_, options_);
  for (unsigned core = 0; core < cores_.size() && !booter_ && !executable_; ++core) {
    if (node_of(core).loaded) engine_->load(core, programs_.for_ram(core));
  }
  for (unsigned core = 0; core < cores_.size() && !executable_; ++core) {
    if (node_of(core).loaded && can_miss_at_ports(image(core))) engine_->watch_ports(core);
  }
}

// The model has a way to watch sp that leaves it its speed. The RTL reports every instruction
// anyway.
void Simulation::watch_stacks() {
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (!node_of(core).loaded || !host::has_start_block(image(core))) continue;
    StackWatch& watch =
        *stack_watches_.emplace_back(std::make_unique<StackWatch>(*this, core, has_overflow_));
    if (options_.engine == EngineKind::kModel) {
      golden(core)->watch_stacks(&watch);
    } else {
      observe(core, watch);
    }
  }
}

// Besides an .xe file, that is for ELF files that have their own _DoSyscall in place of the
// runtime.
void Simulation::connect_adapter(host::Console& console) {
  std::vector<xe::Stage> stages(1);
  if (executable_) stages = std::move(executable_->stages);
  for (unsigned core = 0; core < cores_.size() && !executable_; ++core) {
    const toolchain::Image& program = programs_.image(core);
    if (booter_ || host::has_start_block(program) || !program.find_symbol("_DoSyscall")) return;
    stages[0][core] = {program};
  }
  std::vector<std::string> argv{std::filesystem::path(options_.program).filename()};
  argv.insert(argv.end(), options_.arguments.begin(), options_.arguments.end());
  adapter_ =
      std::make_unique<DebugAdapter>(std::move(stages), system_, *engine_,
                                     xe::SystemCalls(console, options_.files, std::move(argv)));
}

const toolchain::Image& Simulation::image(unsigned core) const {
  return adapter_ ? adapter_->image(core) : programs_.image(core);
}

void Simulation::observe(unsigned core, model::Observer& observer) {
  if (!observers_[core]) {
    observers_[core] = std::make_unique<Observers>();
    adapter_ ? adapter_->attach(core, *observers_[core]) : engine_->attach(core, *observers_[core]);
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
  add_losses();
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
    const uint64_t until =
        other_mains_ ? std::min(cycle, engine_->cycle() + kLookAtMainsEvery) : cycle;
    const Engine::Stop stop = engine_->run(until);
    const bool host_took_part = exchange_with_host();
    const std::optional<host::Farewell> last_call = adapter_ ? adapter_->serve() : std::nullopt;
    if (has_overflow_) {
      end_after_overflow();
    } else if (last_call) {
      ending_ = {last_call->trap ? Ending::Kind::kTrap : Ending::Kind::kExit, *last_call};
    } else if (const auto trap = stop == Engine::Stop::kHalted ? unreported_trap() : std::nullopt) {
      ending_ = {Ending::Kind::kTrap, *trap};
    } else if (ledger_.loss()) {
      ending_ = {Ending::Kind::kLostPacket};
      collect_last_text(false);
    } else if (host_.farewell() && !awaits_other_mains()) {
      end_after_farewell();
    } else if (stop == Engine::Stop::kAtRest && !host_took_part && !come_to_rest()) {
      return;
    }
    if ((stop == Engine::Stop::kTime && until == cycle) || stop == Engine::Stop::kObserver) break;
  }
  if (!ending_) look_for_stuck_messages();
  if (!ending_ && engine_->cycle() >= options_.max_cycles) ending_ = {Ending::Kind::kCycleLimit};
}

bool Simulation::exchange_with_host() {
  bool any = false;
  for (; const auto token = engine_->host_receive(); any = true) {
    const uint64_t refused = host_.malformed_packets();
    host_.take(*token);
    if (host_.malformed_packets() != refused) ledger_.note_refused_by_host();
  }
  for (; const auto token = booter_ ? booter_->next() : std::nullopt; any = true) {
    engine_->host_send(*token);
  }
  for (; const auto token = host_.next(); any = true) engine_->host_send(*token);
  return any;
}

// Nothing more will happen unless the host acts. Returns false if a signal cut its wait short.
bool Simulation::come_to_rest() {
  const bool awaits_typing = host_.wants_input() && !host_.farewell();
  if (awaits_typing) {
    host_.serve_input(true);
  } else {
    host_.flush();
  }
  if (exchange_with_host()) return true;
  if (!awaits_typing) end_at_rest();
  return false;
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

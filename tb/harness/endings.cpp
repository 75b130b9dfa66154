// When a run is over, and whether all that the program sent to the host has arrived.
#include <algorithm>

#include "tb/harness/report/runtime_view.hpp"
#include "tb/harness/simulation.hpp"
#include "tb/harness/stack_watch.hpp"
#include "tools/support/interrupt.hpp"

namespace weft::harness {
namespace {

// In cycles. It is longer than the runtime waits before it pauses a stream that is in its way.
constexpr uint64_t kPatienceWithMessages = 400'000;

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

// The text that one core had printed, or begun to print, when the run came to its end. What it
// prints after that is not waited for.
class OwedText {
 public:
  OwedText(unsigned core, const RuntimeView& runtime)
      : core_(core),
        runtime_(runtime),
        texts_(runtime.texts_sent()),
        in_call_(runtime.printing_thread().has_value()) {}

  unsigned core() const { return core_; }

  bool has_arrived(const host::Host& host) {
    if (in_call_ && !runtime_.printing_thread()) *this = OwedText(core_, runtime_);
    const auto surplus = static_cast<int8_t>(host.texts_taken(core_) - texts_);
    return in_call_ ? surplus > 0 && !host.is_in_mid_call(core_) : surplus >= 0;
  }

 private:
  unsigned core_;
  RuntimeView runtime_;
  uint8_t texts_;
  bool in_call_;
};

}  // namespace

int Ending::status() const {
  const bool lost_any = lost_packet || !lost_text.empty();
  switch (kind) {
    case Kind::kExit:
      if (farewell.status != 0) return farewell.status;
      if (lost_any) return host::kStatusLoss;
      return unfinished && unfinished->could_finish ? host::kStatusCycleLimit : 0;
    case Kind::kBlockedExit:
      return farewell.status == 0 ? host::kStatusLoss : farewell.status;
    case Kind::kLostPacket:
      return host::kStatusLoss;
    case Kind::kTrap:
    case Kind::kStackOverflow:
      return host::kStatusTrap;
    case Kind::kDeadlock:
      return lost_any ? host::kStatusLoss : host::kStatusDeadlock;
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

RuntimeView Simulation::runtime(unsigned core) const { return {*engine_, core, image(core)}; }

bool Simulation::awaits_other_mains() {
  if (!host_.only_mains_returned()) return false;
  if (!other_mains_) other_mains_.emplace(*this);
  return other_mains_->are_awaited(host_.all_texts_taken(), host_.farewell()->is_failure());
}

void Simulation::end_after_farewell() {
  std::vector<unsigned> lost_text = collect_last_text(!host_.farewell()->trap);

  // A failure may have come meanwhile, or be stuck on its way.
  const host::Farewell& farewell = *host_.farewell();
  ending_ = {farewell.trap ? Ending::Kind::kTrap : Ending::Kind::kExit, farewell};
  if (const auto unreported = farewell.is_failure() ? std::nullopt : unreported_ending()) {
    ending_ = unreported;
  }
  ending_->lost_text = std::move(lost_text);
  if (other_mains_) ending_->unfinished = other_mains_->unfinished();
}

void Simulation::end_at_rest() {
  if (host_.farewell()) return end_after_farewell();
  std::vector<unsigned> lost_text = collect_last_text(true);
  ending_ = unreported_ending().value_or(Ending{Ending::Kind::kDeadlock});
  ending_->lost_text = std::move(lost_text);
}

// The system stays as the instruction left it, unless text is still on its way.
void Simulation::end_after_overflow() {
  ending_ = {Ending::Kind::kStackOverflow};
  for (const auto& watch : stack_watches_) {
    if (!ending_->overflow) ending_->overflow = watch->overflow();
  }
  for (unsigned core = 0; core < cores_.size(); ++core) {
    const RuntimeView view = runtime(core);
    if (!view.has_runtime() || view.texts_sent() == host_.texts_taken(core)) continue;
    collect_last_text(false);
    return;
  }
}

// While some thread stays busy the system never comes to rest, so this looks from time to time.
void Simulation::look_for_stuck_messages() {
  if (engine_->cycle() < next_look_ || cores_.size() == 1) return;
  next_look_ = engine_->cycle() + kPatienceWithMessages;

  std::optional<Ending> failure = unreported_ending();
  if (failure && !failure->farewell.is_failure()) failure.reset();  // It may yet get through.
  bool has_gap = false;
  for (unsigned core = 0; core < cores_.size() && !system_.faults.empty(); ++core) {
    has_gap |= host_.misses_text(core);
  }
  if (seemed_stuck_ && has_gap) host_.flush();
  if (seemed_stuck_) ending_ = failure;
  seemed_stuck_ = failure || has_gap;
}

// A trap or an exit that is in a core's RAM. One that fails comes first, and a status of 0 counts
// only if the host has heard of no other.
std::optional<Ending> Simulation::unreported_ending() const {
  if (const auto trap = unreported_trap()) return Ending{Ending::Kind::kTrap, *trap};
  std::optional<Ending> found;
  for (unsigned core = 0; core < cores_.size(); ++core) {
    const std::optional<int> status = runtime(core).exit_status();
    if (!status || (*status == 0 && (found || host_.farewell()))) continue;
    found = {Ending::Kind::kBlockedExit, {core, *status, {}}};
    if (*status != 0) break;
  }
  return found;
}

// Of a thread that has halted, or that is in the runtime's handler.
std::optional<host::Farewell> Simulation::unreported_trap() const {
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (const auto trap = runtime(core).trap_report()) return host::Farewell{core, 0, trap};
    for (unsigned number = 0; number < node_of(core).hardware.threads; ++number) {
      const model::Thread thread = engine_->thread(core, number);
      const toolchain::Symbol* function = image(core).function_at(thread.pc);
      const bool is_reporting =
          thread.state == model::ThreadState::Paused && function != nullptr &&
          (function->name == "__weft_trap" || function->name == "__weft_report_trap");
      if (thread.state != model::ThreadState::Halted && !is_reporting) continue;
      const host::Trap trap{
          number, thread.et, thread.ed, thread.spc, thread.r[WEFT_REG_SP], thread.r[WEFT_REG_LR]};
      return host::Farewell{.core = core, .status = 0, .trap = trap};
    }
  }
  return std::nullopt;
}

// Runs on until the host has heard nothing for a while. If it must `insist`, it also waits for all
// the text that has been printed so far, and returns the cores from which some never came.
std::vector<unsigned> Simulation::collect_last_text(bool insist) {
  std::vector<OwedText> owed;
  for (unsigned core = 0; core < cores_.size() && insist; ++core) {
    if (const RuntimeView view = runtime(core); view.has_runtime()) owed.emplace_back(core, view);
  }
  const auto strike_off = [&] {
    std::erase_if(owed, [this](OwedText& text) { return text.has_arrived(host_); });
  };

  const uint64_t start = engine_->cycle();
  const uint64_t silence = longest_journey(system_);
  const uint64_t chatter_ends = start + (cores_.size() > 1 ? 64 : 1) * silence;
  uint64_t quiet_at = start + silence;
  for (strike_off();; strike_off()) {
    const uint64_t deadline =
        std::min(options_.max_cycles, owed.empty() ? std::min(quiet_at, chatter_ends)
                                                   : chatter_ends + kPatienceWithMessages);
    if (engine_->cycle() >= deadline || support::interrupted()) break;
    const Engine::Stop stop = engine_->run(std::min(deadline, engine_->cycle() + silence));
    if (exchange_with_host()) {
      quiet_at = engine_->cycle() + silence;
    } else if (stop == Engine::Stop::kAtRest) {
      break;
    }
  }
  strike_off();

  std::vector<unsigned> cores;
  std::ranges::transform(owed, std::back_inserter(cores), &OwedText::core);
  return cores;
}

void Simulation::add_losses() {
  ending_->lost_packet = ledger_.loss();
  std::vector<unsigned>& cores = ending_->lost_text;
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (host_.has_lost_text(core) && std::ranges::count(cores, core) == 0) cores.push_back(core);
  }
}

}  // namespace weft::harness

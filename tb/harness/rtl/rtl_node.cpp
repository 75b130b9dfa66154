#include "tb/harness/rtl/rtl_node.hpp"

#include <algorithm>
#include <utility>

#include "tb/harness/rtl/lock_step.hpp"

namespace weft::harness {
namespace {

using trace::core::RetireKind;

constexpr unsigned kResetCycles = 4;

// The cycles at which a node enters and leaves reset, in turn and latest first.
std::vector<uint64_t> reset_changes(const system::System& system, unsigned node) {
  std::vector<std::pair<uint64_t, uint64_t>> resets;
  for (const system::Fault& fault : system.faults) {
    if (fault.kind == system::Fault::Kind::kReset && fault.port.node == node) {
      resets.emplace_back(fault.at, fault.at + std::max<uint64_t>(fault.cycles, kResetCycles));
    }
  }
  std::ranges::sort(resets);
  std::vector<uint64_t> changes;
  for (const auto& [begin, end] : resets) {
    if (changes.empty() || begin > changes.back()) changes.insert(changes.end(), {begin, end});
    changes.back() = std::max(changes.back(), end);
  }
  std::ranges::reverse(changes);
  return changes;
}

unsigned tokens_entering(const trace::channel::ChanendTrace& chanend) {
  if (!chanend.moved() || chanend.route() != trace::channel::Route::RouteLocal) return 0;
  return chanend.is_word() ? 4 : !protocol::Token::from_bits(chanend.data()).is(WEFT_CT_PAUSE);
}

}  // namespace

// In lock step an observer hears from the model, which knows more than the RTL's trace.
class RtlNode::StopRelay final : public model::Observer {
 public:
  StopRelay(RtlNode& node, model::Observer& observer) : node_(node), observer_(observer) {}

  bool retired(uint64_t, const model::Retirement& retirement) override {
    if (!observer_.retired(node_.cycle_, retirement)) node_.ask_to_stop(Engine::Stop::kObserver);
    return true;
  }

 private:
  RtlNode& node_;
  model::Observer& observer_;
};

RtlNode::RtlNode(const system::System& system, unsigned index, unsigned first_core,
                 const std::filesystem::path& library, const Options& options, uint64_t seed)
    : description_(system.nodes[index]),
      index_(index),
      checked_(options.engine == EngineKind::kCheck),
      skips_(!options.simulate_idle),
      rtl_(library, description_.hardware, static_cast<int>(seed >> 34) + 1),
      ports_(rtl_.ports()),
      cabling_(system, index, ports_, seed),
      traffic_(description_, first_core, rtl_),
      cores_(description_.hardware.cores()),
      reset_changes_(reset_changes(system, index)) {
  rtl_.strap(description_.straps);
  ports_.reset_n[0] = 0;
  for (unsigned cycle = 0; cycle < kResetCycles; ++cycle) rtl_.tick();
  ports_.reset_n[0] = 1;
}

RtlNode::~RtlNode() = default;

void RtlNode::attach(Probe& probe) {
  probe.connect(rtl_);
  probes_.push_back(&probe);
}

void RtlNode::start() {
  if (checked_ || watches_ports_) begin_lock_step();
}

void RtlNode::begin_lock_step() {
  for (unsigned core = 0; core < cores_.size(); ++core) cores_[core].counts = counts(core);
  lock_step_ = std::make_unique<LockStep>(description_, rtl_, cycle_);
  relays_.clear();
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (!checked_ || cores_[core].observer == nullptr) continue;
    relays_.push_back(std::make_unique<StopRelay>(*this, *cores_[core].observer));
    golden()->core(core).attach(relays_.back().get());
  }
}

Picoseconds RtlNode::next_time() const {
  uint64_t next = cycle_;
  if (asleep()) {
    next = reset_changes_.empty() ? kNever : reset_changes_.back();
    const Picoseconds event = cabling_.next_event();
    if (event != kNever) next = std::min(next, cycle_at(description_, event));
  }
  return time_of(description_, next);
}

void RtlNode::run(Picoseconds end) noexcept {
  try {
    for (Picoseconds time = next_time(); time < end && !stop_; time = next_time()) {
      if (asleep()) wake(time);
      step();
    }
  } catch (...) {
    failure_ = std::current_exception();
  }
}

std::optional<Engine::Stop> RtlNode::take_stop() {
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  return std::exchange(stop_, std::nullopt);
}

void RtlNode::ask_to_stop(Engine::Stop stop) { stop_ = std::max(stop, stop_.value_or(stop)); }

void RtlNode::step() {
  const Picoseconds time = time_of(description_, cycle_);
  if (!reset_changes_.empty() && reset_changes_.back() == cycle_) change_reset();
  const bool running = ports_.reset_n[0] != 0;
  cabling_.before_edge(time);
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (cores_[core].board != nullptr) step_board(core);
  }

  rtl_.tick();

  std::erase_if(planted_, [&](const PlantedFault& fault) {
    return cycle_ >= fault.from_cycle && fault.strike(ports_);
  });
  cabling_.after_edge(time);
  for (Probe* probe : probes_) probe->sample(cycle_);
  if (running) {
    for (unsigned core = 0; core < cores_.size(); ++core) follow(core);
    try {
      if (checked_ || watches_ports_) lock_step_->step(cycle_);
    } catch (const checkers::Mismatch& mismatch) {
      if (checked_) throw CheckFailure(mismatch, index_, cycle_++);
      watches_ports_ = false;
    }
    for (unsigned core = 0; core < cores_.size(); ++core) {
      traffic_.follow_core(core, thread(core, ports_.cores[core].retire().thread()));
    }
    traffic_.follow_switch();
  }
  if (cabling_.host_has_packet()) ask_to_stop(Engine::Stop::kHost);

  const bool idle =
      running && ports_.idle[0] != 0 && ports_.wake[0] == 0 && !cabling_.has_tokens_to_enter();
  idle_cycles_ = idle ? std::min(idle_cycles_ + 1, kCyclesToSettle) : 0;
  ++cycle_;
}

void RtlNode::change_reset() {
  reset_changes_.pop_back();
  ports_.reset_n[0] ^= 1;
  if (ports_.reset_n[0] == 0) return;
  for (Core& core : cores_) {
    core.shadow = {};
    core.late.reset();
  }
  traffic_.reset();
  start();
}

void RtlNode::step_board(unsigned core) {
  devices::Board& board = *cores_[core].board;
  board.step(cycle_, {ports_.pins_out[core].words, ports_.pins_enable[core].words},
             ports_.resources[core].clock_pins(), ports_.pins_in[core].words);
  const devices::WishboneReply reply = board.step_wishbone({.cycle = ports_.bus_cycle[core] != 0,
                                                            .strobe = ports_.bus_strobe[core] != 0,
                                                            .write = ports_.bus_write[core] != 0,
                                                            .address = ports_.bus_address[core],
                                                            .select = ports_.bus_select[core],
                                                            .data = ports_.bus_data_out[core]});
  ports_.bus_ack[core] = reply.ack;
  ports_.bus_error[core] = reply.error;
  ports_.bus_data_in[core] = reply.data;
}

void RtlNode::follow(unsigned core) {
  Core& state = cores_[core];
  const trace::core::CoreTrace& trace = ports_.cores[core];
  ++state.counts.slots[static_cast<unsigned>(trace.slot())];
  state.counts.tokens += tokens_entering(ports_.chanends[core]);

  if (auto late = std::exchange(state.late, std::nullopt)) {
    late->first.value = trace.late_value();
    report(state, *late, cycle_ - 1);
  }

  const RetireKind kind = trace.retire().kind();
  if (kind == RetireKind::RetireNone) return;
  state.counts.instructions[trace.retire().thread()] += kind == RetireKind::RetireDone;
  if (kind == RetireKind::RetireHalted) ask_to_stop(Engine::Stop::kHalted);
  if (checked_) return;

  const model::Retirement retirement = checkers::from_trace(trace.retire());
  if (trace.retire().is_late()) {
    state.late = retirement;
  } else {
    report(state, retirement, cycle_);
  }
}

void RtlNode::report(Core& core, const model::Retirement& retirement, uint64_t cycle) {
  core.shadow.follow(retirement);
  if (core.observer != nullptr && !core.observer->retired(cycle, retirement)) {
    ask_to_stop(Engine::Stop::kObserver);
  }
}

void RtlNode::wake(Picoseconds time) {
  catch_up(time);
  idle_cycles_ = 0;
}

void RtlNode::catch_up(Picoseconds time) {
  if (!asleep()) return;
  const uint64_t until_cycle = cycle_at(description_, time);
  if (until_cycle > cycle_) skip_idle_cycles(until_cycle);
  const size_t sent = cabling_.sent().size();
  while (cycle_ < until_cycle) {
    step();
    const bool retired = std::ranges::any_of(ports_.cores, [](const auto& core) {
      return core.retire().kind() != RetireKind::RetireNone;
    });
    if (retired || cabling_.sent().size() != sent) {
      throw CheckFailure(checkers::Mismatch("the node acted after it had said that it was idle"),
                         index_, cycle_ - 1);
    }
  }
  idle_cycles_ = kCyclesToSettle;
}

void RtlNode::skip_idle_cycles(uint64_t until_cycle) {
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (!skips_ || cores_[core].has_moving_pins() || ports_.resources[core].counting()) return;
  }
  const uint64_t skipped = (until_cycle - cycle_) / kSkipQuantum * kSkipQuantum;
  if (skipped <= kSkipQuantum) return;
  rtl_.pass_idle_cycles(skipped);
  for (Core& core : cores_) {
    core.counts.slots[static_cast<unsigned>(trace::core::Slot::SlotIdle)] += skipped;
  }
  cycle_ += skipped;
  skipped_cycles_ += skipped - kSkipQuantum;
}

void RtlNode::check_at_end(bool system_is_at_rest) {
  if (golden() == nullptr || ports_.reset_n[0] == 0) return;
  try {
    lock_step_->check_at_end();
    if (system_is_at_rest) lock_step_->check_at_rest();
  } catch (const checkers::Mismatch& mismatch) {
    throw CheckFailure(mismatch, index_, cycle_);
  }
}

bool RtlNode::is_watched() const {
  return !probes_.empty() ||
         std::ranges::any_of(cores_, [](const Core& core) { return core.has_moving_pins(); });
}

bool RtlNode::can_act_alone() {
  for (unsigned core = 0; core < cores_.size(); ++core) {
    if (ports_.cores[core].runnable() != 0 || !ports_.resources[core].idle()) return true;
  }
  return !reset_changes_.empty() || cabling_.has_faults_to_come();
}

fabric::Node* RtlNode::follower() { return lock_step_ ? &lock_step_->golden() : nullptr; }

const model::Thread& RtlNode::thread(unsigned core, unsigned number) {
  return golden() != nullptr ? golden()->core(core).thread(number)
                             : cores_[core].shadow.thread(number);
}

CoreCounts RtlNode::counts(unsigned core) {
  CoreCounts counts = cores_[core].counts;
  counts.cycles = cycle_;
  if (golden() != nullptr) {
    counts.checked_instructions += golden()->core(core).instructions();
    counts.checked_tokens += golden()->core(core).tokens();
  }
  return counts;
}

}  // namespace weft::harness

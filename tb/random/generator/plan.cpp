#include "tb/random/generator/plan.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "sim/model/config.hpp"
#include "tb/random/generator/blocks.hpp"

namespace weft::random {
namespace {

constexpr unsigned kRamBytesForEachBlock = 80;

// It computes a value in general registers, and can only trap by dividing.
bool is_operation(const isa::Row& row) {
  using enum isa::Unit;
  return (row.writes == "a" || row.writes == "ad") && row.unit != Load && row.unit != System &&
         row.unit != Resource && row.unit != Waiting;
}

void list_opcodes(Plan& plan) {
  const system::Hardware& hardware = plan.hardware;
  const model::CoreConfig core{
      .divider = hardware.divider, .crc = hardware.crc, .fpu = hardware.fpu};
  for (const isa::Row& row : isa::kTable) {
    const bool can_run = core.can_run(row.opcode);
    (can_run ? plan.opcodes : plan.missing_opcodes).push_back(row.opcode);
    if (can_run && is_operation(row)) plan.operations.push_back(row.opcode);
  }
}

void choose_ports(Plan& plan, Dice& dice) {
  const system::Hardware& hardware = plan.hardware;
  const std::pair<unsigned, unsigned> groups[] = {
      {1, hardware.ports_1}, {1, hardware.ports_1},   {1, hardware.ports_1},  {4, hardware.ports_4},
      {8, hardware.ports_8}, {16, hardware.ports_16}, {32, hardware.ports_32}};
  for (unsigned tries = dice.between(2, 7); tries > 0; --tries) {
    const auto [width, count] = dice.from(groups);
    if (count != 0) plan.ports.push_back(width << 16 | dice.below(count) << 8);
  }
}

void choose_resources(Plan& plan, unsigned free_timers, Dice& dice) {
  const system::Hardware& hardware = plan.hardware;
  plan.shared_timers = std::min(free_timers, dice.of<unsigned>({1, 2, 3, 10}));
  plan.shared_chanends = std::min(hardware.chanends, dice.of<unsigned>({1, 2, 3, 6, 30, 32}));
  if (plan.sinks != 0) {
    plan.shared_chanends = std::min<unsigned>(hardware.chanends, plan.workers.size());
  }
  plan.busiest_chanend = dice.below(std::max(plan.shared_chanends, 1U));
  plan.shared_locks = std::min(hardware.locks, dice.of<unsigned>({1, 1, 2, 4}));
  if (hardware.synchronisers != 0 && dice.one_in(3)) {
    plan.idle_synchronisers = dice.below(hardware.synchronisers);
  }
  const unsigned first_clock = dice.word() >> 1;
  for (unsigned count = 0; count < std::min(hardware.clock_blocks, 3U); ++count) {
    // A port starts on block 0.
    plan.clock_blocks.push_back(
        count == 0 ? 0 : 1 + (first_clock + count) % (hardware.clock_blocks - 1));
  }
}

// Each program leans on a few kinds of block and leaves others out, which reaches deeper into
// each than an even mix does.
std::vector<unsigned> choose_weights(Dice& dice, bool exactly_timed) {
  std::vector<unsigned> weights;
  for (const BlockKind& kind : block_kinds()) {
    weights.push_back(kind.weight * dice.of<unsigned>({0, 0, 1, 1, 1, 6}));
    if (exactly_timed && kind.write == &BlockWriter::ask_server) weights.back() = 0;
  }
  weights.front() += block_kinds().front().weight / 4;
  return weights;
}

std::vector<unsigned> channel_weights(bool is_sink, bool exactly_timed) {
  using W = BlockWriter;
  const BlockKind wanted[] = {
      {&W::arithmetic, 1},
      {&W::event, 1},
      {&W::send, is_sink ? 1U : 16U},
      {&W::await_room, is_sink ? 0U : 2U},
      {&W::receive, is_sink ? 16U : 0U},
      {&W::configure_chanend, 3},
      {&W::ask_server, exactly_timed ? 0U : 1U},
  };
  std::vector<unsigned> weights;
  for (const BlockKind& kind : block_kinds()) {
    const auto* found = std::ranges::find(wanted, kind.write, &BlockKind::write);
    weights.push_back(found != std::end(wanted) ? found->weight : 0);
  }
  return weights;
}

Block choose_block(const std::vector<unsigned>& weights, bool may_wait, Dice& dice) {
  while (true) {
    unsigned point = dice.below(std::accumulate(weights.begin(), weights.end(), 0U));
    unsigned kind = 0;
    while (point >= weights[kind]) point -= weights[kind++];
    if (may_wait || !block_kinds()[kind].waits) return {kind, dice.next()};
  }
}

// A thread that finds no slot of its own has no exact cycles.
void leave_each_thread_a_slot(Plan& plan) {
  const unsigned unused_slots = WEFT_FRAME - plan.workers.size();
  unsigned spare_slots = unused_slots;
  for (Worker& worker : plan.workers) {
    if (worker.pace_request == 0) continue;
    const unsigned more_slots = WEFT_FRAME / std::bit_floor(worker.pace_request) - 1;
    if (more_slots <= spare_slots) {
      spare_slots -= more_slots;
    } else {
      worker.pace_request = WEFT_FRAME + worker.pace_request % WEFT_FRAME;
    }
  }
  if (spare_slots == unused_slots) return;
  for (Worker& worker : plan.workers) {
    std::erase_if(worker.blocks, [](const Block& block) {
      const auto write = block_kinds()[block.kind].write;
      return write == &BlockWriter::fork_and_join || write == &BlockWriter::start_thread;
    });
  }
}

}  // namespace

Plan make_plan(uint64_t seed, const system::Hardware& hardware, bool exactly_timed) {
  using toolchain::FlagRule;
  Dice dice(seed);
  Plan plan;
  plan.seed = seed;
  plan.hardware = hardware;
  plan.exactly_timed = exactly_timed;
  list_opcodes(plan);
  const unsigned most = hardware.synchronisers != 0 ? hardware.threads : 1;
  // Many workers fill the pipeline, so a cycle tests more. With few, each one follows itself
  // closely.
  plan.workers.resize(std::min(most, dice.one_in(4) ? dice.between(1, 4) : dice.between(5, 8)));

  if (hardware.chanends != 0 && plan.workers.size() > 2 && dice.one_in(4)) {
    plan.sinks = dice.between(1, 2);
  }

  std::vector<unsigned> weights = choose_weights(dice, exactly_timed);
  const unsigned blocks = *std::min_element(hardware.ram_bytes.begin(), hardware.ram_bytes.end()) /
                          kRamBytesForEachBlock / plan.workers.size();
  const auto usual_class = static_cast<Worker::Class>(dice.below(3));
  unsigned timers = 0;
  unsigned chanends = 0;
  for (Worker& worker : plan.workers) {
    worker.own_chanend = chanends++;
    if (plan.sinks != 0) weights = channel_weights(worker.own_chanend < plan.sinks, exactly_timed);
    worker.thread_class = dice.one_in(2) ? usual_class : static_cast<Worker::Class>(dice.below(3));
    if (exactly_timed) worker.thread_class = Worker::Class::Timed;
    if (timers < hardware.timers && !dice.one_in(6)) {
      worker.interrupt_ticks = dice.between(70, dice.of({150, 300, 1000}));
      ++timers;
    }
    while (worker.blocks.size() < blocks) {
      worker.blocks.push_back(choose_block(weights, worker.interrupt_ticks != 0, dice));
    }
  }

  choose_ports(plan, dice);
  choose_resources(plan, hardware.timers - timers, dice);
  if (dice.one_in(5)) plan.control_bits |= 1 << WEFT_CTRL_PRIV_CHECK;
  if (dice.one_in(4)) plan.control_bits |= 1 << WEFT_CTRL_FIXED_SLOTS;
  if (dice.one_in(2)) plan.flags = dice.of({FlagRule::Full, FlagRule::All, FlagRule::None});
  // Requests may clash, and may leave timed threads without a slot.
  if (dice.one_in(2)) {
    for (Worker& worker : plan.workers) {
      if (dice.one_in(2)) worker.pace_request = choose_pace(dice);
    }
  }
  if (exactly_timed) leave_each_thread_a_slot(plan);
  return plan;
}

unsigned choose_pace(Dice& dice) {
  const unsigned pace = dice.of({2, 2, 4, 8});
  return pace + dice.below(pace);
}

bool Plan::has_paced_thread() const {
  return hardware.burst && std::ranges::any_of(workers, [](const Worker& worker) {
           return worker.thread_class == Worker::Class::Timed && worker.pace_request != 0;
         });
}

}  // namespace weft::random

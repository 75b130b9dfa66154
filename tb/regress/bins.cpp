#include "tb/regress/bins.hpp"

#include <fmt/core.h>

#include <bit>
#include <deque>
#include <utility>

#include "tb/harness/rtl/probe.hpp"
#include "tb/harness/simulation.hpp"

namespace weft::regress {
namespace {

using isa::Opcode;
using isa::Unit;
using model::RetireKind;

template <class Key>
using Names = std::map<Key, std::string>;

const Names<bool> kClasses{{false, "timed"}, {true, "burst"}};
const Names<unsigned> kTraps{{WEFT_ET_LINK_ERROR, "LINK_ERROR"},
                             {WEFT_ET_ILLEGAL_PC, "ILLEGAL_PC"},
                             {WEFT_ET_ILLEGAL_INSTRUCTION, "ILLEGAL_INSTRUCTION"},
                             {WEFT_ET_ILLEGAL_RESOURCE, "ILLEGAL_RESOURCE"},
                             {WEFT_ET_LOAD_STORE, "LOAD_STORE"},
                             {WEFT_ET_ILLEGAL_PS, "ILLEGAL_PS"},
                             {WEFT_ET_ARITHMETIC, "ARITHMETIC"},
                             {WEFT_ET_ECALL, "ECALL"},
                             {WEFT_ET_KCALL, "KCALL"}};
const Names<RetireKind> kEntries{{RetireKind::Event, "event"},
                                 {RetireKind::Interrupt, "interrupt"}};
const Names<unsigned> kSources{
    {WEFT_TYPE_PORT, "port"}, {WEFT_TYPE_TIMER, "timer"}, {WEFT_TYPE_CHANEND, "channel end"}};
const Names<bool> kActivities{{false, "running"}, {true, "paused"}};

// A producer is named by one of its instructions, which gives its latency.
const Names<Opcode> kProducers{{Opcode::Add, "ALU"},
                               {Opcode::Shl, "shift"},
                               {Opcode::Ldw, "load"},
                               {Opcode::Mul, "multiply"},
                               {Opcode::Crc32, "CRC"}};
const Names<Unit> kConsumers{{Unit::Alu, "ALU"},           {Unit::Shift, "shift"},
                             {Unit::Load, "load"},         {Unit::Store, "store"},
                             {Unit::Multiply, "multiply"}, {Unit::Resource, "resource"}};
constexpr uint64_t kLongestForward = 5;  // cycles

const Names<uint32_t> kPortModes{
    {WEFT_SETC_COND_EQ, "EQ"},
    {WEFT_SETC_COND_NEQ, "NEQ"},
    {WEFT_SETC_COND_GR, "GR"},
    {WEFT_SETC_COND_LS, "LS"},
    {WEFT_SETC_COND_TRANSITION, "TRANSITION"},
    {WEFT_SETC_DRIVE_PULL_UP, "PULL_UP"},
    {WEFT_SETC_DRIVE_PULL_DOWN, "PULL_DOWN"},
    {WEFT_SETC_DIR_OUT, "DIR_OUT"},
    {WEFT_SETC_DIR_IN, "DIR_IN"},
    {WEFT_SETC_MS_SLAVE, "SLAVE"},
    {WEFT_SETC_BUF_BUFFERS, "BUFFERS"},
    {WEFT_SETC_RDY_STROBED, "STROBED"},
    {WEFT_SETC_RDY_HANDSHAKE, "HANDSHAKE"},
    {WEFT_SETC_SDELAY_SDELAY, "SDELAY"},
    {WEFT_SETC_PORT_CLOCKPORT, "CLOCKPORT"},
    {WEFT_SETC_PORT_READYPORT, "READYPORT"},
    {WEFT_SETC_INV_INVERT, "INVERT"},
};
const Names<bool> kDirections{{false, "input"}, {true, "output"}};

constexpr std::array kTokenShapes{"C00-C3F", "C40-C7F", "C80-CBF", "CC0-CFF",
                                  "data",    "END",     "PAUSE"};
constexpr unsigned kFiveWireStates = 32;
constexpr unsigned kFiveWireSymbols = 4;

// Each names a bin, so that listing and hitting it cannot differ.
class Tally {
 public:
  uint64_t& instruction(Opcode opcode, bool burst) {
    uint64_t*& known = instructions_[static_cast<size_t>(opcode)][burst];
    if (known == nullptr)
      known = &bin("Instruction by class", isa::row(opcode).name, kClasses.at(burst));
    return *known;
  }
  uint64_t& trap(unsigned type, bool burst) {
    return bin("Trap by class", kTraps.at(type), kClasses.at(burst));
  }
  uint64_t& entry(RetireKind kind, unsigned source, bool paused) {
    return bin("Event", fmt::format("{} from {}", kEntries.at(kind), kSources.at(source)),
               kActivities.at(paused));
  }
  uint64_t& forward(Opcode producer, Unit consumer, uint64_t cycles) {
    return bin("Forwarding path",
               fmt::format("{} to {}", kProducers.at(producer), kConsumers.at(consumer)),
               fmt::format("after {} cycles", cycles));
  }
  uint64_t& port(uint32_t mode, bool output) {
    return bin("Port mode", kPortModes.at(mode), kDirections.at(output));
  }
  uint64_t& token(unsigned shape, unsigned wires) {
    return bin("Token by wire state", kTokenShapes.at(shape), fmt::format("{:05b}", wires));
  }

  Tally() {
    for (const bool flag : {false, true}) {
      for (const isa::Row& row : isa::kTable) instruction(row.opcode, flag);
      for (const auto& type : kTraps) trap(type.first, flag);
      for (const auto& kind : kEntries) {
        for (const auto& source : kSources) entry(kind.first, source.first, flag);
      }
      for (const auto& mode : kPortModes) {
        if (!flag || mode.first != WEFT_SETC_DIR_IN) port(mode.first, flag);  // That output traps.
      }
    }
    for (const auto& [producer, name] : kProducers) {
      for (const auto& consumer : kConsumers) {
        for (uint64_t cycles = isa::latency(producer) + 1; cycles <= kLongestForward; ++cycles) {
          forward(producer, consumer.first, cycles);
        }
      }
    }
    for (unsigned wires = 0; wires < kFiveWireStates; ++wires) {
      if (std::popcount(wires) % 2 != 0) continue;
      for (unsigned shape = 0; shape < kTokenShapes.size(); ++shape) token(shape, wires);
    }
  }

  Bins bins;

 private:
  uint64_t& bin(const char* group, std::string_view what, std::string_view when) {
    return bins[group][fmt::format("{}, {}", what, when)];
  }

  std::array<std::array<uint64_t*, 2>, isa::kTable.size()> instructions_{};
};

class CoreWatcher final : public model::Observer {
 public:
  explicit CoreWatcher(Tally& tally) : tally_(tally) {}

  void watch(const model::Core& core) { core_ = &core; }

  bool retired(uint64_t cycle, const model::Retirement& retired) override {
    const bool burst = (retired.sr >> WEFT_SR_BURST & 1) != 0;
    History& history = histories_[retired.thread];
    const bool was_paused = std::exchange(history.paused, retired.kind == RetireKind::Paused);
    if (kEntries.contains(retired.kind)) {
      // The random programs' ED always names the source.
      ++tally_.entry(retired.kind, retired.ed & 0xFF, was_paused);
      return true;
    }
    if (retired.kind == RetireKind::Trap) ++tally_.trap(retired.trap_type, burst);
    std::array<uint8_t, 4> code{};
    if (!core_->read(retired.pc, code)) return true;
    if (const auto instruction = isa::decode(code)) {
      ++tally_.instruction(instruction->opcode, burst);
      if (retired.kind == RetireKind::Done) {
        note_forwarding(cycle, *instruction, history);
        note_port(*instruction, core_->thread(retired.thread));
      }
    }
    return true;
  }

 private:
  struct Write {
    uint64_t cycle = 0;
    Unit unit = Unit::Debug;
  };

  struct History {
    bool paused = false;
    std::array<Write, isa::kRegisters> writes;
  };

  void note_forwarding(uint64_t cycle, const isa::Instruction& instruction, History& history) {
    const Unit unit = isa::row(instruction.opcode).unit;
    const Unit consumer = unit == Unit::Waiting ? Unit::Resource : unit;
    const isa::RegisterSet read = isa::registers_read(instruction);
    const isa::RegisterSet written = isa::registers_written(instruction);
    for (unsigned number = 0; number < isa::kRegisters; ++number) {
      Write& last = history.writes[number];
      const uint64_t cycles = cycle - last.cycle;
      if ((read >> number & 1) != 0 && cycles <= kLongestForward && kConsumers.contains(consumer)) {
        for (const auto& [producer, name] : kProducers) {
          if (isa::row(producer).unit == last.unit) ++tally_.forward(producer, consumer, cycles);
        }
      }
      if ((written >> number & 1) != 0) last = {cycle, unit};
    }
  }

  void note_port(const isa::Instruction& instruction, const model::Thread& thread) {
    using enum Opcode;
    const Opcode op = instruction.opcode;
    if (op == Setc || op == Setci) {
      const uint32_t value = op == Setc ? thread.r[instruction.b] : instruction.immediate;
      auto& modes = port_modes_[thread.r[instruction.a]];
      constexpr uint32_t kGroupBits = 0xF007;
      if ((value & kGroupBits) == WEFT_SETC_INUSE_OFF) modes.clear();
      modes[value & kGroupBits] = value;
    }
    const bool output = op == Out || op == Outshr || op == Outpw;
    if (!output && op != In && op != Inshr && op != Inpw) return;
    for (const auto& [group, value] : port_modes_[thread.r[instruction.b]]) {
      if (kPortModes.contains(value)) ++tally_.port(value, output);
    }
  }

  const model::Core* core_ = nullptr;
  Tally& tally_;
  std::array<History, model::kMaxThreads> histories_;
  std::map<uint32_t, std::map<uint32_t, uint32_t>> port_modes_;  // by identifier and group
};

// Pairs each token that a 5-wire link sends with the wires as they were before its first symbol.
class WireWatcher final : public harness::Probe {
 public:
  WireWatcher(unsigned link, Tally& tally) : link_(link), tally_(tally) {}

  void connect(harness::VerilatedNode& node) override { ports_ = &node.ports(); }

  void sample(uint64_t /*cycle*/) override {
    const auto& link = ports_->links[link_];
    if (link.sent_nop()) tokens_.emplace_back();
    if (link.sent()) tokens_.emplace_back(protocol::Token::from_bits(link.sent_token().bits()));
    const unsigned before = std::exchange(wires_, ports_->link_out[link_]);
    if (before == wires_ || !link.enabled() || symbols_++ % kFiveWireSymbols != 0) return;
    if (const auto token = tokens_.at(0)) ++tally_.token(shape(*token), before);
    tokens_.pop_front();
  }

 private:
  static unsigned shape(protocol::Token token) {
    return !token.is_control         ? 4
           : token.is(WEFT_CT_END)   ? 5
           : token.is(WEFT_CT_PAUSE) ? 6
                                     : token.value >> 6;
  }

  unsigned link_;
  Tally& tally_;
  const harness::NodePorts* ports_ = nullptr;
  std::deque<std::optional<protocol::Token>> tokens_;
  unsigned wires_ = 0;
  uint64_t symbols_ = 0;
};

}  // namespace

Bins count_bins(const Settings& settings, const std::filesystem::path& name, uint64_t seed) {
  harness::Options options;
  options.program = name.string() + ".elf";
  options.system = settings.system;
  options.max_cycles = settings.cycles;
  options.seed = seed;
  options.jobs = 1;
  options.allow_discards = true;
  options.allow_reordering = true;

  Tally tally;
  std::deque<CoreWatcher> cores;
  std::deque<WireWatcher> wires;
  host::StandardConsole console;
  harness::Simulation simulation(options, console);
  for (unsigned core = 0; core < simulation.cores().size(); ++core) {
    simulation.observe(core, cores.emplace_back(tally));
  }
  for (const system::Link& link : simulation.system().links) {
    if (!link.code || link::name_of(*link.code) != "5w") continue;
    for (const system::Port end : link.ends) {
      simulation.engine().attach(end.node, wires.emplace_back(end.link, tally));
    }
  }
  // Asking for a model starts the simulation, after which no observer can join.
  for (unsigned core = 0; core < cores.size(); ++core) cores[core].watch(*simulation.golden(core));
  while (!simulation.ending()) simulation.advance(harness::kNever);
  return tally.bins;
}

}  // namespace weft::regress

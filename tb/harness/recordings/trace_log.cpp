// --trace: a line for each instruction and token, made for grep and diff.
#include <fmt/core.h>

#include <bit>
#include <deque>

#include "tb/harness/recordings/recorder.hpp"
#include "tb/harness/recordings/timed_text.hpp"
#include "tb/harness/recordings/token_names.hpp"
#include "tb/harness/report/inspect.hpp"
#include "tb/harness/rtl/probe.hpp"
#include "tools/host/ending.hpp"
#include "tools/support/output_file.hpp"

namespace weft::harness {
namespace {

std::string describe_effects(const model::Retirement& retirement) {
  std::string text;
  for (const model::RegisterWrite& write : {retirement.first, retirement.second}) {
    if (!write.valid) continue;
    const auto thread = write.thread == retirement.thread ? "" : fmt::format("t{}:", write.thread);
    text += fmt::format(" {}{}={:#x}", thread, isa::register_name(write.number), write.value);
  }
  if (const model::Store& store = retirement.store; store.bytes != 0) {
    text += fmt::format(" [{:#x}]={:#0{}x}", store.address, stored_value(store),
                        2 + 2 * std::popcount(store.bytes));
  }
  switch (retirement.kind) {
    case model::RetireKind::Paused:
      return text + " paused";
    case model::RetireKind::Trap:
    case model::RetireKind::Halted:
      return text +
             fmt::format(" trap {} ed={:#x}", host::trap_name(retirement.trap_type), retirement.ed);
    case model::RetireKind::Event:
      return text + fmt::format(" event ed={:#x}", retirement.ed);
    case model::RetireKind::Interrupt:
      return text + fmt::format(" interrupt ed={:#x}", retirement.ed);
    default:
      return text;
  }
}

class InstructionLog final : public model::Observer {
 public:
  InstructionLog(const Simulation& simulation, unsigned core, TimedText& lines)
      : simulation_(simulation), core_(core), lines_(lines) {}

  bool retired(uint64_t cycle, const model::Retirement& retirement) override {
    const std::string effects = describe_effects(retirement);
    lines_.at(simulation_.cores()[core_].node, time_of(simulation_.node_of(core_), cycle)) +=
        fmt::format("{} core {} thread {} {:#010x} {}: {}{}{}\n", cycle, core_, retirement.thread,
                    retirement.pc, function_name(simulation_.image(core_), retirement.pc),
                    disassembly_at(simulation_, core_, retirement.pc), effects.empty() ? "" : " ;",
                    effects);
    return true;
  }

 private:
  const Simulation& simulation_;
  unsigned core_;
  TimedText& lines_;
};

class TokenLog final : public Probe {
 public:
  TokenLog(const Simulation& simulation, unsigned node, TimedText& lines)
      : simulation_(simulation), node_(node), lines_(lines) {}

  void connect(VerilatedNode& node) override { ports_ = &node.ports(); }

  void sample(uint64_t cycle) override {
    const system::Node& description = simulation_.system().nodes[node_];
    const auto add = [&](const std::string& line) {
      lines_.at(node_, time_of(description, cycle)) += fmt::format("{} {}\n", cycle, line);
    };
    for (unsigned link = 0; link < description.hardware.links; ++link) {
      if (const auto token = received_token(ports_->links[link]); !token.empty()) {
        add(fmt::format("node {} link {} received {}", node_, link, token));
      }
      if (const auto token = sent_token(ports_->links[link]); !token.empty()) {
        add(fmt::format("node {} link {} sent {}", node_, link, token));
      }
    }
    for (unsigned core = 0; core < ports_->chanends.size(); ++core) {
      if (const auto tokens = delivered_tokens(ports_->chanends[core]); !tokens.empty()) {
        add(fmt::format("core {} chanend {} received {}", simulation_.first_core_of(node_) + core,
                        ports_->chanends[core].channel(), tokens));
      }
    }
  }

 private:
  const Simulation& simulation_;
  unsigned node_;
  TimedText& lines_;
  const NodePorts* ports_ = nullptr;
};

class TraceLog final : public Recorder {
 public:
  explicit TraceLog(Simulation& simulation)
      : simulation_(simulation),
        file_(simulation.options().trace_file),
        lines_(simulation.system().nodes.size()) {
    file_.write("# weft trace, version 1\n");
    for (unsigned core = 0; core < simulation.cores().size(); ++core) {
      simulation.observe(core, instructions_.emplace_back(simulation, core, lines_));
    }
    for (unsigned node = 0; node < simulation.system().nodes.size(); ++node) {
      simulation.engine().attach(node, tokens_.emplace_back(simulation, node, lines_));
    }
  }

  void flush() override { write_before(simulation_.now()); }
  void finish() override {
    write_before(kNever);
    file_.commit();
  }

 private:
  void write_before(Picoseconds time) {
    for (const auto& entry : lines_.take_before(time)) file_.write(entry.text);
  }

  const Simulation& simulation_;
  support::OutputFile file_;
  TimedText lines_;
  std::deque<InstructionLog> instructions_;
  std::deque<TokenLog> tokens_;
};

}  // namespace

std::unique_ptr<Recorder> record_trace(Simulation& simulation) {
  return std::make_unique<TraceLog>(simulation);
}

}  // namespace weft::harness

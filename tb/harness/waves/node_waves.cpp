#include "tb/harness/waves/node_waves.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tb/harness/recordings/token_names.hpp"
#include "tb/harness/report/inspect.hpp"
#include "tb/verilated/elements.hpp"
#include "tools/system/pins.hpp"

namespace weft::harness {
namespace {

constexpr std::array kStageNames{"D", "R", "X", "M", "A", "W"};

}  // namespace

void NodeWaves::connect(VerilatedNode& rtl) {
  const WaveOptions& options = simulation_.options().wave;
  const NodePorts& ports = rtl.ports();
  if (options.shows("pipeline")) {
    clock_ = &lane_.add("", "clock", 1);
    add_number("", "cycle", 64, [this] { return cycle_; });
  }
  for (unsigned core = 0; core < ports.cores.size(); ++core) {
    const unsigned index = simulation_.first_core_of(node_) + core;
    const std::string scope = fmt::format("core{}", index);
    if (options.shows("pipeline")) add_pipeline(scope + ".pipeline", index, ports.cores[core]);
    if (options.shows("channels")) {
      add_tokens(scope + ".channels", "delivered", [&chanend = ports.chanends[core]] {
        const std::string tokens = delivered_tokens(chanend);
        return tokens.empty() ? tokens : fmt::format("{} to {}", tokens, chanend.channel());
      });
    }
    if (options.shows("pins")) add_pins(scope + ".pins", ports, core);
  }
  if (options.shows("links")) add_links(ports);
  if (options.shows("rtl")) {
    for (const WeftSignal& signal : rtl.signals()) add_rtl_signal(signal);
  }
}

void NodeWaves::sample(uint64_t cycle) {
  const system::Node& node = simulation_.system().nodes[node_];
  if (!lane_.move_to(time_of(node, cycle))) return;
  cycle_ = cycle;
  for (const auto& sampler : samplers_) sampler();
  if (clock_ == nullptr) return;
  lane_.set(*clock_, 1);
  lane_.move_to(time_of(node, cycle) + node.period / 2);
  lane_.set(*clock_, 0);
}

void NodeWaves::add_number(const std::string& scope, const std::string& name, unsigned width,
                           std::function<uint64_t()> value) {
  samplers_.emplace_back([this, &signal = lane_.add(scope, name, width), value = std::move(value),
                          shown = uint64_t{0}]() mutable {
    const uint64_t now = value();
    if (now != shown || signal.value.empty()) lane_.set(signal, shown = now);
  });
}

void NodeWaves::add_tokens(const std::string& scope, const std::string& name,
                           std::function<std::string()> token) {
  samplers_.emplace_back([this, &signal = lane_.add(scope, name, WaveSignal::kText),
                          token = std::move(token), shown = std::string()]() mutable {
    const std::string now = token();
    if (now.empty()) return;
    shown = now == shown ? now + ' ' : now;
    lane_.set_text(signal, shown);
  });
}

// The trace says what enters the pipeline, and nothing in it stalls. An instruction that is
// cancelled keeps its place, and `slot` says so when it reaches the last stage.
void NodeWaves::add_pipeline(const std::string& scope, unsigned core,
                             const trace::core::CoreTrace& trace) {
  std::array<WaveSignal*, kStageNames.size()> stages{};
  for (size_t stage = 0; stage < stages.size(); ++stage) {
    stages[stage] = &lane_.add(scope, kStageNames[stage], WaveSignal::kText);
  }
  samplers_.emplace_back([this, &trace, stages,
                          issued = std::array<trace::core::Issue, kStageNames.size()>{}]() mutable {
    std::shift_right(issued.begin(), issued.end(), 1);
    issued[0] = trace.issue();
    for (size_t stage = 0; stage < stages.size(); ++stage) {
      const auto& issue = issued[stage];
      lane_.set_text(*stages[stage], issue.valid() ? "t" + std::to_string(issue.thread()) : "");
    }
  });
  samplers_.emplace_back([this, &trace, core, &slot = lane_.add(scope, "slot", WaveSignal::kText)] {
    const auto retire = trace.retire();
    lane_.set_text(slot, retire.kind() == trace::core::RetireKind::RetireNone
                             ? fmt::format("({})", kSlotNames[static_cast<size_t>(trace.slot())])
                             : disassembly_at(simulation_, core, retire.pc()));
  });
}

void NodeWaves::add_pins(const std::string& scope, const NodePorts& ports, unsigned core) {
  for (const auto& [name, port] : system::named_ports(simulation_.system().nodes[node_].hardware)) {
    add_number(scope, "port_" + name, port.width, [&ports, core, port = port] {
      const auto field = [&](const Pins& pins) { return pins.get(port.first_pin, port.width); };
      const uint64_t driven = field(ports.pins_enable[core]);
      return (field(ports.pins_out[core]) & driven) | (field(ports.pins_in[core]) & ~driven);
    });
  }
}

void NodeWaves::add_links(const NodePorts& ports) {
  const system::System& system = simulation_.system();
  for (const system::Link& link : system.links) {
    for (const system::Port end : link.ends) {
      if (end.node != node_) continue;
      if (link.code) {
        add_wire_link(ports, end.link);
      } else {
        add_token_link(ports, end.link, fmt::format("link{}", end.link));
      }
    }
  }
  if (node_ == system.host().node) add_token_link(ports, system.host().link, "host");
}

// All five wires are there whatever the code, since a program may change it.
void NodeWaves::add_wire_link(const NodePorts& ports, unsigned link) {
  const std::string scope = fmt::format("link{}", link);
  const auto add_wires = [&](std::string_view direction, const uint8_t& wires) {
    for (unsigned wire = 0; wire < link::wire_count(link::Code::kFiveWire); ++wire) {
      add_number(scope, fmt::format("{}{}", direction, wire), 1,
                 [&wires, wire] { return wires >> wire & 1; });
    }
  };
  add_tokens(scope, "sent", [&trace = ports.links[link]] { return sent_token(trace); });
  add_wires("tx", ports.link_out[link]);
  add_wires("rx", ports.link_in[link]);
  add_tokens(scope, "received", [&trace = ports.links[link]] { return received_token(trace); });
}

void NodeWaves::add_token_link(const NodePorts& ports, unsigned link, const std::string& scope) {
  add_tokens(scope, "sent", [&port = ports.switch_ports[link]] {
    return port.left() ? token_name(port.left_token().bits()) : "";
  });
  add_tokens(scope, "received", [&port = ports.switch_ports[link]] {
    return port.entered() ? token_name(port.entered_token().bits()) : "";
  });
}

void NodeWaves::add_rtl_signal(const WeftSignal& signal) {
  for (const verilated::Element& element : verilated::elements_of(signal)) {
    samplers_.emplace_back(
        [this, &wave = lane_.add(fmt::format("rtl.{}", signal.scope), element.name, signal.width),
         bytes = element.bytes, shown = std::vector<uint8_t>()]() mutable {
          if (std::ranges::equal(bytes, shown)) return;
          shown.assign(bytes.begin(), bytes.end());
          lane_.set_wide(wave, bytes);
        });
  }
}

}  // namespace weft::harness

#include "tb/harness/report/port_misses.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/fabric/node.hpp"
#include "sim/model/machine.hpp"

namespace weft::harness {
namespace {

std::string describe_miss(model::PortMisses::Kind kind, uint64_t count) {
  using enum model::PortMisses::Kind;
  if (kind == WordsLost) {
    return fmt::format("lost {} unread {} before the input", count, count == 1 ? "word" : "words");
  }
  return fmt::format(
      "missed its time {}: {}", count == 1 ? "once" : fmt::format("{} times", count),
      kind == TimeHadPassed ? "that had passed when it was set" : "that came before the output");
}

}  // namespace

bool can_miss_at_ports(const toolchain::Image& image) {
  return std::ranges::any_of(image.instructions(), [](const auto& entry) {
    using enum isa::Opcode;
    const isa::Opcode opcode = entry.second.opcode;
    return opcode == Setpt || opcode == Settw || opcode == Setclk;
  });
}

std::string describe_port_misses(const Simulation& simulation) {
  std::string text;
  for (unsigned core = 0; core < simulation.cores().size(); ++core) {
    const system::CoreLocation& at = simulation.cores()[core];
    fabric::Node* node = simulation.engine().port_watcher(at.node);
    if (node == nullptr) continue;
    for (const model::Port& port : node->core(at.core).machine().resources.ports) {
      for (const auto& [place, tally] : port.misses().tallies()) {
        text += fmt::format("weft: warning: {} of core {} {}\n  at {}, first in cycle {}\n",
                            port.name(), core, describe_miss(place.second, tally.count),
                            simulation.image(core).describe(place.first), tally.first_cycle);
      }
    }
  }
  return text;
}

}  // namespace weft::harness

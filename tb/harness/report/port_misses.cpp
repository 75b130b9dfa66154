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
  return fmt::format("missed its time {}: {}", count == 1 ? "once" : fmt::format("{} times", count),
                     kind == TimeHadPassed ? "the time was set after it had passed"
                                           : "the output came after the time");
}

// The compiler may have copied a line. Its misses count for its first instruction that has any.
model::PortMisses::Tallies by_line(const model::PortMisses::Tallies& tallies,
                                   const toolchain::Image& image) {
  model::PortMisses::Tallies merged;
  for (const auto& [place, tally] : tallies) {
    const toolchain::SourceLine* line = image.line_at(place.first);
    const auto first = std::ranges::find_if(merged, [&, kind = place.second](const auto& entry) {
      const toolchain::SourceLine* other = image.line_at(entry.first.first);
      return entry.first.second == kind && line != nullptr && other != nullptr &&
             line->is_same_line(*other);
    });
    if (first == merged.end()) {
      merged[place] = tally;
    } else {
      first->second = {first->second.count + tally.count,
                       std::min(first->second.first_cycle, tally.first_cycle)};
    }
  }
  return merged;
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
      const toolchain::Image& image = simulation.image(core);
      for (const auto& [place, tally] : by_line(port.misses().tallies(), image)) {
        text += fmt::format("weft: warning: {} of core {} {}\n  at {}, first in cycle {}\n",
                            port.name(), core, describe_miss(place.second, tally.count),
                            image.describe(place.first), tally.first_cycle);
      }
    }
  }
  return text;
}

}  // namespace weft::harness

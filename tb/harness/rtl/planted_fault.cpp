#include "tb/harness/rtl/planted_fault.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

bool spoil_retirement(PlantedFault::Kind kind, trace::core::CoreTrace& core) {
  auto retire = core.retire();
  if (retire.kind() != trace::core::RetireKind::RetireDone) return false;
  if (auto write = retire.first(); kind == PlantedFault::Kind::kRegister && write.valid()) {
    write.set_value(write.value() ^ 1);
    retire.set_first(write);
  }
  if (auto store = retire.store(); kind == PlantedFault::Kind::kStore && store.bytes() != 0) {
    store.set_data(store.data() ^ 0x01010101);
    retire.set_store(store);
  }
  const bool spoilt = retire != core.retire();
  core.set_retire(retire);
  return spoilt;
}

bool drop_token(trace::channel::ChanendTrace& chanend) {
  if (!chanend.moved() || !chanend.from_link()) return false;
  chanend.set_moved(false);
  return true;
}

bool flip_wire(NodePorts& ports) {
  for (size_t link = 0; link < ports.links.size(); ++link) {
    if (ports.links[link].sent()) {
      ports.link_out[link] ^= 1;
      return true;
    }
  }
  return false;
}

bool drop_clock_edge(trace::resource::ResourceTrace& resources) {
  const unsigned rises = resources.clock_rose();
  resources.set_clock_rose(rises & (rises - 1));
  return rises != 0;
}

bool flip_driven_pin(NodePorts& ports) {
  for (size_t word = 0; word < ports.pins_enable[0].words.size(); ++word) {
    if (const uint32_t driven = ports.pins_enable[0].words[word]; driven != 0) {
      ports.pins_out[0].words[word] ^= driven & (0 - driven);
      return true;
    }
  }
  return false;
}

}  // namespace

PlantedFault PlantedFault::parse(const std::string& text, unsigned nodes) {
  constexpr std::array<std::string_view, 6> kNames{"register", "store", "token",
                                                   "wire",     "edge",  "pin"};
  const size_t at = std::min(text.find('@'), text.size());
  const auto* name = std::ranges::find(kNames, text.substr(0, at));
  PlantedFault fault{.kind = static_cast<Kind>(name - kNames.begin())};
  int end = 0;
  std::sscanf(text.c_str() + at, "@%" SCNu64 "%n:%u%n", &fault.from_cycle, &end, &fault.node, &end);
  if (name == kNames.end() || end == 0 || at + end != text.size() ||
      text.find('-') != std::string::npos) {
    support::fail(
        "--plant {}: expected register, store, token, wire, edge or pin, then @CYCLE[:NODE]", text);
  }
  if (fault.node >= nodes) support::fail("--plant {}: the system has no node {}", text, fault.node);
  return fault;
}

bool PlantedFault::strike(NodePorts& ports) const {
  switch (kind) {
    case Kind::kToken:
      return drop_token(ports.chanends[0]);
    case Kind::kWire:
      return flip_wire(ports);
    case Kind::kEdge:
      return drop_clock_edge(ports.resources[0]);
    case Kind::kPin:
      return flip_driven_pin(ports);
    default:
      return spoil_retirement(kind, ports.cores[0]);
  }
}

}  // namespace weft::harness

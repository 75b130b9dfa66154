#include "tb/fit/sizing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "tools/host/units.hpp"
#include "tools/system/board.hpp"
#include "tools/system/parameters.hpp"
#include "tools/system/pins.hpp"
#include "tools/system/reader.hpp"

namespace weft::fit {
namespace {

using system::Hardware;

constexpr uint32_t kLeastRamBytes = 4096;
constexpr unsigned kRuntimesChanends = 2;

void raise_to(unsigned& count, unsigned least) { count = std::max(count, least); }

bool has_ports(const Hardware& hardware) { return !system::named_ports(hardware).empty(); }

// The library's own requests do not count. It makes `main` a burst thread, which `main` can do
// without, and a driver takes a pace only if its rate needs one.
bool asks_for_burst(const toolchain::Image& image) {
  const auto is_request = [&](const std::pair<uint32_t, isa::Instruction>& placed) {
    const auto& [address, instruction] = placed;
    if (instruction.opcode != isa::Opcode::Setsr) return false;
    const toolchain::Symbol* function = image.function_at(address);
    const std::string name = function != nullptr ? function->name : "";
    return (instruction.immediate >> WEFT_SR_BURST & 1U) != 0 && !name.starts_with("__weft") &&
           name != "weft_set_pace";
  };
  const bool has_paced_driver = image.find_symbol("__weft_own_pace") != nullptr;
  return (image.find_symbol("weft_set_pace") != nullptr && !has_paced_driver) ||
         std::ranges::any_of(image.instructions(), is_request);
}

// It keeps what no run can tell: the cores, the Wishbone window and the links' buffers.
Hardware emptied(Hardware hardware) {
  for (const system::CountKey& count : system::kCountKeys) {
    if (!count.key.starts_with("rx_")) hardware.*count.field = count.low;
  }
  for (const system::UnitKey& unit : system::kUnitKeys) {
    if (unit.field != &Hardware::wishbone) hardware.*unit.field = false;
  }
  hardware.plain_ports = UINT32_MAX;
  return hardware;
}

class Sizer {
 public:
  Sizer(const harness::Simulation& simulation, const system::System& given)
      : simulation_(simulation), given_(given) {
    for (const system::Node& node : given.nodes)
      nodes_.push_back({emptied(node.hardware), {}, true});
  }

  std::vector<SizedNode> size(const std::deque<PeakUse>& peaks) {
    provide_links();
    provide_for_devices();
    for (unsigned core = 0; core < peaks.size(); ++core) {
      provide_units(core, peaks[core]);
      provide_resources(core, peaks[core]);
      provide_ram(core, peaks[core]);
      provide_processor_links(core);
      if (peaks[core].addresses_a_memory_server()) server_reason_ = "the run sent it a request";
    }
    for (unsigned index = 0; index < nodes_.size(); ++index) finish(index);
    return std::move(nodes_);
  }

 private:
  SizedNode& node_of(unsigned core) { return nodes_[simulation_.cores()[core].node]; }

  void provide_link(system::Port port) {
    const unsigned links = given_.nodes[port.node].hardware.links;
    Hardware& hardware = nodes_[port.node].hardware;
    if (port.link < links) return raise_to(hardware.links, port.link + 1);
    raise_to(hardware.parallel_ports, port.link - links + 1);
  }

  void provide_links() {
    provide_link(given_.host());
    for (const system::Link& link : given_.links) {
      for (const system::Port end : link.ends) provide_link(end);
    }
    if (!given_.board) return;
    for (const system::LinkPads& link : given_.board->links) provide_link(link.port);
  }

  // Each kind has its own keys, but all name their pins in the same way.
  void provide_for_devices() {
    for (const system::Device& device : given_.devices) {
      const Hardware& old = given_.nodes[device.node].hardware;
      for (const std::string& text : device.settings.all_texts()) {
        if (!system::has_signal(text, old)) continue;
        system::provide_pins(nodes_[device.node].hardware, system::parse_signal(text, old));
      }
    }
  }

  void provide_units(unsigned core, const PeakUse& peak) {
    SizedNode& node = node_of(core);
    const toolchain::Image& image = simulation_.image(core);
    for (const host::UnitUse& use : host::units_used(image)) {
      const auto field =
          std::ranges::find(system::kUnitKeys, use.key, &system::UnitKey::key)->field;
      node.hardware.*field = true;
      node.reasons.emplace(use.key, use.evidence);
      if (field == &Hardware::memory_server) server_reason_ = use.evidence;
    }
    if (simulation_.node_of(core).hardware.burst &&
        (asks_for_burst(image) || peak.takes_a_pace())) {
      node.hardware.burst = true;
      node.reasons.emplace("burst", "the program asks for burst or paced threads");
    }
  }

  void provide_resources(unsigned core, const PeakUse& peak) {
    Hardware& hardware = node_of(core).hardware;
    const unsigned threads = std::max(peak.count(WEFT_TYPE_THREAD), 1U);
    raise_to(hardware.threads, threads);
    raise_to(hardware.timers, peak.count(WEFT_TYPE_TIMER));
    raise_to(hardware.synchronisers, peak.count(WEFT_TYPE_SYNC));
    raise_to(hardware.clock_blocks, peak.count(WEFT_TYPE_CLOCK));
    raise_to(hardware.chanends, peak.count(WEFT_TYPE_CHANEND));
    raise_to(hardware.locks, peak.count(WEFT_TYPE_LOCK));
    for (const uint32_t port : peak.ports())
      system::provide_pins(hardware, system::port_signal(port));
    for (const system::NamedPort& port : system::named_ports(hardware)) {
      const auto is_this = [&](uint32_t id) {
        return system::port_signal(id).first_pin == port.pins.first_pin;
      };
      if (std::ranges::none_of(peak.buffered_ports(), is_this)) continue;
      hardware.plain_ports &= ~(1U << system::port_index(port.name, hardware));
    }
    if (!peak.has_runtime()) return;

    raise_to(hardware.chanends, peak.count(WEFT_TYPE_CHANEND) + kRuntimesChanends);
    node_of(core).reasons["chanends"] = "two are the runtime's";
    // It takes the highest lock if there is any, and needs it only where text can meet other
    // packets.
    if (threads > 1 || peak.count(WEFT_TYPE_LOCK) > 0 || simulation_.cores().size() > 1) {
      raise_to(hardware.locks, peak.count(WEFT_TYPE_LOCK) + 1);
      node_of(core).reasons["locks"] = "one is the runtime's";
    }
    // It prepares the other threads through a synchroniser.
    if (threads > 1) raise_to(hardware.synchronisers, 1);
  }

  void provide_ram(unsigned core, const PeakUse& peak) {
    SizedNode& node = node_of(core);
    uint32_t& bytes = node.hardware.ram_bytes[simulation_.cores()[core].core];
    bytes = std::clamp(std::bit_ceil(peak.ram_bytes()), kLeastRamBytes, bytes);
    std::string& reason = node.reasons["ram_kb"];
    reason += fmt::format("{}{} bytes", reason.empty() ? "" : ", ", peak.ram_bytes());
  }

  void provide_processor_links(unsigned core) {
    const system::CoreLocation& at = simulation_.cores()[core];
    const fabric::Switch& its_switch = simulation_.engine().golden(at.node)->system_switch();
    for (unsigned link = 0; link < given_.nodes[at.node].hardware.processor_links; ++link) {
      if (its_switch.has_carried_a_packet(its_switch.layout().processor_link(at.core, link))) {
        raise_to(node_of(core).hardware.processor_links, link + 1);
      }
    }
  }

  bool needs_switch(unsigned index) const {
    const Hardware& hardware = nodes_[index].hardware;
    const fabric::Switch& its_switch = simulation_.engine().golden(index)->system_switch();
    return simulation_.cores().size() > 1 || hardware.system_links() > 1 ||
           hardware.processor_links > 1 || hardware.memory_server ||
           given_.nodes[index].straps.node_id != 0 ||
           its_switch.has_carried_a_packet(its_switch.layout().control_port());
  }

  void finish(unsigned index) {
    const system::Node& old = given_.nodes[index];
    SizedNode& node = nodes_[index];
    if (!old.loaded) {
      node = {old.hardware};
      return;
    }
    if (!server_reason_.empty()) {
      node.hardware.memory_server = true;
      node.reasons["memory_server"] = server_reason_;
    }
    node.hardware.has_switch = old.hardware.has_switch && needs_switch(index);
    // Every port starts out on the first clock block.
    if (has_ports(node.hardware)) raise_to(node.hardware.clock_blocks, 1);
    for (const system::CountKey& count : system::kCountKeys) {
      node.hardware.*count.field = std::min(node.hardware.*count.field, old.hardware.*count.field);
    }
  }

  const harness::Simulation& simulation_;
  const system::System& given_;
  std::vector<SizedNode> nodes_;
  std::string server_reason_;  // A binary does not show whose memory server it calls.
};

std::string plain_port_names(const Hardware& hardware) {
  const std::vector<system::NamedPort> ports = system::named_ports(hardware);
  std::vector<std::string> plain;
  for (const system::NamedPort& port : ports) {
    if ((hardware.plain_ports >> system::port_index(port.name, hardware) & 1U) == 0) continue;
    plain.push_back('"' + system::upper_case(port.name) + '"');
  }
  return plain.size() == ports.size() ? "\"all\"" : fmt::format("[{}]", fmt::join(plain, ", "));
}

std::string ram_sizes(const Hardware& hardware) {
  std::vector<uint32_t> sizes = hardware.ram_bytes;
  for (uint32_t& size : sizes) size /= 1024;
  return sizes.size() == 1 ? std::to_string(sizes[0]) : fmt::format("[{}]", fmt::join(sizes, ", "));
}

// A reason holds names from the program, which could end the comment or be no valid text.
std::string as_comment(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return "  # " + text;
}

}  // namespace

std::vector<SizedNode> size_nodes(const harness::Simulation& simulation,
                                  const std::deque<PeakUse>& peaks, const system::System& given) {
  return Sizer(simulation, given).size(peaks);
}

std::string keys_of(const SizedNode& node) {
  if (!node.is_measured) return "# Another core boots this node, so it stays as it was.\n";
  const Hardware& hardware = node.hardware;
  const auto line = [&](std::string_view key, const auto& value) {
    const auto reason = node.reasons.find(key);
    return fmt::format("{} = {}{}\n", key, value,
                       reason == node.reasons.end() ? "" : as_comment(reason->second));
  };

  std::string units = "# Units, from the binary:\n";
  for (const system::UnitKey& unit : system::kUnitKeys) {
    if (unit.field == &Hardware::wishbone || unit.field == &Hardware::has_switch) continue;
    units += line(unit.key, hardware.*unit.field);
  }
  std::string counts = "# Counts, from the peak use in one run. Other input may need more:\n" +
                       line("ram_kb", ram_sizes(hardware));
  std::string links = "# Links, from the system:\n";
  for (const system::CountKey& count : system::kCountKeys) {
    if (count.key.starts_with("rx_")) continue;
    const bool is_link =
        count.field == &Hardware::links || count.field == &Hardware::parallel_ports;
    (is_link ? links : counts) += line(count.key, hardware.*count.field);
  }
  counts += line("plain_ports", plain_port_names(hardware)) + line("switch", hardware.has_switch);
  return units + counts + links;
}

}  // namespace weft::fit

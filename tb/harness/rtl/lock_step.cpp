#include "tb/harness/rtl/lock_step.hpp"

namespace weft::harness {
namespace {

checkers::NodeTraces trace_of(const NodePorts& ports) {
  std::vector<checkers::CorePins> pins;
  pins.reserve(ports.cores.size());
  for (size_t core = 0; core < ports.cores.size(); ++core) {
    pins.push_back(
        {ports.pins_in[core].words, ports.pins_out[core].words, ports.pins_enable[core].words,
         checkers::BusPins{ports.bus_cycle[core], ports.bus_strobe[core], ports.bus_write[core],
                           ports.bus_address[core], ports.bus_select[core],
                           ports.bus_data_out[core], ports.bus_data_in[core], ports.bus_ack[core],
                           ports.bus_error[core]}});
  }
  return {.cores = ports.cores,
          .resources = ports.resources,
          .chanends = ports.chanends,
          .servers = ports.servers,
          .pins = std::move(pins),
          .system_switch = ports.system_switch.data(),
          .ports = ports.switch_ports,
          .links = ports.links,
          .wires_in = ports.link_in,
          .wires_out = ports.link_out};
}

}  // namespace

LockStep::LockStep(const system::Node& description, VerilatedNode& rtl, uint64_t first_cycle)
    : golden_(description), checker_(golden_, trace_of(rtl.ports())), first_cycle_(first_cycle) {
  for (unsigned core = 0; core < golden_.cores(); ++core) {
    std::vector<uint8_t> ram(description.hardware.ram_bytes[core]);
    rtl.read(core, WEFT_RAM_BASE, ram);
    golden_.core(core).write(WEFT_RAM_BASE, ram);
  }
}

}  // namespace weft::harness

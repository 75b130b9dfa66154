#include "tools/synthesis/system_module.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tools/synthesis/ram_image.hpp"
#include "tools/system/board.hpp"
#include "tools/system/parameters.hpp"

namespace weft::synthesis {
namespace {

using enum verilog::Direction;
using verilog::instance;

constexpr unsigned kTokenBits = 9;
constexpr unsigned kLinkWires = 5;

// A link that leaves the chip starts at 4 clocks a symbol, which is slow enough for jumper wires.
constexpr std::uint32_t kOffChipXlink =
    1U << WEFT_XLINK_ENABLE | 3U << WEFT_XLINK_SYMBOL_GAP | 2U << WEFT_XLINK_TOKEN_GAP;

struct BusSignal {
  const char* name;
  unsigned width;
  bool from_master;
};
constexpr BusSignal kBus[] = {{"cyc", 1, true},   {"stb", 1, true},  {"we", 1, true},
                              {"adr", 32, true},  {"sel", 4, true},  {"dat", 32, true},
                              {"dat", 32, false}, {"ack", 1, false}, {"err", 1, false}};

// A signal's name at the master's port, and at the slave's.
std::string master_port(const BusSignal& signal) {
  return fmt::format("wb_{}_{}", signal.name, signal.from_master ? 'o' : 'i');
}
std::string slave_port(const BusSignal& signal) {
  return fmt::format("wb_{}_{}", signal.name, signal.from_master ? 'i' : 'o');
}

class SystemWriter {
 public:
  SystemWriter(const system::System& system, bool runs_ram)
      : system_(system), cores_(system.cores()), runs_ram_(runs_ram) {}

  SystemModule write(HostPort host) {
    add_port("clk_i", kInput);
    add_port("rst_ni", kInput);
    line("wire run_n, boot;");
    for (unsigned node = 0; node < system_.nodes.size(); ++node) add_node(node);
    if (host == HostPort::kTokens) {
      add_token_host();
    } else {
      add_wishbone_host();
    }
    for (unsigned core = 0; core < cores_.size(); ++core) add_surroundings(core);
    for (unsigned node = 0; node < system_.nodes.size(); ++node) join_links(node);
    return std::move(result_);
  }

 private:
  template <typename... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    result_.top.body += "  " + fmt::format(format, std::forward<Args>(args)...) + "\n";
  }

  void add_port(const std::string& name, verilog::Direction direction, unsigned width = 1) {
    result_.top.ports.push_back({name, direction, width});
  }

  // Each port of a node is joined to a net of the same name, after the node's.
  static std::string net(unsigned node, std::string_view port) {
    return fmt::format("n{}_{}", node, port);
  }
  static std::string net(unsigned node, std::string_view port, unsigned index) {
    return fmt::format("{}[{}]", net(node, port), index);
  }

  unsigned first_core_of(unsigned node) const {
    return std::ranges::find(cores_, node, &system::CoreLocation::node) - cores_.begin();
  }

  std::uint32_t xlink_strap(system::Port port) const {
    const system::Node& node = system_.nodes[port.node];
    if (port.link >= node.hardware.links || system_.far_end(port)) {
      return node.straps.links[port.link].xlink;
    }
    if (!system_.board) return kOffChipXlink | link::xlink_bits(link::Code::kFiveWire);
    const auto pads = std::ranges::find(system_.board->links, port, &system::LinkPads::port);
    if (pads == system_.board->links.end()) return 0;
    const auto code = std::ranges::find(link::kCodes, pads->inputs.size(), link::wire_count);
    return kOffChipXlink | link::xlink_bits(*code);
  }

  // A codes_t, whose bits are in the order of link::Code.
  unsigned built_codes(unsigned node) const {
    if (!system_.board) return (1U << link::kCodes.size()) - 1;
    unsigned codes = 0;
    for (const link::Code code : system_.board->codes) codes |= 1U << static_cast<unsigned>(code);
    for (unsigned link = 0; link < system_.nodes[node].hardware.links; ++link) {
      const std::uint32_t xlink = xlink_strap({node, link});
      if (xlink != 0) codes |= 1U << static_cast<unsigned>(link::code_of_xlink(xlink));
    }
    return codes != 0 ? codes : 1;
  }

  std::vector<std::string> parameters_of(unsigned node) const {
    const system::Hardware& hardware = system_.nodes[node].hardware;
    std::vector<std::string> parameters{fmt::format(".Codes(5'b{:05b})", built_codes(node))};
    for (const auto& [name, value] : system::node_parameters(hardware)) {
      // A number without a size is signed.
      parameters.push_back(fmt::format(".{}({}{})", name, value > INT32_MAX ? "32'd" : "", value));
    }
    for (unsigned core = 0; runs_ram_ && core < hardware.cores(); ++core) {
      parameters.push_back(fmt::format(".RamImage{}(\"{}\")", core == 0 ? "" : std::to_string(core),
                                       ram_prefix(first_core_of(node) + core)));
    }
    return parameters;
  }

  // The first node with each period names its clock. The reset and `boot` cross into it.
  void add_clock(unsigned node) {
    const auto& nodes = system_.nodes;
    const unsigned first =
        std::ranges::find(nodes, nodes[node].period, &system::Node::period) - nodes.begin();
    line("wire n{0}_clk, n{0}_rst_n, n{0}_boot;", node);
    if (first != node) {
      line("assign {{n{0}_clk, n{0}_rst_n, n{0}_boot}} = {{n{1}_clk, n{1}_rst_n, n{1}_boot}};",
           node, first);
    } else if (node == 0) {
      line("assign {{n0_clk, n0_rst_n, n0_boot}} = {{clk_i, run_n, boot}};");
    } else {
      add_port(fmt::format("node{}_clk_i", node), kInput);
      line("assign n{0}_clk = node{0}_clk_i;", node);
      line(
          "weft_sync #(.Width(2)) u_sync{0} (.clk_i(n{0}_clk), .async_i({{run_n, boot}}), "
          ".sync_o({{n{0}_rst_n, n{0}_boot}}));",
          node);
    }
  }

  // The loader expects every node to be number 0, with no link yet in any direction. It writes the
  // table of directions before it needs it, so that can stay a constant.
  void add_straps(unsigned node) {
    const system::Straps& straps = system_.nodes[node].straps;
    for (unsigned link = 0; link < straps.links.size(); ++link) {
      const std::uint32_t slink = straps.links[link].slink;
      line("assign {} = n{}_boot ? 16'h{:04x} : 16'h{:04x};", net(node, "strap_slink_i", link),
           node, slink & 1U << WEFT_SLINK_COMPAT, slink);
      line("assign {} = 32'h{:08x};", net(node, "strap_xlink_i", link), xlink_strap({node, link}));
    }
  }

  void add_node(unsigned index) {
    const system::Node& node = system_.nodes[index];
    const system::Hardware& hardware = node.hardware;
    result_.top.body += fmt::format("\n  // Node {}\n", index);
    add_clock(index);
    std::vector<std::string> connections{
        fmt::format(".clk_i(n{}_clk)", index), fmt::format(".rst_ni(n{}_rst_n)", index),
        fmt::format(".strap_node_id_i(n{}_boot ? 16'h0000 : 16'h{:04x})", index,
                    node.straps.node_id),
        fmt::format(".strap_dir_i(64'h{:016x})", node.straps.directions),
        fmt::format(".strap_boot_link_i({})", node.loaded ? net(index, "boot") : "1'b1")};
    const auto add_array = [&](const std::string& port, unsigned width, unsigned count) {
      line("{}[{}];", verilog::wire(net(index, port), width), std::max(count, 1U));
      connections.push_back(fmt::format(".{}({})", port, net(index, port)));
    };
    add_array("strap_slink_i", 16, hardware.system_links());
    add_array("strap_xlink_i", 32, hardware.system_links());
    for (const char* port : {"link_i", "link_o"}) add_array(port, kLinkWires, hardware.links);
    for (const std::string port :
         {"in_valid_i", "in_ready_o", "in_token_i", "out_valid_o", "out_ready_i", "out_token_o"}) {
      add_array("parallel_" + port, port.find("token") != std::string::npos ? kTokenBits : 1,
                hardware.parallel_ports);
    }
    for (const char* port : {"pins_i", "pins_o", "pins_oe_o"}) {
      add_array(port, system::kCorePins, hardware.cores());
    }
    for (const BusSignal& signal : kBus) {
      add_array(master_port(signal), signal.width, hardware.cores());
    }
    add_straps(index);
    line("// verilator lint_off PINMISSING");
    line("// The clock never stops, and nothing reads the traces.");
    result_.top.body +=
        instance("weft_node", parameters_of(index), fmt::format("u_node{}", index), connections);
    line("// verilator lint_on PINMISSING");
  }

  // The port has `stall` in place of `ready`, so that a host that is tied off blocks nothing.
  void add_token_host() {
    if (runs_ram_) add_port("boot_i", kInput);
    add_port("host_valid_i", kInput);
    add_port("host_token_i", kInput, kTokenBits);
    add_port("host_ready_o", kOutput);
    add_port("host_valid_o", kOutput);
    add_port("host_token_o", kOutput, kTokenBits);
    add_port("host_stall_i", kInput);
    line("assign {{run_n, boot}} = {{rst_ni, {}}};", runs_ram_ ? "boot_i" : "1'b1");
    line("assign n0_parallel_in_valid_i[0] = host_valid_i;");
    line("assign n0_parallel_in_token_i[0] = host_token_i;");
    line("assign host_ready_o = n0_parallel_in_ready_o[0];");
    line("assign host_valid_o = n0_parallel_out_valid_o[0];");
    line("assign host_token_o = n0_parallel_out_token_o[0];");
    line("assign n0_parallel_out_ready_i[0] = !host_stall_i;");
  }

  void add_wishbone_host() {
    static const std::vector<verilog::Port> kPorts{
        {"cyc_i", kInput},     {"stb_i", kInput},      {"we_i", kInput},   {"adr_i", kInput, 2},
        {"dat_i", kInput, 32}, {"dat_o", kOutput, 32}, {"ack_o", kOutput}, {"irq_o", kOutput}};
    std::vector<std::string> connections{".clk_i",
                                         ".rst_ni",
                                         ".node_rst_no(run_n)",
                                         ".boot_o(boot)",
                                         ".out_valid_o(n0_parallel_in_valid_i[0])",
                                         ".out_ready_i(n0_parallel_in_ready_o[0])",
                                         ".out_token_o(n0_parallel_in_token_i[0])",
                                         ".in_valid_i(n0_parallel_out_valid_o[0])",
                                         ".in_ready_o(n0_parallel_out_ready_i[0])",
                                         ".in_token_i(n0_parallel_out_token_o[0])"};
    for (const verilog::Port& port : kPorts) {
      add_port("host_" + port.name, port.direction, port.width);
      connections.push_back(fmt::format(".{0}(host_{0})", port.name));
    }
    result_.top.body += instance(
        "weft_host_wishbone", {fmt::format(".HasProgram({:d})", runs_ram_)}, "u_host", connections);
  }

  // Returns the pins that the device drives, which it puts on the net `name`_levels.
  std::bitset<system::kCorePins> add_device(unsigned index, unsigned core) {
    const system::Device& device = system_.devices[index];
    const verilog::UserLogic& logic = result_.logic.emplace_back(device);
    verilog::Wrapper wrapper =
        verilog::wrap(logic, verilog::ports_of_top(logic), system_.nodes[device.node].hardware,
                      fmt::format("weft_device{}", index));
    std::vector<std::string> connections{
        fmt::format(".clk_i(n{}_clk)", device.node), fmt::format(".rst_ni(n{}_rst_n)", device.node),
        fmt::format(".levels_i(c{}_levels)", core), fmt::format(".levels_o(d{}_levels)", index)};
    for (const BusSignal& signal : kBus) {
      const bool is_joined = signal.from_master || device.settings.has("wishbone");
      connections.push_back(
          fmt::format(".{}({})", slave_port(signal),
                      is_joined ? net(device.node, master_port(signal), device.core) : ""));
    }
    for (const verilog::Port& port : wrapper.free_ports) {
      const std::string name = device_prefix(system_, index) + port.name;
      if (std::ranges::count(result_.top.ports, name, &verilog::Port::name) != 0) {
        device.settings.fail("name", fmt::format("weft_system would have two ports named {}; give "
                                                 "this device another 'name'",
                                                 name));
      }
      add_port(name, port.direction, port.width);
      wrapper.module.ports.push_back({verilog::free_net(port), port.direction, port.width});
      connections.push_back(fmt::format(".{}({})", verilog::free_net(port), name));
    }
    line("{};", verilog::wire(fmt::format("d{}_levels", index), system::kCorePins));
    result_.top.body +=
        instance(wrapper.module.name, {}, fmt::format("u_device{}", index), connections);
    result_.wrappers.push_back(std::move(wrapper.module));
    return wrapper.drives;
  }

  // A pin has the core's level if the core drives it, or else a device's, or else the outside's.
  void add_surroundings(unsigned core) {
    const system::CoreLocation& at = cores_[core];
    const system::Hardware& hardware = system_.nodes[at.node].hardware;
    const std::string prefix = core_prefix(system_, core);
    result_.top.body += fmt::format("\n  // What is around core {}\n", core);
    line("wire [{0}:0] c{1}_levels, c{1}_driven, c{1}_outputs;", system::kCorePins - 1, core);

    std::vector<std::string> inputs(system::kCorePins, "1'b0");
    for (const auto& [name, pins] : system::named_ports(hardware)) {
      const std::string port = fmt::format("{}port_{}", prefix, name);
      add_port(port + "_i", kInput, pins.width);
      add_port(port + "_o", kOutput, pins.width);
      add_port(port + "_oe_o", kOutput, pins.width);
      line("assign {}_o = c{}_outputs[{}+:{}];", port, core, pins.first_pin, pins.width);
      line("assign {}_oe_o = c{}_driven[{}+:{}];", port, core, pins.first_pin, pins.width);
      for (unsigned bit = 0; bit < pins.width; ++bit) {
        inputs[pins.first_pin + bit] = port + (pins.width == 1 ? "_i" : fmt::format("_i[{}]", bit));
      }
    }

    std::bitset<system::kCorePins> by_devices;
    bool has_slave = false;
    for (unsigned index = 0; index < system_.devices.size(); ++index) {
      const system::Device& device = system_.devices[index];
      if (device.kind != "verilog" || device.node != at.node || device.core != at.core) continue;
      if (device.settings.has("wishbone") && std::exchange(has_slave, true)) {
        device.settings.fail("wishbone", "a core takes one Wishbone device");
      }
      const auto drives = add_device(index, core);
      if ((drives & by_devices).any()) {
        device.settings.fail("signals", "another device drives the same pin");
      }
      by_devices |= drives;
      for (unsigned pin = 0; pin < system::kCorePins; ++pin) {
        if (drives[pin]) inputs[pin] = fmt::format("d{}_levels[{}]", index, pin);
      }
    }

    const std::string in = net(at.node, "pins_i", at.core);
    const std::string out = net(at.node, "pins_o", at.core);
    const std::string enable = net(at.node, "pins_oe_o", at.core);
    const std::string mask = fmt::format("{}'b{}", system::kCorePins, by_devices.to_string());
    line("assign {} = {};", in, verilog::concatenation(inputs));
    line("assign c{0}_levels = {1} & {2} | ~{1} & {3};", core, enable, out, in);
    line("assign c{}_driven = {} | {};", core, enable, mask);
    line("assign c{0}_outputs = c{0}_levels & {1} | {2} & ~{1};", core, mask, out);
    if (!has_slave) add_bus_ports(core);
  }

  void add_bus_ports(unsigned core) {
    const system::CoreLocation& at = cores_[core];
    for (const BusSignal& signal : kBus) {
      const std::string inner = net(at.node, master_port(signal), at.core);
      const std::string outer = core_prefix(system_, core) + master_port(signal);
      if (!system_.nodes[at.node].hardware.wishbone) {
        if (!signal.from_master) line("assign {} = '0;", inner);
        continue;
      }
      add_port(outer, signal.from_master ? kOutput : kInput, signal.width);
      line("assign {} = {};", signal.from_master ? outer : inner,
           signal.from_master ? inner : outer);
    }
  }

  void join_wires(system::Port port) {
    const std::string in = net(port.node, "link_i", port.link);
    if (const std::optional<system::Port> far = system_.far_end(port)) {
      return line("assign {} = {};", in, net(far->node, "link_o", far->link));
    }
    const std::string prefix = link_prefix(system_, port);
    add_port(prefix + "i", kInput, kLinkWires);
    add_port(prefix + "o", kOutput, kLinkWires);
    line("assign {} = {}i;", in, prefix);
    line("assign {}o = {};", prefix, net(port.node, "link_o", port.link));
  }

  // The buffer is there so that no path runs from one node's logic into another's.
  void join_parallel_port(unsigned node, unsigned slot) {
    const system::Port port{node, system_.nodes[node].hardware.links + slot};
    if (port == system_.host()) return;
    const std::optional<system::Port> far = system_.far_end(port);
    if (!far) {
      for (const char* input : {"in_valid_i", "in_token_i", "out_ready_i"}) {
        line("assign n{}_parallel_{}[{}] = '0;", node, input, slot);
      }
      return;
    }
    const unsigned far_slot = far->link - system_.nodes[far->node].hardware.links;
    line(
        "weft_skid_buffer #(.Width({0})) u_buffer{1}_{2} (\n"
        "    .clk_i(n{1}_clk), .rst_ni(n{1}_rst_n),\n"
        "    .in_valid_i(n{3}_parallel_out_valid_o[{4}]), "
        ".in_ready_o(n{3}_parallel_out_ready_i[{4}]),\n"
        "    .in_data_i(n{3}_parallel_out_token_o[{4}]), "
        ".out_data_o(n{1}_parallel_in_token_i[{2}]),\n"
        "    .out_valid_o(n{1}_parallel_in_valid_i[{2}]), "
        ".out_ready_i(n{1}_parallel_in_ready_o[{2}])\n  );",
        kTokenBits, node, slot, far->node, far_slot);
  }

  // An array for a count of 0 has one entry, which is tied off.
  void join_links(unsigned node) {
    const system::Hardware& hardware = system_.nodes[node].hardware;
    result_.top.body += fmt::format("\n  // The links of node {}\n", node);
    if (hardware.links == 0) line("assign {} = '0;", net(node, "link_i", 0));
    for (unsigned link = 0; link < hardware.links; ++link) join_wires({node, link});
    for (unsigned slot = 0; slot < std::max(hardware.parallel_ports, 1U); ++slot) {
      join_parallel_port(node, slot);
    }
  }

  const system::System& system_;
  std::vector<system::CoreLocation> cores_;
  bool runs_ram_;
  SystemModule result_{{"weft_system"}, {}, {}};
};

}  // namespace

system::System with_shared_clocks(system::System system) {
  for (system::Node& node : system.nodes) {
    node.period = std::ranges::find_if(system.nodes, [&](const system::Node& other) {
                    return std::abs(1.0 * other.period / node.period - 1) < 0.02;
                  })->period;
  }
  return system;
}

SystemModule system_module(const system::System& system, bool runs_ram, HostPort host) {
  return SystemWriter(system, runs_ram).write(host);
}

std::string core_prefix(const system::System& system, unsigned core) {
  return system.cores().size() == 1 ? "" : fmt::format("core{}_", core);
}

std::string link_prefix(const system::System& system, system::Port port) {
  return (system.nodes.size() == 1 ? "" : fmt::format("node{}_", port.node)) +
         fmt::format("link{}_", port.link);
}

std::string device_prefix(const system::System& system, unsigned device) {
  const system::Device& at = system.devices[device];
  unsigned core = at.core;
  for (unsigned node = 0; node < at.node; ++node) core += system.nodes[node].hardware.cores();
  return core_prefix(system, core) + at.settings.text("name", at.settings.text("top")) + "_";
}

}  // namespace weft::synthesis

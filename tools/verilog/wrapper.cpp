// Joins each port of the user's module to what the device's settings name for it.
#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "tools/support/error.hpp"
#include "tools/verilog/user_logic.hpp"

namespace weft::verilog {
namespace {

using enum Direction;

const std::vector<Port> kWrapperPorts{{"clk_i", kInput},
                                      {"rst_ni", kInput},
                                      {"levels_i", kInput, system::kCorePins},
                                      {"levels_o", kOutput, system::kCorePins},
                                      {"wb_cyc_i", kInput},
                                      {"wb_stb_i", kInput},
                                      {"wb_we_i", kInput},
                                      {"wb_adr_i", kInput, 32},
                                      {"wb_sel_i", kInput, 4},
                                      {"wb_dat_i", kInput, 32},
                                      {"wb_dat_o", kOutput, 32},
                                      {"wb_ack_o", kOutput},
                                      {"wb_err_o", kOutput}};

// What slaves call each Wishbone signal, after the prefix and without "_i" or "_o".
using BusNames = std::map<std::string, std::string>;
const BusNames kBusInputs{{"cyc", "cyc"},   {"stb", "stb"},   {"we", "we"},    {"sel", "sel"},
                          {"adr", "adr"},   {"addr", "adr"},  {"dat", "dat"},  {"data", "dat"},
                          {"dat_w", "dat"}, {"wdata", "dat"}, {"wdat", "dat"}, {"cti", "tag"},
                          {"bte", "tag"},   {"lock", "tag"}};
const BusNames kBusOutputs{{"ack", "ack"},  {"err", "err"},   {"stall", "stall"}, {"dat", "dat"},
                           {"data", "dat"}, {"dat_r", "dat"}, {"rdata", "dat"},   {"rdat", "dat"}};

// The master holds STB until it has an answer, but a pipelined slave must see it only once.
constexpr std::string_view kPipelinedStrobe = R"(  reg taken_q;
  always @(posedge clk_i) taken_q <= wb_stb_i && !wb_ack_o && !wb_err_o && (taken_q || !{});
  assign strobe = wb_stb_i && !taken_q;
)";

class WrapperWriter {
 public:
  WrapperWriter(const UserLogic& logic, const std::vector<Port>& ports,
                const system::Hardware& hardware)
      : logic_(logic), settings_(logic.settings), ports_(ports), hardware_(hardware) {}

  Wrapper write(const std::string& name) {
    join_control("clock", "clk_i");
    join_control("reset", "!rst_ni");
    join_control("reset_n", "rst_ni");
    const system::Table signals = settings_.table("signals");
    for (const std::string& key : signals.keys()) join_to_pins(signals, key);
    join_bus();
    const system::Table pads = settings_.table("pins");
    for (const std::string& key : pads.keys()) check_pads(pads, key);

    std::vector<std::string> parameters;
    parameters.reserve(logic_.parameters.size());
    for (const auto& [parameter, value] : logic_.parameters) {
      parameters.push_back(fmt::format(".{}({})", parameter, value));
    }
    std::vector<std::string> connections;
    for (const Port& port : ports_) {
      const bool is_free = !inputs_.contains(port.name);
      if (is_free) wrapper_.free_ports.push_back(port);
      connections.push_back(
          fmt::format(".{}({})", port.name, is_free ? free_net(port) : inputs_[port.name]));
    }
    body_ += fmt::format("  assign levels_o = {};\n", levels());
    wrapper_.module = {name, kWrapperPorts,
                       body_ + instance(logic_.top, parameters, "u_logic", connections)};
    return wrapper_;
  }

 private:
  const Port& port_named(const system::Table& table, std::string_view key,
                         const std::string& name) const {
    const auto found = std::ranges::find(ports_, name, &Port::name);
    if (found != ports_.end()) return *found;
    std::vector<std::string> names;
    names.reserve(ports_.size());
    for (const Port& port : ports_) names.push_back(port.name);
    table.fail(key, fmt::format("{} has no port '{}'; its ports are {}", logic_.top, name,
                                fmt::join(names, ", ")));
  }

  void join_input(const system::Table& table, std::string_view key, const Port& port,
                  const std::string& value) {
    if (!inputs_.emplace(port.name, value).second) {
      table.fail(key, fmt::format("the input '{}' is joined to two things", port.name));
    }
  }

  void join_control(std::string_view key, const std::string& value) {
    for (const std::string& name : settings_.texts(key)) {
      const Port& port = port_named(settings_, key, name);
      if (port.direction != kInput || port.width != 1) {
        settings_.fail(key, fmt::format("'{}' must be an input of one bit", name));
      }
      join_input(settings_, key, port, value);
    }
  }

  void join_to_pins(const system::Table& table, const std::string& key) {
    const Port& port = port_named(table, key, key);
    if (port.direction == kInout) {
      table.fail(key, fmt::format("'{}' is an inout, but an FPGA has no two-way wire inside; give "
                                  "the module an input and an output",
                                  key));
    }
    std::vector<unsigned> pins;
    std::vector<std::string> levels;
    for (const std::string& name : table.texts(key)) {
      system::Signal signal;
      try {
        signal = system::parse_signal(name, hardware_);
      } catch (const support::Error& error) {
        table.fail(key, error.what());
      }
      levels.push_back(fmt::format("levels_i[{}+:{}]", signal.first_pin, signal.width));
      for (unsigned bit = 0; bit < signal.width; ++bit) pins.push_back(signal.first_pin + bit);
    }
    if (pins.size() != port.width) {
      table.fail(key, fmt::format("'{}' has a width of {}, but {} has {}", key, port.width,
                                  fmt::join(table.texts(key), " with "), pins.size()));
    }
    if (port.direction == kInput) {
      for (const unsigned pin : pins) wrapper_.reads.set(pin);
      return join_input(table, key, port, concatenation(levels));
    }
    for (unsigned bit = 0; bit < port.width; ++bit) {
      if (wrapper_.drives[pins[bit]]) table.fail(key, "another output drives the same pin");
      wrapper_.drives.set(pins[bit]);
      drivers_[pins[bit]] = free_net(port) + (port.width == 1 ? "" : fmt::format("[{}]", bit));
    }
  }

  std::string levels() const {
    std::vector<std::string> parts;
    unsigned next = 0;
    for (const auto& [pin, driver] : drivers_) {
      if (pin > next) parts.push_back(fmt::format("{}'b0", pin - next));
      parts.push_back(driver);
      next = pin + 1;
    }
    if (next < system::kCorePins) parts.push_back(fmt::format("{}'b0", system::kCorePins - next));
    return concatenation(parts);
  }

  void check_pads(const system::Table& table, const std::string& key) const {
    port_named(table, key, key);
    if (inputs_.contains(key)) {
      table.fail(key, fmt::format("the input '{}' is joined to two things", key));
    }
  }

  // Which Wishbone signal a port is, or "" for none.
  std::string bus_role(const Port& port) const {
    static const std::regex kSuffix("_[io]$");
    const std::string prefix = settings_.text("wishbone");
    std::string name = port.name;
    if (!name.starts_with(prefix) || prefix.empty()) {
      if (name.starts_with("i_") || name.starts_with("o_")) name.erase(0, 2);
    }
    if (!name.starts_with(prefix) || inputs_.contains(port.name)) return "";
    name.erase(0, name.find_first_not_of('_', prefix.size()));
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    const BusNames& names = port.direction == kInput ? kBusInputs : kBusOutputs;
    const auto found = names.find(std::regex_replace(name, kSuffix, ""));
    return found == names.end() ? "" : found->second;
  }

  std::string bus_input(const Port& port, const std::string& role) const {
    if (role == "tag") return fmt::format("{}'b0", port.width);
    if (role == "stb") return "strobe";
    const unsigned lowest = role != "adr"                                ? 0
                            : settings_.boolean("word_addresses", false) ? 2
                                                                         : port.lowest_bit;
    const unsigned available = role == "adr" || role == "dat" ? 32 : role == "sel" ? 4 : 1;
    if (port.width > available) {
      settings_.fail("wishbone", fmt::format("'{}' has {} bits, but the bus has {}", port.name,
                                             port.width, available));
    }
    return fmt::format("wb_{}_i >> {}", role, lowest);
  }

  void join_bus() {
    std::map<std::string, std::string> outputs;
    bool has_request = false;
    body_ += "  wire strobe;\n";
    for (const Port& port : ports_) {
      const std::string role = settings_.has("wishbone") ? bus_role(port) : "";
      if (role.empty()) continue;
      if (port.direction != kInput) {
        outputs[role] = free_net(port);
        continue;
      }
      has_request = has_request || role == "stb" || role == "cyc";
      body_ +=
          fmt::format("  {} = {};\n", wire("bus_" + port.name, port.width), bus_input(port, role));
      join_input(settings_, "wishbone", port, "bus_" + port.name);
    }
    if (settings_.has("wishbone")) {
      if (!hardware_.wishbone) {
        settings_.fail("wishbone", "this device needs wishbone = true on its node");
      }
      if (!has_request || !outputs.contains("ack")) {
        settings_.fail("wishbone", fmt::format("{0} is no Wishbone slave: it needs an input {1}stb "
                                               "or {1}cyc, and an output {1}ack",
                                               logic_.top, settings_.text("wishbone")));
      }
    }
    for (const char* role : {"dat", "ack", "err"}) {
      body_ += fmt::format("  assign wb_{}_o = {};\n", role,
                           outputs.contains(role) ? outputs[role] : "0");
    }
    body_ += outputs.contains("stall") ? fmt::format(kPipelinedStrobe, outputs["stall"])
                                       : "  assign strobe = wb_stb_i;\n";
  }

  const UserLogic& logic_;
  const system::Table& settings_;
  const std::vector<Port>& ports_;
  const system::Hardware& hardware_;
  std::map<std::string, std::string> inputs_;  // what each joined input is given
  std::map<unsigned, std::string> drivers_;    // by pin
  std::string body_;
  Wrapper wrapper_;
};

}  // namespace

std::string free_net(const Port& port) { return "logic_" + port.name; }

Wrapper wrap(const UserLogic& logic, const std::vector<Port>& ports,
             const system::Hardware& hardware, const std::string& name) {
  return WrapperWriter(logic, ports, hardware).write(name);
}

}  // namespace weft::verilog

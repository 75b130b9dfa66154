#include "tools/synthesis/board_module.hpp"

#include <fmt/format.h>
#include <weft/serial.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <regex>

#include "tools/synthesis/pll.hpp"
#include "tools/synthesis/system_module.hpp"

namespace weft::synthesis {
namespace {

using system::Pad;

constexpr double kPicosecondMhz = 1e6;
constexpr unsigned kFewestClocksPerBit = 8;
constexpr double kLargestBaudError = 0.02;

class BoardWriter {
 public:
  BoardWriter(const system::System& system, const verilog::Module& inner)
      : system_(system), board_(*system.board), inner_(inner) {}

  BoardModule write() {
    for (const std::string& statement : board_.statements) result_.constraints += statement + "\n";
    statement("wire clk, locked, pull_shared_reset, unused_uart, host_ready;");
    for (const verilog::Port& port : inner_.ports) {
      if (port.direction == verilog::Direction::kInout) continue;
      statement("{};", verilog::wire(port.name, port.width));
    }
    add_clock();
    add_support();
    for (const Pad& pad : board_.held_high) drive(pad, "1'b1");
    for (const Pad& pad : board_.held_low) drive(pad, "1'b0");
    for (const system::PortPad& port : board_.ports) add_port_pad(port);
    for (const system::LinkPads& link : board_.links) add_link_pads(link);
    for (const system::DevicePads& device : board_.devices) add_device_pads(device);
    add_system();
    return std::move(result_);
  }

 private:
  template <typename... Args>
  void statement(fmt::format_string<Args...> format, Args&&... args) {
    result_.top.body += "  " + fmt::format(format, std::forward<Args>(args)...) + "\n";
  }

  // Returns the name of its port.
  std::string add_pad(const Pad& pad, verilog::Direction direction) {
    constexpr std::array kPullModes{"NONE", "DOWN", "UP"};
    std::string name = "pad_" + pad.site;
    result_.top.ports.push_back({name, direction});
    result_.pads.push_back(pad);
    std::map<std::string, std::string> buffer = pad.buffer;
    buffer["PULLMODE"] = kPullModes[static_cast<size_t>(pad.pull)];
    result_.constraints +=
        fmt::format("LOCATE COMP \"{0}\" SITE \"{1}\";\nIOBUF PORT \"{0}\"", name, pad.site);
    for (const auto& [key, value] : buffer)
      result_.constraints += fmt::format(" {}={}", key, value);
    result_.constraints += ";\n";
    return name;
  }

  static std::string through(const Pad& pad, const std::string& level) {
    return pad.inverted ? fmt::format("!({})", level) : level;
  }

  std::string sense(const Pad& pad) {
    return through(pad, add_pad(pad, verilog::Direction::kInput));
  }

  void drive(const Pad& pad, const std::string& level) {
    statement("assign {} = {};", add_pad(pad, verilog::Direction::kOutput), through(pad, level));
  }

  // Returns the level on the pad, whoever drives it.
  std::string drive_while(const Pad& pad, const std::string& enable, const std::string& level) {
    const std::string name = add_pad(pad, verilog::Direction::kInout);
    statement("assign {} = {} ? {} : 1'bz;", name, enable, through(pad, level));
    return through(pad, name);
  }

  // A system file's `mhz` is known only to the picosecond of its period.
  bool is_node_clock(double mhz) const {
    return std::llround(kPicosecondMhz / mhz) == std::llround(system_.nodes.front().period);
  }

  Pll choose_pll() const {
    const double oscillator = board_.oscillator_mhz;
    const double wanted = kPicosecondMhz / system_.nodes.front().period;
    double below = 0;
    double above = INFINITY;
    for (const Pll& pll : pll_settings(oscillator)) {
      const double mhz = pll.output_mhz(oscillator);
      if (is_node_clock(mhz)) return pll;
      (mhz < wanted ? below : above) = mhz < wanted ? std::max(below, mhz) : std::min(above, mhz);
    }
    std::vector<std::string> nearest;
    if (below > 0) nearest.push_back(fmt::format("{:.7g}", below));
    if (std::isfinite(above)) nearest.push_back(fmt::format("{:.7g}", above));
    board_.node_clocks.front().fail(
        fmt::format("the PLL cannot make {:.4g} MHz from {:g} MHz; {}", wanted, oscillator,
                    nearest.empty() ? "it needs an oscillator of 10 MHz or more"
                                    : fmt::format("it can make {}", fmt::join(nearest, " or "))));
  }

  void add_clock() {
    for (unsigned node = 1; node < system_.nodes.size(); ++node) {
      if (system_.nodes[node].period == system_.nodes.front().period) continue;
      board_.node_clocks[node].fail("the nodes of a board share one clock, so they need one 'mhz'");
    }
    const std::string oscillator = sense(board_.oscillator);
    result_.constraints +=
        fmt::format("FREQUENCY PORT \"{}\" {} MHZ;\n", oscillator, board_.oscillator_mhz);
    result_.mhz = board_.oscillator_mhz;
    if (is_node_clock(board_.oscillator_mhz)) {
      return statement("assign {{clk, locked}} = {{{}, 1'b1}};", oscillator);
    }
    const Pll pll = choose_pll();
    result_.mhz = pll.output_mhz(board_.oscillator_mhz);
    statement(
        "weft_pll #(.InputDivider({}), .FeedbackDivider({}), .OutputDivider({})) u_pll (\n"
        "    .clk_i({}), .clk_o(clk), .locked_o(locked)\n  );",
        pll.input, pll.feedback, pll.output, oscillator);
  }

  unsigned clocks_per_bit() const {
    if (!board_.serial_rx) return 0;
    const double exact = result_.mhz * 1e6 / WEFT_SERIAL_BAUD;
    const unsigned clocks = std::lround(exact);
    if (clocks < kFewestClocksPerBit || std::abs(clocks / exact - 1) > kLargestBaudError) {
      board_.node_clocks.front().fail(fmt::format(
          "the serial line needs a clock of {} MHz or more, within 2% of a whole number of MHz",
          kFewestClocksPerBit));
    }
    return clocks;
  }

  void add_support() {
    const bool has_boot = std::ranges::count(inner_.ports, "boot_i", &verilog::Port::name) != 0;
    const std::string shared = board_.shared_reset
                                   ? drive_while(*board_.shared_reset, "pull_shared_reset", "1'b0")
                                   : "1'b1";
    const std::string uart_out =
        board_.serial_tx ? add_pad(*board_.serial_tx, verilog::Direction::kOutput) : "unused_uart";
    result_.top.body += verilog::instance(
        "weft_board_support", {fmt::format(".ClocksPerBit({})", clocks_per_bit())}, "u_support",
        {".clk_i(clk)", ".locked_i(locked)",
         fmt::format(".button_i({})", board_.reset ? sense(*board_.reset) : "1'b0"),
         fmt::format(".shared_reset_ni({})", shared), ".pull_shared_reset_o(pull_shared_reset)",
         fmt::format(".uart_i({})", board_.serial_rx ? sense(*board_.serial_rx) : "1'b1"),
         fmt::format(".uart_o({})", uart_out), ".rst_no(rst_ni)",
         has_boot ? ".boot_o(boot_i)" : ".boot_o()", ".host_valid_o(host_valid_i)",
         ".host_ready_i(host_ready_o)", ".host_token_o(host_token_i)",
         ".node_valid_i(host_valid_o)", ".node_ready_o(host_ready)",
         ".node_token_i(host_token_o)"});
    statement("assign host_stall_i = !host_ready;");
  }

  const verilog::Port& inner_port(const std::string& name) const {
    return *std::ranges::find(inner_.ports, name, &verilog::Port::name);
  }

  std::string bit_of(const std::string& name, unsigned bit) const {
    return inner_port(name).width == 1 ? name : fmt::format("{}[{}]", name, bit);
  }

  void add_port_pad(const system::PortPad& at) {
    const system::Hardware& hardware = system_.nodes[system_.cores()[at.core].node].hardware;
    for (const auto& [name, pins] : system::named_ports(hardware)) {
      const unsigned bit = at.pin - pins.first_pin;
      if (bit >= pins.width) continue;
      const std::string port = core_prefix(system_, at.core) + "port_" + name;
      const std::string level = bit_of(port + "_o", bit);
      const std::string enable = bit_of(port + "_oe_o", bit);
      if (at.pad.output_only) return drive(at.pad, fmt::format("{} && {}", enable, level));
      sensed_[port + "_i"][bit] = drive_while(at.pad, enable, level);
    }
  }

  void add_link_pads(const system::LinkPads& link) {
    const std::string prefix = link_prefix(system_, link.port);
    for (unsigned wire = 0; wire < link.inputs.size(); ++wire) {
      drive(link.outputs[wire], bit_of(prefix + "o", wire));
      sensed_[prefix + "i"][wire] = sense(link.inputs[wire]);
    }
  }

  void add_device_pads(const system::DevicePads& device) {
    const verilog::Port& port = inner_port(device_prefix(system_, device.device) + device.port);
    if (!device.pads.empty() && device.pads.size() != port.width) {
      device.pads.front().origin.fail(fmt::format("'{}' has a width of {}, but is given {} pins",
                                                  device.port, port.width, device.pads.size()));
    }
    for (unsigned bit = 0; bit < device.pads.size(); ++bit) {
      const Pad& pad = device.pads[bit];
      if (port.direction == verilog::Direction::kOutput) {
        drive(pad, bit_of(port.name, bit));
      } else if (port.direction == verilog::Direction::kInput) {
        sensed_[port.name][bit] = sense(pad);
      } else {
        if (pad.inverted) pad.origin.fail("an inout cannot be inverted");
        sensed_[port.name][bit] = add_pad(pad, port.direction);
      }
    }
  }

  void add_system() {
    statement("assign clk_i = clk;");
    std::vector<std::string> connections;
    for (const verilog::Port& port : inner_.ports) {
      std::vector<std::string> bits(port.width, "1'b0");
      for (const auto& [bit, level] : sensed_[port.name]) bits[bit] = level;
      std::string joined = port.name;
      if (port.direction == verilog::Direction::kInout) {
        joined = sensed_[port.name].empty() ? "" : verilog::concatenation(bits);
      } else if (port.direction == verilog::Direction::kInput && !is_from_support(port.name)) {
        statement("assign {} = {};", port.name, verilog::concatenation(bits));
      }
      connections.push_back(fmt::format(".{}({})", port.name, joined));
    }
    result_.top.body += verilog::instance(inner_.name, {}, "u_system", connections);
  }

  static bool is_from_support(std::string_view input) {
    constexpr std::array kInputs{"clk_i",        "rst_ni",       "boot_i",
                                 "host_valid_i", "host_token_i", "host_stall_i"};
    return std::ranges::count(kInputs, input) != 0;
  }

  const system::System& system_;
  const system::Board& board_;
  const verilog::Module& inner_;
  // What each bit of each input is given. The others get 0.
  std::map<std::string, std::map<unsigned, std::string>> sensed_;
  BoardModule result_{{"weft_board"}, {}, {}};
};

}  // namespace

BoardModule board_module(const system::System& system, const verilog::Module& inner) {
  return BoardWriter(system, inner).write();
}

std::vector<std::string> part_arguments(const system::Board& board) {
  static const std::regex kPart(R"(LFE5U(M|M5G)?-(12|25|45|85)F-([678])(BG|MG|TG)(\d+)[CI]?)");
  static const std::map<std::string, std::string> kFamilies{
      {"", ""}, {"M", "um-"}, {"M5G", "um5g-"}};
  static const std::map<std::string, std::string> kPackages{
      {"BG", "CABGA"}, {"MG", "CSFBGA"}, {"TG", "TQFP"}};
  std::smatch match;
  if (board.part.size() > 32 || !std::regex_match(board.part, match, kPart)) {
    board.part_origin.fail(fmt::format(
        "'{}' is not the whole name of an ECP5, such as \"LFE5U-25F-6BG381C\"; for any other FPGA, "
        "give the file of `weft generate` to its maker's tools",
        board.part));
  }
  return {fmt::format("--{}{}k", kFamilies.at(match[1]), match.str(2)), "--speed", match[3],
          "--package", kPackages.at(match[4]) + match.str(5)};
}

}  // namespace weft::synthesis

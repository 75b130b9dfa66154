// The [board] table of a system file: the FPGA, and what is on each of its pins.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::system {

// Where something was written, for the checks that only synthesis can make.
struct Origin {
  Table table;
  std::string key;

  [[noreturn]] void fail(std::string_view cause) const { table.fail(key, cause); }
};

enum class Pull { kNone, kDown, kUp };

// One pin of the FPGA. It is called a pad to tell it from the pins of a core's ports.
struct Pad {
  std::string name;                           // as the file gives it
  std::string site;                           // on the package, such as "G2"
  std::map<std::string, std::string> buffer;  // the settings of its IOBUF, but for the pull
  Pull pull = Pull::kNone;
  bool inverted = false;
  bool output_only = false;
  Origin origin;

  // What the logic behind it reads while nothing drives it.
  bool rests_high() const { return !output_only && (pull == Pull::kUp) != inverted; }
};

struct PortPad {
  unsigned core = 0;  // an index into System::cores()
  unsigned pin = 0;   // its place in the RTL's pins_t
  Pad pad;
};

// A link that leaves the chip, from wire 0 up.
struct LinkPads {
  Port port;
  std::vector<Pad> outputs;
  std::vector<Pad> inputs;
};

// A port of a `verilog` device's module, from its lowest bit up.
struct DevicePads {
  unsigned device = 0;  // an index into System::devices
  std::string port;
  std::vector<Pad> pads;
};

struct Board {
  std::string part;
  Origin part_origin;
  Pad oscillator;
  double oscillator_mhz = 0;
  std::vector<Origin> node_clocks;  // each node's `mhz`

  std::optional<Pad> reset;  // inverted if it is low in reset
  std::optional<Pad> shared_reset;
  std::optional<Pad> serial_rx;  // into the FPGA; both are there, or neither
  std::optional<Pad> serial_tx;
  std::vector<Pad> held_high;
  std::vector<Pad> held_low;

  std::vector<PortPad> ports;
  std::vector<LinkPads> links;
  std::vector<DevicePads> devices;

  std::vector<link::Code> codes;        // that the links are built with, besides those in use
  std::vector<std::string> statements;  // of the constraints file, which are about no one pin
  std::string programmer;               // openFPGALoader's name for the board; may be empty
};

// The names of the boards that come with Weft, and the file of one.
std::vector<std::string> builtin_boards();
std::optional<std::filesystem::path> builtin_board_file(std::string_view name);

}  // namespace weft::system

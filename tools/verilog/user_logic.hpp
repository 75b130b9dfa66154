// A `verilog` device: a module of the user's own. The simulator and synthesis both take it inside
// the wrapper that is made here, so they join it to the core in the same way.
#pragma once

#include <bitset>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tools/system/pins.hpp"
#include "tools/verilog/module.hpp"

namespace weft::verilog {

// The keys that the device takes.
const std::vector<std::string_view>& device_keys();

// Tools work on copies of the user's files, because YoWASP's cannot reach every directory. A copy
// is named by its path from the directory in which the tool runs.
using Copies = std::map<std::string, std::string>;

struct UserLogic {
  // Reads the device's settings and files. Throws support::Error with the file and line.
  explicit UserLogic(const system::Device& device);

  system::Table settings;
  std::string top;
  std::string name;                               // for its signals; the top's, unless one is given
  std::map<std::string, std::string> parameters;  // as Verilog writes their values
  std::filesystem::path directory;                // where the names of its data files start

  Copies code;                       // the sources, and what they include
  Copies data;                       // the other files that they name, as for $readmemh
  std::vector<std::string> sources;  // of the copies, in order
  std::vector<std::string> include_directories;
};

// A tool's message, with the user's own files named in place of their copies.
std::string with_original_names(std::string message);

// Verilator and its arguments, for a directory that holds the logic's copies.
std::vector<std::string> verilator_command(const UserLogic& logic);

// Asks Verilator for the top module's ports. An error in a source is thrown with its file and line.
std::vector<Port> ports_of_top(const UserLogic& logic);

// A module with the user's inside it, as u_logic. These ports are always there:
//
//   clk_i, rst_ni
//   levels_i         the level of each of the core's pins
//   levels_o         what the logic drives them to
//   wb_*_i, wb_*_o   a classic Wishbone slave
struct Wrapper {
  Module module;
  std::bitset<system::kCorePins> reads;
  std::bitset<system::kCorePins> drives;
  // The logic's other inputs and inouts, and all of its outputs. Each is joined to a net named by
  // free_net(), which the caller declares: as a port, or as a wire ahead of the body.
  std::vector<Port> free_ports;
};

std::string free_net(const Port& port);

Wrapper wrap(const UserLogic& logic, const std::vector<Port>& ports,
             const system::Hardware& hardware, const std::string& name);

}  // namespace weft::verilog

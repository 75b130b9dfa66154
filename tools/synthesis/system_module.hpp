// A system as the SystemVerilog module weft_system: its nodes, the links between them, and the
// user's logic.
#pragma once

#include <string>
#include <vector>

#include "tools/synthesis/commands.hpp"
#include "tools/system/system.hpp"
#include "tools/verilog/user_logic.hpp"

namespace weft::synthesis {

struct SystemModule {
  verilog::Module top;
  std::vector<verilog::Module> wrappers;
  std::vector<verilog::UserLogic> logic;
};

// Slows or speeds each node whose clock is within 2% of an earlier node's to that clock, since one
// wire serves them both.
system::System with_shared_clocks(system::System system);

// With `runs_ram` the cores start from what their RAM holds, unless boot_i is high in reset.
// Otherwise they always wait to be booted.
SystemModule system_module(const system::System& system, bool runs_ram, HostPort host);

// The beginnings of the names of weft_system's ports.
std::string core_prefix(const system::System& system, unsigned core);
std::string link_prefix(const system::System& system, system::Port port);
std::string device_prefix(const system::System& system, unsigned device);

}  // namespace weft::synthesis

// What surrounds weft_system on an FPGA: its pads, clock, reset and serial line.
#pragma once

#include <string>
#include <vector>

#include "tools/system/board.hpp"
#include "tools/verilog/module.hpp"

namespace weft::synthesis {

struct BoardModule {
  verilog::Module top;            // weft_board, with one port for each pad
  std::vector<system::Pad> pads;  // in the order of the ports
  std::string constraints;        // an LPF file
  double mhz = 0;
};

// Throws support::Error, with the line, if the PLL or the serial line cannot be had.
BoardModule board_module(const system::System& system, const verilog::Module& inner);

// The arguments that name the board's part to nextpnr.
std::vector<std::string> part_arguments(const system::Board& board);

}  // namespace weft::synthesis

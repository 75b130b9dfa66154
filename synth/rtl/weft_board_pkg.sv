// The nodes that the boards carry, and the state in which they come out of reset.
package weft_board_pkg;
  import weft_arch_pkg::*;
  import weft_resource_pkg::*;

  // verilator lint_off UNUSEDPARAM
  // No one board uses all of these.

  typedef struct packed {
    int unsigned threads;
    int unsigned ram_bytes;
    int unsigned chanends;
    int unsigned timers;
    int unsigned clocks;
    int unsigned ports_1;
    int unsigned ports_4;
    int unsigned ports_8;
    int unsigned links;
  } size_t;

  localparam size_t StandardNode = '{
    threads: 8, ram_bytes: 65536, chanends: 32, timers: 4, clocks: 2,
    ports_1: 8, ports_4: 2, ports_8: 1, links: 2
  };
  localparam size_t SmallNode = '{
    threads: 4, ram_bytes: 16384, chanends: 8, timers: 2, clocks: 1,
    ports_1: 4, ports_4: 0, ports_8: 0, links: 1
  };

  localparam int unsigned BoardLinks = 2;
  localparam logic [4:0]  BoardCodes = 5'b01001;  // xCONNECT's 2-wire and 5-wire codes

  // Links start in the 5-wire code, at 4 clocks a symbol: slow enough for jumper wires.
  localparam logic [31:0] HostXlink = 32'd1 << XlinkEnable;
  localparam logic [31:0] BootXlink = HostXlink | 32'd1 << XlinkFiveWires | 32'd3 << XlinkSymbolGap
                                    | 32'd2 << XlinkTokenGap;

  // Until a loader sets the routes, the only one leads to the host. No table that a loader writes
  // has these directions, so a link with no cable is never chosen.
  localparam logic [3:0]  HostDirection  = 4'd14;
  localparam logic [15:0] BootSlink      = 16'd13 << SlinkDirection;
  localparam logic [15:0] HostSlink      = 16'(HostDirection) << SlinkDirection;
  localparam logic [63:0] BootDirections = {HostDirection, {15{4'hF}}};

  // The standard node's pins, each group in the order of its ports' identifiers.
  typedef struct packed {
    logic [7:0] ports_1;
    logic [7:0] ports_4;
    logic [7:0] ports_8;
  } board_pins_t;

  localparam int unsigned FirstPin1 = port_first_pin(0);
  localparam int unsigned FirstPin4 = port_first_pin(16);
  localparam int unsigned FirstPin8 = port_first_pin(22);
  // verilator lint_on UNUSEDPARAM

  function automatic board_pins_t to_board(pins_t pins);
    return {8'(pins >> FirstPin1), 8'(pins >> FirstPin4), 8'(pins >> FirstPin8)};
  endfunction

  function automatic pins_t from_board(board_pins_t pins);
    return pins_t'(pins.ports_1) << FirstPin1 | pins_t'(pins.ports_4) << FirstPin4
         | pins_t'(pins.ports_8) << FirstPin8;
  endfunction
endpackage

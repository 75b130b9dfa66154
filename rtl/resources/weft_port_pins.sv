// The way between a port and its pins: steps 1 and 7 of docs/port-contract.md.
//
// A pin that the port drives reads back as driven, so a board may keep inputs and outputs apart.
//
// Latency: 3 cycles out, and 2 + PIN_DELAY in.
module weft_port_pins
  import weft_port_modes_pkg::*;
  import weft_port_pkg::*;
#(
  parameter  int unsigned Width   = 1,
  localparam type         group_t = logic [Width-1:0]
) (
  input logic clk_i,
  input logic awake_i,
  input logic resets_i,
  // verilator lint_off UNUSEDSIGNAL
  input port_settings_t settings_i,  // Most fields of these are for the rest of the port.
  input clocks_t        clocks_i,
  // verilator lint_on UNUSEDSIGNAL
  input logic [31:0]    ready_outs_i,

  input  logic   driving_i,
  input  group_t group_i,
  output group_t next_level_o,

  input  group_t pins_i,
  output group_t pins_o,
  output group_t pins_oe_o
);
  localparam int unsigned OutputStages = 3;

  typedef struct packed {
    group_t value;
    group_t enable;
  } drive_t;

  // The delay line comes first, so that no logic lies inside the synchroniser. That is not a
  // weft_sync, which would run on while the port is off.
  group_t [MaxPinDelay:1] line_q;
  (* async_reg = "true" *) group_t [1:0] synchroniser_q;
  drive_t [OutputStages-1:0] drives_q;

  assign pins_o    = drives_q[OutputStages-1].value;
  assign pins_oe_o = drives_q[OutputStages-1].enable;

  always_comb begin
    next_level_o = '0;
    if (awake_i) next_level_o = synchroniser_q[1] ^ group_t'(settings_i.inverts);
  end

  function automatic drive_t chosen();
    drive_t drive;

    drive.value = group_i;
    if (settings_i.drives_clock) drive.value[0] = clocks_i[settings_i.clock].was_high;
    else if (settings_i.drives_ready)
      drive.value[0] = settings_i.has_ready_source && ready_outs_i[settings_i.ready_source];
    drive.value[0] ^= settings_i.inverts;

    drive.enable = {Width{driving_i || settings_i.drives_clock || settings_i.drives_ready}};
    if (settings_i.floats_zeros) drive.enable &= drive.value;
    if (settings_i.floats_ones) drive.enable &= ~drive.value;
    return drive;
  endfunction

  always_ff @(posedge clk_i) begin
    if (awake_i) begin : advance
      automatic group_t [MaxPinDelay:0] taps = {line_q, pins_oe_o & pins_o | ~pins_oe_o & pins_i};
      automatic drive_t drive = chosen();

      synchroniser_q <= {synchroniser_q[0], taps[settings_i.pin_delay]};
      line_q         <= resets_i ? '0 : taps[MaxPinDelay-1:0];
      drives_q       <= resets_i ? '0 : {drives_q[OutputStages-2:0], drive};
    end
  end
endmodule

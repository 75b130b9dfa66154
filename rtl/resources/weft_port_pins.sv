// The pins of one port: output registers, and the input delay and synchroniser.
//
// A pin that the port drives reads back as driven, so a board may keep inputs and outputs apart.
//
// Latency: 1 cycle out, and 2 + delay_i in.
module weft_port_pins
  import weft_io_pkg::*;
#(
  parameter int unsigned Width = 1
) (
  input logic clk_i,
  input logic resets_i,

  input logic       in_use_i,
  input drive_e     drive_i,
  input logic [2:0] delay_i,

  input  logic             holds_i,  // the outputs keep their levels
  input  logic             driving_i,
  input  logic [Width-1:0] group_i,
  output logic [Width-1:0] levels_o,

  input  logic [Width-1:0] pins_i,
  output logic [Width-1:0] pins_o,
  output logic [Width-1:0] pins_oe_o
);
  typedef logic [Width-1:0] group_t;

  // The delay comes first, so that no logic follows the synchroniser. That is not a weft_sync, so
  // that a port that is off costs no simulation time.
  group_t [MaxPinDelay:1] delayed_q;
  (* async_reg = "true" *) group_t unsettled_q, settled_q;

  assign levels_o = settled_q;

  always_ff @(posedge clk_i) begin
    if (in_use_i) begin : listen
      automatic group_t [MaxPinDelay:0] taps = {delayed_q, pins_oe_o & pins_o | ~pins_oe_o & pins_i};

      settled_q   <= unsettled_q;
      unsettled_q <= taps[delay_i];
      delayed_q   <= taps[MaxPinDelay-1:0];
    end

    if (resets_i) begin
      {pins_o, pins_oe_o} <= '0;
    end else if (in_use_i && !holds_i) begin
      pins_o <= group_i;
      if (!driving_i) pins_oe_o <= '0;
      else pins_oe_o <= drive_i == DriveOnes ? group_i : drive_i == DriveZeros ? ~group_i : '1;
    end
  end
endmodule

// The pins of a bank of ports: output registers, and the input delay and synchroniser.
//
// A pin that the port drives reads back as driven, so a board may keep inputs and outputs apart.
//
// Latency: 1 cycle out, and 2 + PIN_DELAY in.
module weft_port_pins
  import weft_io_pkg::*;
#(
  parameter  int unsigned Width   = 1,
  parameter  int unsigned Count   = 16,
  localparam type         group_t = logic [Width-1:0],
  localparam type         bank_t  = logic [Count-1:0]
) (
  input logic  clk_i,
  input bank_t resets_i,
  input bank_t in_use_i,
  // verilator lint_off UNUSEDSIGNAL
  input port_mode_t    [Count-1:0] modes_i,  // Most fields of these are for the buffers.
  input port_options_t [Count-1:0] options_i,
  input clocks_t                   clocks_i,
  // verilator lint_on UNUSEDSIGNAL
  input logic [31:0]               ready_outs_i,

  input  bank_t              holds_i,  // the outputs keep their levels
  input  bank_t              driving_i,
  input  group_t [Count-1:0] groups_i,
  output group_t [Count-1:0] levels_o,

  input  group_t [Count-1:0] pins_i,
  output group_t [Count-1:0] pins_o,
  output group_t [Count-1:0] pins_oe_o
);
  // The delay comes first, so that no logic follows the synchroniser. That is not a weft_sync, so
  // that a port that is off costs no simulation time.
  group_t [Count-1:0][MaxPinDelay:1] delayed_q;
  (* async_reg = "true" *) group_t [Count-1:0] unsettled_q, settled_q;
  bank_t awake;

  assign awake    = in_use_i | resets_i;
  assign levels_o = settled_q;

  always_ff @(posedge clk_i) begin
    for (int unsigned p = 0; p < Count && awake >> p != '0; p++) begin
      if (awake[p]) begin : advance
        automatic drive_e drive = options_i[p].drive;
        automatic role_e role = modes_i[p].role;
        automatic group_t [MaxPinDelay:0] taps =
            {delayed_q[p], pins_oe_o[p] & pins_o[p] | ~pins_oe_o[p] & pins_i[p]};
        automatic logic signal = role == RoleClock ? clocks_i[options_i[p].clock].shown :
            options_i[p].has_ready_source && ready_outs_i[options_i[p].ready_source];
        automatic group_t shown = group_t'(options_i[p].inverts) ^
            (Width > 1 || role == RoleData ? groups_i[p] : group_t'(signal));

        settled_q[p]   <= unsettled_q[p];
        unsettled_q[p] <= taps[options_i[p].pin_delay];
        delayed_q[p]   <= taps[MaxPinDelay-1:0];

        if (resets_i[p]) begin
          {pins_o[p], pins_oe_o[p]} <= '0;
        end else if (!holds_i[p]) begin
          pins_o[p] <= shown;
          pins_oe_o[p] <= !driving_i[p] && role == RoleData ? '0 :
              drive == DriveOnes ? shown : drive == DriveZeros ? ~shown : '1;
        end
      end
    end
  end
endmodule

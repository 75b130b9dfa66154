// Names the ends to scan for COND_OUTRDY, which depends on other ends' queues and on the up links.
//
// A sweep goes from end 0 to the highest that has had the condition since reset. Another follows
// if anything has changed since it began.
module weft_chanend_scanner
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Chanends = 32
) (
  input  logic            clk_i,
  input  logic            rst_ni,

  // verilator lint_off UNUSEDSIGNAL
  input  chanend_update_t w_i,  // Each unit reads only some fields of an operation.
  // verilator lint_on UNUSEDSIGNAL
  input  logic            links_changed_i,

  output logic            asks_o,
  output chanend_t        number_o,
  input  logic            granted_i
);
  localparam chanend_t NumberMask = chanend_t'(number_mask(Chanends));

  chanend_t next_q, highest_q;
  logic     is_needed_q, is_due_q, has_condition;

  assign has_condition = w_i.changes.sender && w_i.sender.outrdy;
  assign asks_o        = is_needed_q && (is_due_q || next_q != '0);
  assign number_o      = next_q;

  always_ff @(posedge clk_i) begin
    if (granted_i) next_q <= next_q == highest_q ? '0 : (next_q + 1'b1) & NumberMask;
    if (granted_i && next_q == '0) is_due_q <= 1'b0;
    if (w_i.changes != '0 || links_changed_i) is_due_q <= 1'b1;
    if (has_condition) is_needed_q <= 1'b1;
    if (has_condition && w_i.number > highest_q) highest_q <= w_i.number;
    if (!rst_ni) {next_q, highest_q, is_needed_q, is_due_q} <= '0;
  end

  GrantedOnlyWhenAsking: assert property (@(posedge clk_i) disable iff (!rst_ni)
      granted_i -> asks_o);
  SweepStaysInRange: assert property (@(posedge clk_i) disable iff (!rst_ni) next_q <= highest_q);
endmodule

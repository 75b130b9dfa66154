// Holds the next routed token until it is sent, and discards the rest of a packet that a teardown
// has cut.
module weft_link_holder
  import weft_token_pkg::*;
  import weft_link_pkg::*;
(
  input  logic   clk_i,
  input  logic   rst_ni,
  input  logic   enable_i,
  input  logic   running_i,
  input  logic   has_credit_i,

  input  logic   in_valid_i,
  output logic   in_ready_o,      // a packet's first token is not taken until there is credit
  input  token_t in_token_i,

  output logic   holds_o,
  output logic   holds_closer_o,
  output logic   may_send_o,      // the token that it holds is not one to discard
  output token_t token_o,
  input  logic   sent_i,          // pulse
  output logic   discarded_o      // pulse
);
  token_t token_q;
  logic   valid_d, valid_q, ready_q, is_closer_q;
  logic   mid_packet_d, mid_packet_q;  // the last token sent or discarded was not a closer
  logic   discarding_q, discarded_q;
  logic   is_done, is_unfit;

  // Hardware tokens belong to this link alone, so one that comes from outside is dropped.
  assign is_unfit = is_hardware(token_q);
  assign is_done  = sent_i || discarded_q;

  assign in_ready_o     = ready_q;
  assign holds_o        = valid_q;
  assign holds_closer_o = valid_q && is_closer_q;
  assign may_send_o     = valid_q && !discarding_q && !discarded_q && !is_unfit;
  assign token_o        = token_q;
  assign discarded_o    = discarded_q;

  assign valid_d      = valid_q ? !is_done : in_valid_i && ready_q;
  assign mid_packet_d = is_done ? !is_closer_q : mid_packet_q;

  always_ff @(posedge clk_i) begin
    if (ready_q) begin
      token_q     <= in_token_i;
      is_closer_q <= is_closer(in_token_i);
    end
    valid_q      <= valid_d;
    ready_q      <= !valid_d && (mid_packet_q && !is_done || has_credit_i || !enable_i);
    mid_packet_q <= mid_packet_d;
    discarding_q <= mid_packet_d && (discarding_q || !running_i || discarded_q && !is_unfit);
    discarded_q  <= valid_q && !is_done && (discarding_q || !enable_i || is_unfit);
    if (!rst_ni) {valid_q, ready_q, mid_packet_q, discarding_q, discarded_q} <= '0;
  end

  TakesOnlyWhenEmpty: assert property (@(posedge clk_i) disable iff (!rst_ni) ready_q -> !valid_q);
  SendsOnlyWhatItHolds: assert property (@(posedge clk_i) disable iff (!rst_ni)
      is_done -> (valid_q && !(sent_i && discarded_q)));
endmodule

// One input of the switch: collects a header, waits for the router, and follows the route to its
// closer. The tokens behind the header go straight to the crossbar.
//
// Paths: taken_i -> ready_o is combinational.
module weft_switch_input
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       short_headers_i,
  input  logic       is_static_i,

  input  logic       valid_i,
  output logic       ready_o,
  input  token_t     token_i,

  output logic       waiting_o,
  output header_in_t header_o,
  input  logic       routed_i,      // pulse: the router has decided,
  input  logic       unroutable_i,  // and has found no output
  input  logic       withdrawn_i,   // pulse: the output has given the route up
  input  logic       taken_i,       // the crossbar takes a token, if there is one
  output logic       junk_o
);
  // Exactly one of these is set.
  typedef struct packed {
    logic between;        // packets
    logic wants_core;     // the second token of a header
    logic wants_channel;  // the third
    logic waiting;
    logic open;
    logic junk;
  } input_state_t;

  input_state_t state_d, state_q;
  header_in_t   header_q;
  logic         closes, goes_on, collects_first, first_is_all, second_is_last, completes;

  assign ready_o   = taken_i || collects_first || state_q.wants_core || state_q.wants_channel ||
                     state_q.junk;
  assign waiting_o = state_q.waiting;
  assign junk_o    = state_q.junk;
  assign header_o  = header_q;

  assign closes         = valid_i && ready_o && is_closer(token_i);
  assign goes_on        = valid_i && !is_closer(token_i);
  assign collects_first = state_q.between && !is_static_i;
  assign first_is_all   = short_headers_i && !is_control_channel(token_i);
  assign second_is_last = header_q.form == HeaderShort;

  // A static link's first token asks for the route, and stays where it is.
  assign completes = valid_i && state_q.between && is_static_i ||
                     goes_on && (collects_first && first_is_all ||
                                 state_q.wants_core && second_is_last || state_q.wants_channel);

  assign state_d = '{
    between:       valid_i ? closes : state_q.between,
    wants_core:    valid_i ? goes_on && collects_first && !first_is_all : state_q.wants_core,
    wants_channel: valid_i ? goes_on && state_q.wants_core && !second_is_last
                           : state_q.wants_channel,
    waiting:       completes || withdrawn_i || state_q.waiting && !routed_i,
    open:          routed_i && !unroutable_i || state_q.open && !withdrawn_i && !closes,
    junk:          routed_i && unroutable_i || state_q.junk && !closes
  };

  // A field follows the token until the state moves on, so it needs no look at valid_i.
  always_ff @(posedge clk_i) begin
    state_q <= rst_ni ? state_d : '{between: 1'b1, default: 1'b0};
    if (state_q.between) begin
      header_q.fields.core_id[15:8] <= token_i.value;
      if (is_static_i) header_q.form <= HeaderAbsent;
      else if (short_headers_i) header_q.form <= HeaderShort;
      else header_q.form <= token_i.is_ctrl ? HeaderBad : HeaderLong;
    end
    if (state_q.wants_core) begin
      header_q.fields.core_id[7:0] <= token_i.value;
      if (valid_i && token_i.is_ctrl) header_q.form <= HeaderBad;
    end
    if (state_q.between || state_q.wants_channel) header_q.fields.channel <= token_i;
  end

  OneState: assert property (@(posedge clk_i) disable iff (!rst_ni) $countones(state_q) == 1);
  RoutedOnlyWhileWaiting: assert property (@(posedge clk_i) disable iff (!rst_ni)
      routed_i -> state_q.waiting);
  UsedOnlyWhileOpen: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (taken_i || withdrawn_i) -> state_q.open);
endmodule

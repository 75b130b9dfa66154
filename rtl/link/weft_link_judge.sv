// Says what each decoded token is, and whether the protocol allows it now.
//
// Contract: token_i holds for a cycle after valid_i, and tokens are 4 cycles apart or more.
// Latency:  the outputs pulse in the cycle after valid_i.
module weft_link_judge
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_fabric_trace_pkg::*;
(
  input  logic          clk_i,
  input  logic          enable_i,
  input  logic          running_i,
  input  logic          compat_i,

  input  logic          valid_i,
  input  token_t        token_i,

  input  logic          is_full_i,       // the buffer
  input  logic          has_issued_i,    // the far end has been given credit that it has not used
  input  logic          grant_is_old_i,  // none of that can still be on its way
  input  logic          heard_i,         // its HELLO has come
  input  logic [6:3]    credit_i,        // this end's, to see that a grant fits

  output link_arrival_t arrival_o,
  output link_appeal_t  appeal_o,
  output link_error_e   error_o
);
  localparam int unsigned TurnBit = $clog2(CtProbe0 ^ CtProbe1);  // as for DRAINED

  link_arrival_t arrival_d, arrival_q;
  link_appeal_t  appeal_d, appeal_q;
  link_error_e   error_d, error_q;
  grant_t        grant;
  logic          grant_fits, is_lreset, is_rtz;

  assign arrival_o = arrival_q;
  assign appeal_o  = appeal_q;
  assign error_o   = error_q;

  assign is_lreset = token_i == ctrl_token(CtLreset);
  assign is_rtz    = token_i.is_ctrl && token_i.value[7:2] == CtRtz0[7:2];

  assign grant = '{
    by64: token_i == ctrl_token(CtCredit64),
    by16: token_i == ctrl_token(CtCredit16),
    by8:  token_i == ctrl_token(CtCredit8)
  };
  assign grant_fits = grant.by64 ? !credit_i[6] : grant.by16 ? credit_i[6:4] != '1 : credit_i != '1;

  token_t half_check;
  logic   is_held, must_wait, unused_unchecked, wants_byte;

  weft_link_check u_check (
    .clk_i,
    .enable_i     (running_i && !compat_i),
    .token_i,
    .is_closer_i  (is_closer(token_i)),
    .is_held_o    (is_held),
    .must_wait_o  (must_wait),
    .routed_i     (arrival_q.routed),
    .unchecked_o  (unused_unchecked),
    .half_o       (half_check),
    .wants_byte_o (wants_byte),
    .half_passed_i(arrival_q.check)
  );

  always_comb begin
    arrival_d = '{
      turn:    token_i.value[TurnBit],
      lreset:  is_lreset && !compat_i,
      other:   !is_lreset && !is_rtz,
      default: '0
    };
    appeal_d  = '0;
    error_d   = LinkErrorNone;
    if (!running_i) begin
      // Recovery listens only for LRESET.
    end else if (is_check(token_i) || wants_byte && !is_hardware(token_i)) begin
      arrival_d.check  = token_i == half_check && !compat_i;
      appeal_d.checked = arrival_d.check && wants_byte;
      if (!arrival_d.check) error_d = LinkErrorCheck;
    end else if (!is_hardware(token_i)) begin
      if (is_full_i) error_d = LinkErrorOverflow;
      else if (!has_issued_i && !compat_i) error_d = LinkErrorOutOfStep;
      else if (must_wait) error_d = LinkErrorCheck;
      else arrival_d.routed = 1'b1;
      appeal_d.closes = is_closer(token_i);
      appeal_d.hold   = arrival_d.routed && is_held && !compat_i;
    end else if (grant != '0) begin
      if (grant_fits) arrival_d.grant = grant;
      else error_d = LinkErrorOverflow;
    end else if (token_i.value == CtHello) begin
      if (heard_i && !compat_i) error_d = LinkErrorOutOfStep;
      else appeal_d.hello = 1'b1;
    end else if (!compat_i) begin
      appeal_d.ask      = token_i.value == CtAsk;
      appeal_d.hello    = token_i.value == CtAsk && !heard_i;
      appeal_d.probe    = token_i.value inside {CtProbe0, CtProbe1};
      arrival_d.drained = token_i.value inside {CtDrained0, CtDrained1};
      if (token_i.value == CtAsk && has_issued_i && grant_is_old_i) error_d = LinkErrorOutOfStep;
    end
  end

  always_ff @(posedge clk_i) begin
    arrival_q <= valid_i && enable_i ? arrival_d : '0;
    appeal_q  <= valid_i && enable_i ? appeal_d : '0;
    error_q   <= valid_i && enable_i ? error_d : LinkErrorNone;
  end
endmodule

// XLINK's ERROR bit, and the handshake by which both ends of a link start afresh: an end recovers
// until it has both sent and received LRESET.
module weft_link_recovery (
  input  logic clk_i,
  input  logic enable_i,
  input  logic compat_i,

  input  logic hello_i,         // Software has written this bit,
  input  logic clears_error_i,  // this one
  input  logic lreset_i,        // or this one.
  input  logic fault_i,         // The receiver has found an error,
  input  logic got_lreset_i,    // or LRESET,
  input  logic got_other_i,     // or a token that shows the far end to be past its LRESET.
  input  logic lreset_sent_i,

  output logic error_o,
  output logic teardown_o,      // pulse: recovery starts, or starts again
  output logic recovering_o,
  output logic running_o,       // enabled, and neither of those
  output logic greets_o         // pulse: HELLO is wanted
);
  logic error_q, teardown_d, teardown_q, recovering_d, recovering_q, running_q, greets_q;
  logic got_q;  // the last token received was LRESET
  logic is_upset, has_recovered;

  assign error_o      = error_q;
  assign teardown_o   = teardown_q;
  assign recovering_o = recovering_q;
  assign running_o    = running_q;
  assign greets_o     = greets_q;

  assign is_upset      = running_q && (fault_i || got_lreset_i);
  assign has_recovered = recovering_q && lreset_sent_i && got_q;
  assign teardown_d    = !compat_i && (lreset_i || is_upset);
  assign recovering_d  = teardown_q || recovering_q && !has_recovered;

  always_ff @(posedge clk_i) begin
    error_q      <= enable_i && (fault_i || is_upset) || error_q && !clears_error_i;
    teardown_q   <= teardown_d;
    recovering_q <= recovering_d;
    running_q    <= !teardown_d && !recovering_d;
    greets_q     <= hello_i || has_recovered;
    got_q        <= !lreset_i && !fault_i && (got_lreset_i || got_q && !got_other_i);
    if (!enable_i) {teardown_q, recovering_q, running_q, greets_q} <= '0;
  end
endmodule

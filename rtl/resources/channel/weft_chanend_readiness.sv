// Which channel ends are ready for an event.
//
// An end is ready while its queue holds a token. With COND_OUTRDY it is instead ready from a scan
// which finds that it could send a word, until one finds otherwise or its sender changes.
//
// Latency: ready_o follows W by 1 cycle.
module weft_chanend_readiness
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Chanends = 32
) (
  input  logic            clk_i,
  input  logic            rst_ni,

  // verilator lint_off UNUSEDSIGNAL
  input  operation_t      a_i,  // Each unit reads only some fields of an operation.
  input  hazards_t        a_hazards_i,
  input  verdict_t        a_verdict_i,
  input  chanend_update_t w_i,
  // verilator lint_on UNUSEDSIGNAL

  output chanends_t       ready_o
);
  localparam chanends_t Present = chanends_t'(2 ** 64'(Chanends) - 1);

  position_t a_removed;
  logic      w_has_token_q, w_scanned_q, w_can_send_q, tells_tokens, tells_room;
  chanends_t ready_q;

  assign a_removed = !a_i.action.removes ? '0
                   : a_i.action.is_word ? position_t'(WordTokens) : position_t'(1);

  always_ff @(posedge clk_i) begin
    w_has_token_q <= !a_i.action.getr
                  && (a_i.action.sends || a_i.count != a_removed || a_hazards_i.more_tokens);
    w_scanned_q   <= a_i.valid && a_i.action.scans && !a_i.illegal && !a_hazards_i.clash;
    w_can_send_q  <= a_i.action.scans && a_verdict_i.passes;
  end

  assign tells_tokens = !w_i.head.outrdy && (w_i.queued || w_i.changes.head);
  assign tells_room   = w_i.sender.outrdy && (w_scanned_q || w_i.changes.sender);

  always_ff @(posedge clk_i) begin
    for (int unsigned n = 0; n < MaxChanends; n++) begin
      if (tells_tokens && w_i.receiver == chanend_t'(n)) ready_q[n] <= w_has_token_q;
      if (tells_room && w_i.number == chanend_t'(n)) ready_q[n] <= w_can_send_q;
    end
    if (!rst_ni) ready_q <= '0;
  end

  assign ready_o = ready_q & Present;

  AnEndHasOneCondition: assert property (@(posedge clk_i) disable iff (!rst_ni)
      !(tells_tokens && tells_room && w_i.receiver == w_i.number));
endmodule

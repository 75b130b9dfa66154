// The sending half of a link's protocol: holds the credit, and chooses the next token.
//
// The choice is a register that follows the state a few cycles behind. That is safe because a
// token keeps the encoder for 5 cycles or more, and everything it changes has settled by then.
module weft_link_outbound
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
#(
  parameter int unsigned Timeout = 8192
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       enable_i,
  input  logic       teardown_i,      // pulse: RECOVER starts, or starts again
  input  logic       recovering_i,
  input  logic       running_i,       // enabled, and neither of those
  input  logic       compat_i,
  input  logic       hello_i,         // pulse: software asks, or recovery has ended

  input  logic       in_valid_i,
  output logic       in_ready_o,
  input  token_t     in_token_i,
  output logic       discarded_o,
  input  logic       side_by_side_i,
  output logic       backlog_o,

  input  grant_t     credit_i,        // pulse: that token has arrived
  input  logic       drained_i,       // pulse: DRAINED has arrived,
  input  logic       drained_turn_i,  // in this form
  input  grant_t     grant_i,         // the credit tokens called for
  output grant_t     granted_o,       // pulse: that one has started
  input  logic       answer_i,        // DRAINED is called for,
  input  logic       answer_turn_i,   // in this form
  output logic       answered_o,      // pulse: it has started

  output logic       valid_o,         // to the encoder
  input  logic       ready_i,
  output token_t     token_o,
  output form_e      form_o,
  output logic       is_check_o,      // either half
  output logic       tidy_o,          // the wires are to be low once there is nothing to send
  input  logic       sending_i,

  output logic [6:3] credit_o,
  output logic       has_credit_o,
  output logic       lreset_sent_o,
  output logic       holding_o        // a token has been taken, and not yet sent
);
  // The tokens that it can send, most urgent first.
  typedef struct packed {
    logic   lreset;
    logic   hello;
    grant_t grant;
    logic   answer;
    logic   probe;
    logic   check;  // either half
    logic   ask;
    logic   routed;
  } sendable_t;

  sendable_t started_q;  // pulse, the cycle after the encoder took it

  assign granted_o  = started_q.grant;
  assign answered_o = started_q.answer;

  // Credit, and asking for it.
  logic [6:0] credit_q;
  logic       has_credit_q, greeted_q, hello_due_q, ask_due_q;
  logic       starved_q;  // a routed token waits for credit that should have come
  logic       may_ask, is_overdue;

  assign credit_o     = credit_q[6:3];
  assign has_credit_o = has_credit_q;
  assign may_ask      = greeted_q && !compat_i;

  always_ff @(posedge clk_i) begin
    credit_q     <= credit_q + credit_step(credit_i, started_q.routed);
    has_credit_q <= credit_q != '0;
    greeted_q    <= greeted_q || started_q.hello;
    hello_due_q  <= !started_q.hello && (hello_due_q || hello_i && !may_ask);
    starved_q    <= may_ask && !has_credit_q && (holding_o || in_valid_i);
    ask_due_q    <= !started_q.ask && !has_credit_q &&
                    (ask_due_q || may_ask && hello_i || starved_q && is_overdue);
    if (!running_i || started_q.hello) credit_q <= '0;
    if (!running_i) {has_credit_q, greeted_q, hello_due_q, ask_due_q, starved_q} <= '0;
  end

  // The next routed token, and what must be known of the packets before it.
  token_t held;
  logic   holds_closer, may_send, probe_due, probe_turn, is_probing;

  weft_link_holder u_holder (
    .clk_i,
    .rst_ni,
    .enable_i,
    .running_i,
    .has_credit_i  (has_credit_q),
    .in_valid_i,
    .in_ready_o,
    .in_token_i,
    .holds_o       (holding_o),
    .holds_closer_o(holds_closer),
    .may_send_o    (may_send),
    .token_o       (held),
    .sent_i        (started_q.routed),
    .discarded_o
  );

  token_t half_check;
  logic   unused_is_held, must_wait, unchecked, wants_byte, check_due;

  weft_link_check u_check (
    .clk_i,
    .enable_i     (running_i && !compat_i),
    .token_i      (held),
    .is_closer_i  (holds_closer),
    .is_held_o    (unused_is_held),
    .must_wait_o  (must_wait),
    .routed_i     (started_q.routed),
    .unchecked_o  (unchecked),
    .half_o       (half_check),
    .wants_byte_o (wants_byte),
    .half_passed_i(started_q.check)
  );

  assign check_due = wants_byte || must_wait || unchecked && !may_send;

  weft_link_prober u_prober (
    .clk_i,
    .running_i,
    .matters_i     (side_by_side_i && !compat_i),
    .holds_closer_i(holds_closer),
    .backlog_o,
    .probe_o       (probe_due),
    .turn_o        (probe_turn),
    .probed_i      (started_q.probe),
    .is_asking_o   (is_probing),
    .overdue_i     (is_overdue),
    .drained_i,
    .drained_turn_i
  );

  // In recovery these time the silence before an LRESET. Otherwise the longer one times the wait
  // for credit or for DRAINED.
  logic restarts, was_silent, lreset_sent_q;

  assign restarts      = teardown_i ||
                         (recovering_i ? sending_i : !(starved_q || is_probing) || ask_due_q);
  assign lreset_sent_o = lreset_sent_q;

  weft_countdown #(.Cycles(4 * Timeout)) u_silence (
    .clk_i,
    .restart_i(restarts),
    .expired_o(was_silent)
  );

  weft_countdown #(.Cycles(16 * Timeout)) u_repeat (
    .clk_i,
    .restart_i(restarts),
    .expired_o(is_overdue)
  );

  // The choice.
  sendable_t choice_d, choice_q;
  token_t    token_d, token_q;
  form_e     form_d, form_q;
  logic      offers_d, offers_q, tidy_q, asks_or_answers;

  assign valid_o    = offers_q && !teardown_i;
  assign token_o    = token_q;
  assign form_o     = form_q;
  assign is_check_o = choice_q.check;
  assign tidy_o     = tidy_q;

  always_comb begin
    choice_d = '0;
    token_d  = held;
    form_d   = FormPlain;
    if (recovering_i) begin
      {choice_d.lreset, token_d, form_d} = {1'b1, ctrl_token(CtLreset), FormLreset};
    end else if (hello_due_q) begin
      {choice_d.hello, token_d, form_d} = {1'b1, ctrl_token(CtHello), FormNeutral};
    end else if (grant_i.by64) begin
      {choice_d.grant.by64, token_d, form_d} = {1'b1, ctrl_token(CtCredit64), FormNeutral};
    end else if (grant_i.by16) begin
      {choice_d.grant.by16, token_d, form_d} = {1'b1, ctrl_token(CtCredit16), FormNeutral};
    end else if (grant_i.by8) begin
      {choice_d.grant.by8, token_d, form_d} = {1'b1, ctrl_token(CtCredit8), FormNeutral};
    end else if (answer_i) begin
      {choice_d.answer, token_d} = {1'b1, ctrl_token(answer_turn_i ? CtDrained1 : CtDrained0)};
    end else if (probe_due) begin
      {choice_d.probe, token_d} = {1'b1, ctrl_token(probe_turn ? CtProbe1 : CtProbe0)};
    end else if (check_due) begin
      {choice_d.check, token_d} = {1'b1, half_check};
    end else if (!has_credit_q) begin
      {choice_d.ask, token_d, form_d} = {1'b1, ctrl_token(CtAsk), FormAsk};
    end else begin
      choice_d.routed = 1'b1;
      if (holds_closer) form_d = closer_form(held.value[7], held.value[0]);
    end
  end

  assign offers_d = recovering_i ? (lreset_sent_q ? is_overdue : was_silent)
                  : hello_due_q || grant_i != '0 || answer_i || probe_due || check_due ||
                    (has_credit_q ? may_send : ask_due_q);

  assign asks_or_answers = started_q.probe || started_q.answer;

  always_ff @(posedge clk_i) begin
    choice_q      <= choice_d;
    token_q       <= token_d;
    form_q        <= form_d;
    offers_q      <= enable_i && !teardown_i && offers_d;
    started_q     <= enable_i && valid_o && ready_i ? choice_q : '0;
    lreset_sent_q <= enable_i && !teardown_i && recovering_i && (lreset_sent_q || started_q.lreset);
    tidy_q        <= running_i && (started_q.routed ? holds_closer : tidy_q || asks_or_answers);
  end

  StartsOneToken: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(started_q) <= 1);
  SpendsOnlyCredit: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (started_q.routed && running_i) -> credit_q != '0);
  RecoverySendsOnlyLreset: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (valid_o && recovering_i) -> token_o == ctrl_token(CtLreset));
endmodule

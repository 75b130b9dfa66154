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
  input  logic       teardown_i,     // pulse: RECOVER starts, or starts again
  input  logic       recovering_i,
  input  logic       running_i,      // enabled, and neither of those
  input  logic       compat_i,
  input  logic       hello_i,        // pulse: software asks, or recovery has ended

  input  logic       in_valid_i,
  output logic       in_ready_o,     // a packet's first token is not taken until there is credit
  input  token_t     in_token_i,
  output logic       discarded_o,

  input  grant_t     credit_i,       // pulse: that token has arrived
  input  grant_t     grant_i,        // the credit tokens called for
  output grant_t     granted_o,      // pulse: that one has started

  output logic       valid_o,        // to the encoder
  input  logic       ready_i,
  output token_t     token_o,
  output form_e      form_o,
  input  logic       sending_i,

  output logic [6:3] credit_o,
  output logic       has_credit_o,
  output logic       lreset_sent_o,
  output logic       holding_o       // a token has been taken, and not yet sent
);
  localparam int unsigned SilenceCycles = 4 * Timeout;   // before the first LRESET
  localparam int unsigned RepeatCycles  = 16 * Timeout;  // between LRESETs, and between ASKs

  typedef logic [$clog2(RepeatCycles):0] cycles_t;

  typedef struct packed {
    logic   lreset;
    logic   hello;
    grant_t grant;
    logic   ask;
    logic   routed;
  } choice_t;

  logic       held_valid_q;
  token_t     held_q;
  logic       mid_packet_q;  // the last token sent or discarded was not a closer
  logic       discarding_q;
  logic       starved_q;     // a routed token waits for credit that should have come
  logic [6:0] credit_q;
  logic       greeted_q, hello_due_q, ask_due_q;
  choice_t    choice_q;
  choice_t    started_q;     // pulse, the cycle after the encoder took it
  logic       offer_q, waited, unfit;

  assign valid_o   = offer_q && !teardown_i;
  assign granted_o = started_q.grant;
  assign credit_o  = credit_q[6:3];
  assign holding_o = held_valid_q;

  // Hardware tokens belong to this link alone, so one that comes from outside is dropped.
  assign unfit = is_hardware(held_q);

  weft_countdown #(.MaxCycles(RepeatCycles)) u_wait (
    .clk_i,
    .restart_i(teardown_i || (recovering_i ? sending_i : !starved_q || ask_due_q)),
    .cycles_i (teardown_i || recovering_i && !lreset_sent_o && !started_q.lreset
               ? cycles_t'(SilenceCycles) : cycles_t'(RepeatCycles)),
    .expired_o(waited)
  );

  always_ff @(posedge clk_i) begin
    automatic logic consumed = started_q.routed || discarded_o;
    automatic logic holds    = held_valid_q ? !consumed : in_valid_i && in_ready_o;

    if (in_ready_o) held_q <= in_token_i;
    if (!rst_ni) begin
      held_valid_q <= 1'b0;
      in_ready_o   <= 1'b0;
      mid_packet_q <= 1'b0;
      discarding_q <= 1'b0;
      discarded_o  <= 1'b0;
    end else begin
      automatic logic mid_packet = consumed ? !is_closer(held_q) : mid_packet_q;

      held_valid_q <= holds;
      in_ready_o   <= !holds && (mid_packet_q && !consumed || has_credit_o || !enable_i);
      mid_packet_q <= mid_packet;
      discarding_q <= mid_packet && (discarding_q || !running_i || discarded_o && !unfit);
      discarded_o  <= held_valid_q && !consumed && (discarding_q || !enable_i || unfit);
    end
  end

  always_ff @(posedge clk_i) begin
    if (!running_i) begin
      credit_q     <= '0;
      has_credit_o <= 1'b0;
      greeted_q    <= 1'b0;
      hello_due_q  <= 1'b0;
      ask_due_q    <= 1'b0;
      starved_q    <= 1'b0;
    end else begin
      automatic logic may_ask = greeted_q && !compat_i;

      credit_q <= started_q.hello ? '0
                : credit_q + credit_step(credit_i, started_q.routed);
      has_credit_o <= credit_q != '0;
      greeted_q    <= greeted_q || started_q.hello;
      hello_due_q  <= !started_q.hello && (hello_due_q || hello_i && !may_ask);
      ask_due_q    <= !started_q.ask && !has_credit_o &&
                      (ask_due_q || may_ask && hello_i || starved_q && waited);
      starved_q    <= may_ask && !has_credit_o && (held_valid_q || in_valid_i);
    end
  end

  always_ff @(posedge clk_i) begin
    started_q <= enable_i && valid_o && ready_i ? choice_q : '0;
    if (!enable_i || teardown_i) begin
      offer_q       <= 1'b0;
      lreset_sent_o <= 1'b0;
    end else begin
      automatic logic    neutral = hello_due_q || grant_i != '0;
      automatic logic    routed  = held_valid_q && !discarding_q && !discarded_o && !unfit;
      automatic choice_t choice  = '0;
      automatic token_t  token   = held_q;

      if (recovering_i) {choice.lreset, token} = {1'b1, ctrl_token(CtLreset)};
      else if (hello_due_q) {choice.hello, token} = {1'b1, ctrl_token(CtHello)};
      else if (grant_i.by64) {choice.grant.by64, token} = {1'b1, ctrl_token(CtCredit64)};
      else if (grant_i.by16) {choice.grant.by16, token} = {1'b1, ctrl_token(CtCredit16)};
      else if (grant_i.by8) {choice.grant.by8, token} = {1'b1, ctrl_token(CtCredit8)};
      else if (!has_credit_o) {choice.ask, token} = {1'b1, ctrl_token(CtAsk)};
      else choice.routed = 1'b1;

      offer_q  <= recovering_i ? waited : neutral || (has_credit_o ? routed : ask_due_q);
      choice_q <= choice;
      token_o  <= token;
      form_o   <= recovering_i ? FormLreset : neutral ? FormNeutral
                : !has_credit_o ? FormAsk : is_closer(held_q) ? form_of(held_q) : FormPlain;
      lreset_sent_o <= recovering_i && (lreset_sent_o || started_q.lreset);
    end
  end
endmodule

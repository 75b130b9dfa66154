// For one link code: the decoder inverts the encoder on any stream of tokens, and the wires return
// to zero after every closer.
module formal_code
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter code_bits_t Bits = '0
) (
  input logic   clk_i,
  input logic   slow_i,  // a gap of 1 rather than 0
  input logic   tidy_i,
  input logic   valid_i,
  input token_t token_i
);
  localparam code_t Code = code_of('1, Bits);

  logic        rst_ni, ready, busy, idle, cleans, received;
  token_t      cleaner, received_token;
  wires_t      wires;
  link_error_e error;

  formal_reset #(.Cycles(4)) u_reset (.clk_i, .rst_no(rst_ni));

  weft_link_encoder u_encoder (
    .clk_i,
    .enable_i    (rst_ni),
    .code_i      (Code),
    .symbol_gap_i(gap_t'(slow_i)),
    .token_gap_i (gap_t'(slow_i)),
    .tidy_i,
    .compat_i    (1'b1),
    .valid_i,
    .ready_o     (ready),
    .token_i,
    .form_i      (form_of(token_i)),
    .busy_o      (busy),
    .idle_o      (idle),
    .cleans_o    (cleans),
    .cleaner_o   (cleaner),
    .wires_o     (wires)
  );

  weft_link_decoder #(.Timeout(4)) u_decoder (
    .clk_i,
    .free_clk_i(clk_i),
    .enable_i (rst_ni),
    .code_i   (Code),
    .wires_i  (wires),
    .hunt_i   (1'b0),
    .restart_i(1'b0),
    .watch_i  (1'b0),
    .valid_o  (received),
    .token_o  (received_token),
    .error_o  (error),
    .nop_o(), .hunting_o(), .still_o(), .low_o(), .idle_o(), .moved_o(), .wake_o()
  );

  // What the encoder is doing, and the same as it was when the decoder's present outputs began.
  typedef struct packed {
    logic [3:0] symbols;   // sent of this token
    logic       finished;  // a token other than NOP, just now
    token_t     token;
  } progress_t;

  localparam int unsigned Symbols = Code.five ? 4 : Code.three ? 6 : 10;
  localparam int unsigned CountingDelay = 4, TokenDelay = 5;

  progress_t now, past_q[1:TokenDelay];
  token_t    sending_q;
  logic      is_token_q, was_busy_q;

  assign now = '{busy ? 4'(Symbols - 1 - u_encoder.symbols_left_q) : 4'd0,
                 was_busy_q && !busy && is_token_q, sending_q};

  always_ff @(posedge clk_i) begin
    was_busy_q <= rst_ni && busy;
    if (!busy) {is_token_q, sending_q} <= cleans ? {cleaner.is_ctrl, cleaner} : {1'b1, token_i};
    for (int unsigned n = 1; n <= TokenDelay; n++) begin
      past_q[n] <= !rst_ni ? '0 : n == 1 ? now : past_q[n-1];
    end
  end

  logic       closed_q, neutral_q;  // the last token given
  logic [1:0] cleaners_q;           // sent since then
  wires_t     start_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {closed_q, neutral_q, cleaners_q} <= {1'b1, 1'b0, 2'd0};
    end else if (valid_i && ready) begin
      closed_q   <= is_closer(token_i);
      neutral_q  <= token_i.is_ctrl &&
                    token_i.value inside {CtCredit8, CtCredit16, CtCredit64, CtHello};
      cleaners_q <= '0;
      start_q    <= wires;
    end else if (cleans) begin
      neutral_q  <= 1'b0;
      cleaners_q <= cleaners_q + 1'b1;
    end
  end

  always_comb begin
    if (rst_ni) begin
      EveryTokenArrivesOnce: assert (received == past_q[TokenDelay].finished);
      DecoderInvertsEncoder: assert (!received || received_token == past_q[TokenDelay].token);
      NoError: assert (error == LinkErrorNone);
      ZeroAfterCloser: assert (!(closed_q && (ready || idle)) || wires == '0);
      ZeroAfterEveryTwoWireToken: assert (!Code.two || busy || wires == '0);
      AtMostTwoCleaners: assert (cleaners_q <= 2);
      CreditLeavesWiresAlone: assert (!neutral_q || busy || wires == start_q);
      CloserArrives: cover (received && is_closer(received_token));

      // For the induction.
      InStep: assert (u_decoder.symbols_q == past_q[CountingDelay].symbols && !u_decoder.hunting_o);
      KnowsItsPlace: assert (u_decoder.partial_q == (u_decoder.symbols_q != '0) &&
                             u_decoder.last_q == (u_decoder.symbols_q == Symbols - 1));
      ShortGap: assert (u_encoder.due || u_encoder.wait_q == '0);
      ShortToken: assert (!busy || u_encoder.symbols_left_q < Symbols);
      EvenBetweenTokens: assert (busy || ^wires == 1'b0);
      OnlyItsWires: assert ((wires & ~u_decoder.used) == '0);
      CleaningGains: assert (busy || cleaners_q == 0 || wires == '0 ||
                             cleaners_q == 1 && $countones(wires) == 2 && !wires[4]);
      CleansAfterCloser: assert (busy || !closed_q || wires == '0 || u_encoder.must_clean_q);
    end
  end
endmodule

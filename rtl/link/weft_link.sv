// One end of an NRZ link: the XLINK register, and recovery, around the two directions.
//
// Contract: a token moves on an edge where valid and ready are both high. wires_i is asynchronous.
//           Hold reset for 4 cycles. The clock may stop while idle_o is high and wake_o is low.
// Paths:    the token ports and wires_o are registers; wake_o is combinational from wires_i.
module weft_link
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter logic [4:0]  Codes     = '1,    // a codes_t
  parameter int unsigned RxDepth   = 128,   // tokens; 16 or more
  parameter int unsigned RxTimeout = 8192,  // cycles
  parameter bit          GateClock = 1'b0   // while idle
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  output logic        idle_o,
  output logic        wake_o,

  input  logic [31:0] strap_xlink_i,  // written as reset ends
  input  logic        write_i,
  input  logic [31:0] value_i,
  output logic [31:0] xlink_o,
  input  logic        compat_i,
  output logic        enabled_o,
  output logic        recovering_o,

  input  logic        send_valid_i,
  output logic        send_ready_o,
  input  token_t      send_token_i,
  output logic        receive_valid_o,
  input  logic        receive_ready_i,
  output token_t      receive_token_o,

  input  wires_t      wires_i,
  output wires_t      wires_o,

  output link_trace_t trace_o
);
  gap_t        symbol_gap_q, token_gap_q;
  code_bits_t  code_bits_q, next_code_bits_q;
  code_t       code_q;
  logic        code_pending_q;
  logic        at_rest_q;                   // a new code is pending, and all wires are low
  logic        strapping_q;
  logic        hello_q, reset_q, lreset_q;  // pulses from a write
  logic        error_q;
  logic        teardown_q;                  // pulse: RECOVER starts
  logic        running_q;                   // enabled, and not recovering or about to
  logic        got_q;                       // the last token received was LRESET
  logic        greet_q;                     // pulse: HELLO is wanted
  logic [11:0] linger_q;
  logic        stirred, clk;

  logic        rx_valid, rx_nop, rx_hunting, rx_moved, rx_still, rx_low, rx_idle;
  token_t      rx_token;
  link_error_e rx_error, protocol_error;
  arrival_t    arrival;
  grant_t      grant, granted;
  logic        has_issued, end_added, timing;

  logic       tx_valid, tx_ready, tx_busy, tx_cleans, tx_idle;
  token_t     tx_token, tx_cleaner;
  form_e      tx_form;
  logic [6:3] credit;
  logic       has_credit, lreset_sent, discarded, holding;

  always_comb begin
    xlink_o                     = '0;
    xlink_o[XlinkEnable]        = enabled_o;
    xlink_o[XlinkOrder+:3]      = code_bits_q;
    xlink_o[XlinkError]         = error_q;
    xlink_o[XlinkIssued]        = has_issued;
    xlink_o[XlinkHasCredit]     = has_credit;
    xlink_o[XlinkLreset]        = recovering_o;
    xlink_o[XlinkSymbolGap+:11] = symbol_gap_q;
    xlink_o[XlinkTokenGap+:11]  = token_gap_q;
  end

  // Whatever follows from one of these has run its course, or become another, within the linger.
  assign stirred = !rx_idle || send_valid_i || write_i;
  assign idle_o  = !stirred && !linger_q[0];

  weft_clock_gate #(.Gates(GateClock)) u_gate (
    .clk_i,
    .run_i(!idle_o || rx_moved || !rst_ni),
    .clk_o(clk)
  );

  always_ff @(posedge clk) begin
    if (stirred || !rst_ni || receive_valid_o || holding || !tx_idle || recovering_o ||
        code_pending_q || timing) begin
      linger_q <= '1;
    end else begin
      linger_q <= linger_q >> 1;
    end
  end

  always_ff @(posedge clk) begin
    automatic code_bits_t next_code_bits = next_code_bits_q;

    hello_q     <= 1'b0;
    reset_q     <= 1'b0;
    lreset_q    <= 1'b0;
    strapping_q <= !rst_ni;
    if (write_i || strapping_q) begin
      automatic logic [31:0] value = strapping_q ? strap_xlink_i : value_i;

      enabled_o    <= value[XlinkEnable];
      symbol_gap_q <= value[XlinkSymbolGap+:11];
      token_gap_q  <= value[XlinkTokenGap+:11];
      hello_q      <= value[XlinkHello];
      reset_q      <= value[XlinkReset];
      lreset_q     <= value[XlinkLreset];
      if (has_code(Codes, value[XlinkOrder+:3]) || strapping_q) begin
        next_code_bits = value[XlinkOrder+:3];
      end
    end
    if (!rst_ni) enabled_o <= 1'b0;

    next_code_bits_q <= next_code_bits;
    code_pending_q   <= code_bits_q != next_code_bits_q;
    at_rest_q        <= code_pending_q && rx_low && rx_idle && wires_o == '0 && !tx_busy &&
                        !tx_valid && !write_i;
    if (enabled_o ? at_rest_q && rx_still && !tx_valid && !write_i
                  : write_i || strapping_q || code_pending_q) begin
      code_bits_q <= next_code_bits;
      code_q      <= code_of(Codes, next_code_bits);
    end
  end

  always_ff @(posedge clk) begin
    if (reset_q || strapping_q) error_q <= 1'b0;
    if (!enabled_o) begin
      teardown_q   <= 1'b0;
      recovering_o <= 1'b0;
      running_q    <= 1'b0;
      greet_q      <= 1'b0;
    end else begin
      automatic logic faulty    = rx_error != LinkErrorNone || protocol_error != LinkErrorNone;
      automatic logic upset     = running_q && (faulty || arrival.lreset);
      automatic logic teardown  = !compat_i && (lreset_q || upset);
      automatic logic recovered = recovering_o && lreset_sent && got_q;
      automatic logic recovers  = teardown_q || recovering_o && !recovered;

      if (faulty || upset) error_q <= 1'b1;
      teardown_q   <= teardown;
      recovering_o <= recovers;
      running_q    <= !teardown && !recovers;
      greet_q      <= hello_q || recovered;
      got_q        <= !lreset_q && !faulty && (arrival.lreset || got_q && !arrival.other);
    end
  end

  weft_link_decoder #(.Timeout(RxTimeout)) u_decoder (
    .clk_i     (clk),
    .free_clk_i(clk_i),
    .enable_i  (enabled_o),
    .code_i    (code_q),
    .wires_i,
    .hunt_i    (protocol_error != LinkErrorNone),
    .restart_i (reset_q && compat_i),
    .watch_i   (at_rest_q),
    .valid_o   (rx_valid),
    .nop_o     (rx_nop),
    .token_o   (rx_token),
    .error_o   (rx_error),
    .hunting_o (rx_hunting),
    .still_o   (rx_still),
    .low_o     (rx_low),
    .idle_o    (rx_idle),
    .moved_o   (rx_moved),
    .wake_o
  );

  weft_link_inbound #(.Depth(RxDepth), .Timeout(RxTimeout)) u_inbound (
    .clk_i       (clk),
    .rst_ni,
    .free_clk_i  (clk_i),
    .enable_i    (enabled_o),
    .running_i   (running_q),
    .compat_i,
    .valid_i     (rx_valid),
    .token_i     (rx_token),
    .credit_i    (credit),
    .error_o     (protocol_error),
    .arrival_o   (arrival),
    .end_added_o (end_added),
    .grant_o     (grant),
    .granted_i   (granted),
    .has_issued_o(has_issued),
    .out_valid_o (receive_valid_o),
    .out_ready_i (receive_ready_i),
    .out_token_o (receive_token_o),
    .timing_o    (timing)
  );

  weft_link_outbound #(.Timeout(RxTimeout)) u_outbound (
    .clk_i        (clk),
    .rst_ni,
    .enable_i     (enabled_o),
    .teardown_i   (teardown_q),
    .recovering_i (recovering_o),
    .running_i    (running_q),
    .compat_i,
    .hello_i      (greet_q),
    .in_valid_i   (send_valid_i),
    .in_ready_o   (send_ready_o),
    .in_token_i   (send_token_i),
    .discarded_o  (discarded),
    .credit_i     (arrival.grant),
    .grant_i      (grant),
    .granted_o    (granted),
    .valid_o      (tx_valid),
    .ready_i      (tx_ready),
    .token_o      (tx_token),
    .form_o       (tx_form),
    .sending_i    (tx_busy),
    .credit_o     (credit),
    .has_credit_o (has_credit),
    .lreset_sent_o(lreset_sent),
    .holding_o    (holding)
  );

  weft_link_encoder u_encoder (
    .clk_i       (clk),
    .enable_i    (enabled_o),
    .code_i      (code_q),
    .symbol_gap_i(symbol_gap_q),
    .token_gap_i (token_gap_q),
    .tidy_i      (code_pending_q && running_q),
    .valid_i     (tx_valid),
    .ready_o     (tx_ready),
    .token_i     (tx_token),
    .form_i      (tx_form),
    .busy_o      (tx_busy),
    .idle_o      (tx_idle),
    .cleans_o    (tx_cleans),
    .cleaner_o   (tx_cleaner),
    .wires_o
  );

  // The decoder's news waits a cycle here, to line up with what was made of it.
  logic        traced_valid_q, traced_nop_q;
  link_error_e traced_error_q;

  always_ff @(posedge clk) begin
    automatic link_trace_t trace = '0;

    trace.code = code_bits_q;
    if (enabled_o || trace_o.enabled) begin
      trace.enabled    = enabled_o;
      trace.recovering = recovering_o && enabled_o;
      trace.hunting    = rx_hunting && enabled_o;
      trace.teardown   = teardown_q || !enabled_o;
      trace.buffered   = arrival.routed;
      if (trace_o.enabled) begin
        trace.received     = traced_valid_q;
        trace.received_nop = traced_nop_q;
        trace.error        = protocol_error != LinkErrorNone ? protocol_error : traced_error_q;
        if (traced_valid_q) trace.received_token = rx_token;
      end
      if (enabled_o && tx_cleans) begin
        trace.sent       = tx_cleaner.is_ctrl;
        trace.sent_nop   = !tx_cleaner.is_ctrl;
        trace.sent_token = tx_cleaner;
      end else if (enabled_o && tx_valid && tx_ready) begin
        trace.sent       = 1'b1;
        trace.sent_token = tx_token;
      end
      traced_valid_q <= rx_valid;
      traced_nop_q   <= rx_nop;
      traced_error_q <= rx_error;
    end
    trace.end_added = end_added;
    trace.discarded = discarded;
    trace_o <= rst_ni ? trace : '0;
  end
endmodule

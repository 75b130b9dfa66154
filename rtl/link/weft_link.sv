// One end of an NRZ link.
//
//   send -----> outbound -----> encoder -----> wires_o      settings and recovery
//                  ^                                        govern all four
//   receive <-- inbound <------ decoder <----- wires_i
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
  parameter int unsigned RxDepth   = 128,   // tokens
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
  input  logic        side_by_side_i,  // The packet being sent had another link to choose from.
  output logic        backlog_o,       // The closer of such a one may be in the far end's buffer.
  output logic        receive_valid_o,
  input  logic        receive_ready_i,
  output token_t      receive_token_o,

  input  wires_t      wires_i,
  output wires_t      wires_o,

  output link_trace_t trace_o
);
  if (Codes == '0) begin : g_codes
    $error("Codes is 0, but a link needs at least one code");
  end
  if (RxDepth < 16) begin : g_rx_depth
    $error("RxDepth is %0d, but must be 16 or more", RxDepth);
  end
  if (RxTimeout < 16 || RxTimeout > 2 ** 26) begin : g_rx_timeout
    $error("RxTimeout is %0d, but must be 16 to 67108864", RxTimeout);
  end

  gap_t       symbol_gap, token_gap;
  code_bits_t code_bits;
  code_t      code;
  logic       hello, clears_error, lreset, code_pending, at_rest;
  logic       error, teardown, running, greets;

  logic          rx_valid, rx_nop, rx_hunting, rx_moved, rx_still, rx_low, rx_idle;
  token_t        rx_token;
  link_error_e   rx_error, protocol_error;
  link_arrival_t arrival;
  grant_t        grant, granted;
  logic          has_issued, end_added, takes_back, timing, answer, answer_turn, answered;

  logic       tx_valid, tx_ready, tx_is_check, tx_tidy, tx_busy, tx_cleans, tx_idle;
  token_t     tx_token, tx_cleaner;
  form_e      tx_form;
  logic [6:3] credit;
  logic       has_credit, lreset_sent, discarded, holding;

  always_comb begin
    xlink_o                     = '0;
    xlink_o[XlinkEnable]        = enabled_o;
    xlink_o[XlinkOrder+:3]      = code_bits;
    xlink_o[XlinkError]         = error;
    xlink_o[XlinkIssued]        = has_issued;
    xlink_o[XlinkHasCredit]     = has_credit;
    xlink_o[XlinkLreset]        = recovering_o;
    xlink_o[XlinkSymbolGap+:11] = symbol_gap;
    xlink_o[XlinkTokenGap+:11]  = token_gap;
  end

  // The link is idle once it has had no work for as many cycles as any piece of work takes to cause
  // the next. Work that comes from outside must start the clock at once.
  localparam int unsigned LingerCycles = 12;

  logic [LingerCycles-1:0] lingers_q;
  logic                    is_stirred, has_work, clk;

  assign is_stirred = !rx_idle || send_valid_i || write_i;
  assign has_work   = is_stirred || receive_valid_o || holding || backlog_o || !tx_idle ||
                      recovering_o || code_pending || timing;
  assign idle_o     = !is_stirred && !lingers_q[0];

  always_ff @(posedge clk) lingers_q <= has_work || !rst_ni ? '1 : lingers_q >> 1;

  weft_clock_gate #(.Gates(GateClock)) u_gate (
    .clk_i,
    .run_i(!idle_o || rx_moved || !rst_ni),
    .clk_o(clk)
  );

  weft_link_settings #(.Codes(Codes)) u_settings (
    .clk_i         (clk),
    .rst_ni,
    .strap_i       (strap_xlink_i),
    .write_i,
    .value_i,
    .enabled_o,
    .symbol_gap_o  (symbol_gap),
    .token_gap_o   (token_gap),
    .hello_o       (hello),
    .clears_error_o(clears_error),
    .lreset_o      (lreset),
    .code_bits_o   (code_bits),
    .code_o        (code),
    .code_pending_o(code_pending),
    .is_quiet_i    (rx_low && rx_idle && wires_o == '0 && !tx_busy),
    .offers_i      (tx_valid),
    .at_rest_o     (at_rest),
    .is_still_i    (rx_still)
  );

  weft_link_recovery u_recovery (
    .clk_i         (clk),
    .enable_i      (enabled_o),
    .compat_i,
    .hello_i       (hello),
    .clears_error_i(clears_error),
    .lreset_i      (lreset),
    .fault_i       (rx_error != LinkErrorNone || protocol_error != LinkErrorNone),
    .got_lreset_i  (arrival.lreset),
    .got_other_i   (arrival.other),
    .lreset_sent_i (lreset_sent),
    .error_o       (error),
    .teardown_o    (teardown),
    .recovering_o,
    .running_o     (running),
    .greets_o      (greets)
  );

  weft_link_decoder #(.Timeout(RxTimeout)) u_decoder (
    .clk_i     (clk),
    .free_clk_i(clk_i),
    .enable_i  (enabled_o),
    .code_i    (code),
    .wires_i,
    .hunt_i    (protocol_error != LinkErrorNone),
    .restart_i (clears_error && compat_i),
    .watch_i   (at_rest),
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
    .clk_i        (clk),
    .rst_ni,
    .free_clk_i   (clk_i),
    .enable_i     (enabled_o),
    .running_i    (running),
    .compat_i,
    .valid_i      (rx_valid),
    .token_i      (rx_token),
    .credit_i     (credit),
    .error_o      (protocol_error),
    .arrival_o    (arrival),
    .end_added_o  (end_added),
    .takes_back_o (takes_back),
    .grant_o      (grant),
    .granted_i    (granted),
    .has_issued_o (has_issued),
    .answer_o     (answer),
    .answer_turn_o(answer_turn),
    .answered_i   (answered),
    .out_valid_o  (receive_valid_o),
    .out_ready_i  (receive_ready_i),
    .out_token_o  (receive_token_o),
    .timing_o     (timing)
  );

  weft_link_outbound #(.Timeout(RxTimeout)) u_outbound (
    .clk_i         (clk),
    .rst_ni,
    .enable_i      (enabled_o),
    .teardown_i    (teardown),
    .recovering_i  (recovering_o),
    .running_i     (running),
    .compat_i,
    .hello_i       (greets),
    .in_valid_i    (send_valid_i),
    .in_ready_o    (send_ready_o),
    .in_token_i    (send_token_i),
    .discarded_o   (discarded),
    .side_by_side_i,
    .backlog_o,
    .credit_i      (arrival.grant),
    .drained_i     (arrival.drained),
    .drained_turn_i(arrival.turn),
    .grant_i       (grant),
    .granted_o     (granted),
    .answer_i      (answer),
    .answer_turn_i (answer_turn),
    .answered_o    (answered),
    .valid_o       (tx_valid),
    .ready_i       (tx_ready),
    .token_o       (tx_token),
    .form_o        (tx_form),
    .is_check_o    (tx_is_check),
    .tidy_o        (tx_tidy),
    .sending_i     (tx_busy),
    .credit_o      (credit),
    .has_credit_o  (has_credit),
    .lreset_sent_o (lreset_sent),
    .holding_o     (holding)
  );

  weft_link_encoder u_encoder (
    .clk_i       (clk),
    .enable_i    (enabled_o),
    .code_i      (code),
    .symbol_gap_i(symbol_gap),
    .token_gap_i (token_gap),
    .tidy_i      ((code_pending || tx_tidy) && running),
    .compat_i,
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

  weft_link_tracer u_tracer (
    .clk_i           (clk),
    .rst_ni,
    .code_bits_i     (code_bits),
    .enabled_i       (enabled_o),
    .recovering_i    (recovering_o),
    .teardown_i      (teardown),
    .hunting_i       (rx_hunting),
    .received_i      (rx_valid),
    .received_nop_i  (rx_nop),
    .received_token_i(rx_token),
    .code_error_i    (rx_error),
    .protocol_error_i(protocol_error),
    .buffered_i      (arrival.routed),
    .received_check_i(arrival.check),
    .end_added_i     (end_added),
    .takes_back_i    (takes_back),
    .sends_i         (tx_valid && tx_ready),
    .token_i         (tx_token),
    .is_check_i      (tx_is_check),
    .cleans_i        (tx_cleans),
    .cleaner_i       (tx_cleaner),
    .discarded_i     (discarded),
    .trace_o
  );

  RunsOrRecovers: assert property (@(posedge clk_i) disable iff (!rst_ni)
      running -> !(teardown || recovering_o));
  CodeChangesOnlyAtRest: assert property (@(posedge clk_i) disable iff (!rst_ni)
      ($past(rst_ni && enabled_o) && code != $past(code)) -> (wires_o == '0 && !tx_busy));
  // The decoder is idle again in the cycle before its token comes out, but not in those before.
  NoTokenComesFromAnIdleDecoder: assert property (@(posedge clk_i) disable iff (!rst_ni)
      rx_valid -> !($past(rx_idle, 2) || $past(rx_idle, 3)));
  BacklogEndsWithAnAnswer: assert property (@(posedge clk_i) disable iff (!rst_ni)
      ($past(backlog_o && running && side_by_side_i && !compat_i && rst_ni) && !backlog_o)
      -> $past(arrival.drained));
endmodule

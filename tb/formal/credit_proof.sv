// Credit never lets a buffer overflow. One end sends and the other grants, over wires that take any
// time, to a reader that may stall for ever. Checks take no credit, so COMPAT leaves them out.
//
// Induction depth: 20
module credit_proof
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_fabric_trace_pkg::*;
(
  input logic       clk_i,
  input logic       send_i,
  input logic       read_i,
  input logic [1:0] wire_starts_i,  // for each end
  input logic [1:0] wire_delivers_i
);
  localparam int unsigned Depth = 128;
  localparam int unsigned Sender = 0, Receiver = 1;

  logic        rst_ni, is_up;  // The start-up, in which the wires are prompt, is over.
  logic [1:0]  arrives, out_valid;
  token_t      on_wire_q[2];
  link_arrival_t    arrival[2];
  link_error_e error[2];

  formal_reset #(.Cycles(4)) u_reset (.clk_i, .rst_no(rst_ni));
  formal_reset #(.Cycles(13)) u_start_up (.clk_i, .rst_no(is_up));

  for (genvar n = 0; n < 2; n++) begin : g_end
    logic       valid, ready;
    token_t     token;
    grant_t     grant, granted;
    logic [6:3] credit;

    // A token takes an encoder 5 cycles or more, and stays at the decoder until it is judged.
    logic [3:0] recent_q;
    logic       in_flight_q;

    assign ready      = (wire_starts_i[n] || !is_up) && recent_q == '0 && !in_flight_q;
    assign arrives[n] = (wire_delivers_i[n] || !is_up) && in_flight_q;

    always_ff @(posedge clk_i) begin
      recent_q    <= rst_ni ? {recent_q[2:0], valid && ready} : '0;
      in_flight_q <= rst_ni && (valid && ready || in_flight_q && !arrives[n]);
      if (valid && ready) on_wire_q[n] <= token;
    end

    weft_link_outbound #(.Timeout(1)) u_outbound (
      .clk_i,
      .rst_ni,
      .enable_i    (rst_ni),
      .teardown_i  (1'b0),
      .recovering_i(1'b0),
      .running_i   (rst_ni),
      .compat_i    (1'b1),
      .hello_i     (n == Sender && !u_outbound.greeted_q),
      .in_valid_i  (n == Sender && send_i),
      .in_token_i  (data_token('0)),
      .credit_i    (arrival[n].grant),
      .side_by_side_i(1'b0), .drained_i(1'b0), .drained_turn_i(1'b0),
      .answer_i(1'b0), .answer_turn_i(1'b0),
      .grant_i     (grant),
      .granted_o   (granted),
      .valid_o     (valid),
      .ready_i     (ready),
      .token_o     (token),
      .sending_i   (recent_q != '0),
      .credit_o    (credit),
      .in_ready_o(), .discarded_o(), .form_o(), .has_credit_o(), .lreset_sent_o(), .holding_o(),
      .backlog_o(), .answered_o(), .tidy_o(), .is_check_o()
    );

    weft_link_inbound #(.Depth(Depth), .Timeout(1)) u_inbound (
      .clk_i,
      .free_clk_i (clk_i),
      .rst_ni,
      .enable_i   (rst_ni),
      .running_i  (rst_ni),
      .compat_i   (1'b1),
      .valid_i    (arrives[1-n]),
      .token_i    (on_wire_q[1-n]),
      .credit_i   (credit),
      .error_o    (error[n]),
      .arrival_o  (arrival[n]),
      .grant_o    (grant),
      .granted_i  (granted),
      .out_valid_o(out_valid[n]),
      .out_ready_i(read_i),
      .answered_i (1'b0),
      .end_added_o(), .has_issued_o(), .out_token_o(), .timing_o(), .answer_o(), .answer_turn_o(),
      .takes_back_o()
    );
  end

  function automatic int amount(grant_t grant);
    return 64 * grant.by64 + 16 * grant.by16 + 8 * grant.by8;
  endfunction

  logic [7:0] buffered_q;
  logic       has_buffered_q, was_routed_q;

  always_ff @(posedge clk_i) begin
    buffered_q     <= buffered_q + arrival[Receiver].routed - (out_valid[Receiver] && read_i);
    has_buffered_q <= has_buffered_q || buffered_q != '0;
    was_routed_q   <= arrives[Sender] && !on_wire_q[Sender].is_ctrl;
    if (!rst_ni) {buffered_q, has_buffered_q, was_routed_q} <= '0;
  end

  always_comb begin
    if (rst_ni) begin
      BufferNeverOverflows: assert (buffered_q <= Depth);
      EveryTokenIsBuffered: assert (arrival[Receiver].routed == was_routed_q);
      NoTokenIsOutOfStep: assert (!was_routed_q || g_end[Receiver].u_inbound.has_issued_q);
      CreditNeverOverflows: assert (error[Sender] == LinkErrorNone);
      IsGrantedMore: cover (has_buffered_q && arrival[Sender].grant != '0);
    end
  end

  // For the induction: every token that has been allowed is in exactly one place.
  logic [7:0] granting, on_the_way, in_hand, coming;

  assign granting   = amount(g_end[Receiver].granted);
  assign on_the_way = amount(arrival[Sender].grant) + (!g_end[Receiver].in_flight_q ? 0 : amount('{
      on_wire_q[Receiver] == ctrl_token(CtCredit64), on_wire_q[Receiver] == ctrl_token(CtCredit16),
      on_wire_q[Receiver] == ctrl_token(CtCredit8)}));
  assign in_hand    = g_end[Sender].u_outbound.credit_q - g_end[Sender].u_outbound.started_q.routed;
  assign coming     = (g_end[Sender].in_flight_q && !on_wire_q[Sender].is_ctrl) + was_routed_q;

  always_comb begin
    if (is_up) begin
      automatic int issued = g_end[Receiver].u_inbound.issued_q + granting;
      automatic int space  = g_end[Receiver].u_inbound.space_q;

      OutOfReset: assert (rst_ni);
      AllowedIsAccountedFor: assert (issued == on_the_way + in_hand + coming);
      AllowedHasRoom: assert (issued <= space && issued <= MaxLinkCredit);
      SpaceIsCounted: assert (space + buffered_q + g_end[Receiver].u_inbound.taken == Depth);
      BufferIsCounted: assert (buffered_q == 8'(g_end[Receiver].u_inbound.u_buffer.write_q -
                                                g_end[Receiver].u_inbound.u_buffer.read_q +
                                                out_valid[Receiver]));
      OffersOnlyTokens: assert (buffered_q >= out_valid[Receiver]);
      OtherBufferIsEmpty: assert (!out_valid[Sender] && g_end[Sender].u_inbound.u_buffer.write_q ==
                                                        g_end[Sender].u_inbound.u_buffer.read_q);
      NeverProbes: assert (!g_end[Sender].u_outbound.backlog_o &&
                           !g_end[Receiver].u_outbound.backlog_o);
      Greeted: assert (g_end[Sender].u_outbound.greeted_q &&
                       !g_end[Sender].u_outbound.hello_due_q && g_end[Receiver].u_inbound.heard_q);
      NotGreetedBack: assert (!g_end[Receiver].u_outbound.greeted_q &&
                              !g_end[Receiver].u_outbound.hello_due_q &&
                              !g_end[Receiver].u_outbound.holding_o &&
                              !g_end[Receiver].u_outbound.ask_due_q &&
                              !g_end[Sender].u_outbound.ask_due_q &&
                              !g_end[Sender].u_inbound.heard_q && g_end[Sender].grant == '0);
      HoldsData: assert (!g_end[Sender].u_outbound.holding_o ||
                         g_end[Sender].u_outbound.held == data_token('0));
      SenderSendsOnlyData: assert (!g_end[Sender].in_flight_q ||
                                   on_wire_q[Sender] == data_token('0));
      NothingIsHeldBack: assert (g_end[Sender].u_inbound.held_q == '0 &&
                                 g_end[Receiver].u_inbound.held_q == '0);
      ReceiverOnlyGrants: assert (!g_end[Receiver].in_flight_q ||
                                  on_the_way != amount(arrival[Sender].grant));
    end
  end
endmodule

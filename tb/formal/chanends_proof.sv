// The channel ends lose, double and reorder no token, whatever threads and a down link do.
//
// Each output and each token of the link goes once to where it was addressed. At one end, which the
// solver chooses, one token is followed from the output or link that sends it to the input that
// takes it. up_link_proof follows tokens further up a link.
//
// Induction depth: 9
module chanends_proof
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
(
  input logic       clk_i,
  input request_t   request_i,
  input logic       confirm_i,
  input logic       finds_nothing_i,  // should the request in A be an OpTake
  input logic [1:0] network_i,        // of the link
  input logic       down_valid_i,
  input token_t     down_token_i,
  input logic       up_ready_i,
  input logic       pick_i,           // follow a token that is sent now:
  input logic [1:0] picked_byte_i     // this one, if they are a word
);
  localparam int unsigned Threads  = 2;
  localparam int unsigned Chanends = 2;
  localparam logic [15:0] CoreId   = 16'h1234;

  logic           rst_ni, is_void, down_ready[1];
  response_t      response;
  chanends_t      ready;
  chanend_trace_t trace;

  formal_reset #(.Cycles(4)) u_reset (.clk_i, .rst_no(rst_ni));

  weft_channels #(
    .Threads     (Threads),
    .Chanends    (Chanends),
    .Links       (1),
    .BootLoader  (1'b0),
    .MemoryServer(1'b0)
  ) dut (
    .clk_i,
    .rst_ni,
    .core_id_i       (CoreId),
    .boot_link_i     (1'b0),
    .stopped_i       (1'b0),
    .run_o           (),
    .idle_o          (),
    .request_i,
    .confirm_i,
    .is_void_i       (is_void),
    .response_o      (response),
    .wake_o          (),
    .ready_o         (ready),
    .notice_o        (),
    .remote_allowed_i(1'b0),
    .ram_o           (),
    .ram_i           ('0),
    .link_network_i  ('{network_i}),
    .up_valid_o      (),
    .up_ready_i      ('{up_ready_i}),
    .up_token_o      (),
    .down_valid_i    ('{down_valid_i}),
    .down_ready_o    (down_ready),
    .down_token_i    ('{down_token_i}),
    .chanend_trace_o (trace),
    .server_trace_o  ()
  );

  // ---- The instruction in W, and what programs know of each end ----

  request_t                  m_q, a_q, w_q;
  logic                      is_ours, is_done, named, outputs, inputs;
  logic [Chanends-1:0]       allocated_q;
  logic [Chanends-1:0][31:0] dests_q;

  assign is_void = finds_nothing_i && a_q.valid && a_q.op == OpTake;
  assign is_ours = w_q.valid && w_q.op != OpTake && w_q.id[7:0] == TypeChanend;
  assign is_done = is_ours && response.outcome == Done;
  assign named   = w_q.id[8];
  assign outputs = is_done && w_q.op inside {OpOut, OpOutt, OpOutct};
  assign inputs  = is_done && w_q.op inside {OpIn, OpInt, OpInct, OpChkct};

  always_ff @(posedge clk_i) begin
    {m_q, a_q, w_q} <= {request_i, m_q, a_q};
    a_q.valid       <= m_q.valid && confirm_i;
    if (is_done && w_q.op == OpSetd) dests_q[named] <= w_q.data;
    if (is_done && w_q.op == OpFreer) allocated_q[named] <= 1'b0;
    if (is_done && w_q.op == OpGetr && response.result != '0) begin
      allocated_q[response.result[8]] <= 1'b1;
      dests_q[response.result[8]]     <= '0;
    end
    if (!rst_ni) {m_q.valid, a_q.valid, w_q.valid, allocated_q} <= '0;
  end

  // ---- The token that the down link has taken in ----

  logic [7:0] channel_q;
  token_t     offer_q;
  logic       in_packet_q, offers_q, accepts, delivers;

  assign accepts  = down_valid_i && down_ready[0];
  assign delivers = trace.moved && trace.from_link;

  always_ff @(posedge clk_i) begin
    if (delivers) offers_q <= 1'b0;
    if (accepts) in_packet_q <= !in_packet_q || !is_closer(down_token_i);
    if (accepts && in_packet_q) {offers_q, offer_q} <= {1'b1, down_token_i};
    if (accepts && !in_packet_q) channel_q <= down_token_i.value;
    if (!rst_ni) {in_packet_q, offers_q} <= '0;
  end

  // ---- What is sent, and where it should go ----

  logic [31:0] dest, data;
  token_t      token;  // unless it is a word
  logic        sends, is_word, is_for_end;

  assign sends      = outputs || delivers;
  assign is_word    = outputs && w_q.op == OpOut;
  assign dest       = outputs ? dests_q[named] : {CoreId, channel_q, TypeChanend};
  assign token      = outputs ? {w_q.op == OpOutct, w_q.data[7:0]} : offer_q;
  assign data       = {w_q.data[31:8], token.value};
  assign is_for_end = {dest[31:9], dest[7:0]} == {CoreId, 7'b0, TypeChanend};

  // ---- The watched queue ----

  logic      watched_q;
  position_t count_q, added, removed;
  position_t place_q;  // of the token followed, from 1; 0 for none
  token_t    item_q;

  assign added = !sends || trace.route != RouteLocal || dest[8] != watched_q ? 0
               : is_word ? 4 : token != ctrl_token(CtPause);
  assign removed = !inputs || named != watched_q ? 0 : w_q.op == OpIn ? 4 : 1;

  always_ff @(posedge clk_i) begin
    watched_q <= watched_q;
    count_q   <= count_q + added - removed;
    place_q   <= place_q > removed ? place_q - removed : '0;
    if (place_q == '0 && pick_i && added != '0) begin
      place_q <= count_q + added - (is_word ? picked_byte_i : 0);
      item_q  <= is_word ? data_token(data[8*picked_byte_i+:8]) : token;
    end
    if (!rst_ni) {count_q, place_q} <= '0;
  end

  // ---- The properties ----

  logic takes_item, pauses_for_tokens;

  assign takes_item        = place_q != '0 && place_q <= removed;
  assign pauses_for_tokens = is_ours && response.outcome == Pause && named == watched_q
                          && w_q.op inside {OpIn, OpInt, OpInct, OpChkct};

  always_comb begin
    ThreadExists: assume (request_i.thread < Threads);
    ThreadWaitsForItsAnswer: assume (!(m_q.valid && confirm_i && a_q.valid)
                                     || m_q.thread != a_q.thread);
    if (rst_ni) begin
      OutputsMoveOnce: assert (outputs == (trace.moved && !trace.from_link));
      LinkTokensMoveOnce: assert (!delivers || (offers_q && !outputs));
      NoLinkTokenIsOverwritten: assert (!accepts || !offers_q || delivers);
      if (sends) begin
        QueuedOnlyWhereAddressed: assert (trace.route != RouteLocal
                                          || (is_for_end && allocated_q[dest[8]]));
        if (trace.opened && is_for_end && allocated_q[dest[8]]) begin
          NotDiscarded: assert (trace.route == RouteLocal);
        end
      end
      GoesUpOnce: assert (dut.u_up.push_q.valid == (sends && trace.route == RouteUp));
      if (dut.u_up.push_q.valid) begin
        GoesUpWhole: assert (dut.u_up.push_q.entry
                             == {is_closer(token), is_word, token.is_ctrl, data});
        GoesUpAddressed: assert (dut.u_up.push_q.header
                                 == {dest[31:16], dest[7:0] == TypeConfig, dest[15:8]});
      end

      NothingMadeUp: assert (removed <= count_q);
      NothingOverwritten: assert (count_q <= ChanendDepth);
      NothingHidden: assert (!pauses_for_tokens || count_q < (w_q.op == OpIn ? 4 : 1));
      NothingFreed: assert (allocated_q[watched_q] || count_q == '0);
      if (takes_item) begin
        InOrder: assert (response.result[8*2'(removed-place_q)+:8] == item_q.value);
        OfItsKind: assert (w_q.op inside {OpInct, OpChkct} ? item_q.is_ctrl
                                                           : item_q != ctrl_token(CtEnd));
      end

      WordPasses: cover (takes_item && removed == 4 && item_q != '0);
      LinkFeedsQueue: cover (delivers && added != '0 && count_q == 4);
      QueueFills: cover (count_q == ChanendDepth);
      OutputGoesUp: cover (dut.u_up.push_q.valid);
      InputIsRetried: cover (is_ours && w_q.op == OpIn && response.outcome == Retry);
    end
  end

  // ---- For the induction: how the state in RAM stands to all that ----

  sender_t [Chanends-1:0]       senders;
  logic    [Chanends-1:0][31:0] stored_dests;
  queued_t [WordTokens-1:0]     in_item_row;
  head_t                        watched_head;
  tail_t                        watched_tail;
  position_t                    item_position;
  logic                         link_is_open;

  assign watched_head  = dut.u_chanends.u_state.heads_q[watched_q];
  assign watched_tail  = dut.u_chanends.u_state.tails_q[watched_q];
  assign item_position = watched_head.position + place_q - 1'b1;

  for (genvar b = 0; b < WordTokens; b++) begin : g_bank
    assign in_item_row[b] =
        dut.u_chanends.u_queues.g_bank[b].tokens_q[{1'b0, watched_q, item_position[2]}];
    for (genvar e = 0; e < Chanends; e++) begin : g_end
      assign stored_dests[e][24-8*b+:8] = dut.u_chanends.u_queues.g_bank[b].tokens_q[4+2*e][7:0];
    end
  end

  function automatic dest_kind_e kind_of(logic [31:0] id);
    if (id == '0) return DestUnset;
    if (id[7:0] == TypeConfig) begin
      return id[15:8] inside {CtPsctrl, CtSsctrl} ? DestControl : DestNoControl;
    end
    if (id[15:8] < Chanends) return DestChanend;
    return id[15:8] == ChannelNull ? DestNull : id[15:8] == ChannelMemory ? DestMemory : DestOther;
  endfunction

  for (genvar e = 0; e < Chanends; e++) begin : g_end
    head_t      head;
    tail_t      tail;
    logic [1:0] claims;

    assign senders[e] = dut.u_chanends.u_state.senders_q[e];
    assign head       = dut.u_chanends.u_state.heads_q[e];
    assign tail       = dut.u_chanends.u_state.tails_q[e];

    always_comb begin
      claims = dut.u_down.g_link[0].u_link.route_q == RouteLocal && channel_q[0] == e;
      for (int unsigned s = 0; s < Chanends; s++) begin
        claims += allocated_q[s] && senders[s].route == RouteLocal && senders[s].channel[0] == e;
      end

      if (rst_ni) begin
        Allocated: assert (dut.u_chanends.allocated[e] == allocated_q[e]);
        ClaimedByOne: assert (claims == (allocated_q[e] && tail.claimed));
        UpLinkIsItsOwn: assert ((allocated_q[e] && senders[e].route == RouteUp)
                                == (link_is_open && dut.u_up.g_link[0].g_present.source_q == e));
      end
      if (rst_ni && allocated_q[e]) begin
        WithinDepth: assert (position_t'(tail.position - head.position) <= ChanendDepth);
        OneCondition: assert (senders[e].outrdy == head.outrdy);
        DestKind: assert (senders[e].dest_kind == kind_of(dests_q[e]));
        if (dests_q[e] != '0) begin
          DestType: assert (dests_q[e][7:0] inside {TypeChanend, TypeConfig});
          DestChannel: assert (senders[e].channel[0] == dests_q[e][8]);
          // SETD stores it a cycle before it retires.
          DestStored: assert (stored_dests[e] == dests_q[e]
                              || (is_done && w_q.op == OpSetd && named == e));
        end
        if (senders[e].route == RouteLocal) begin
          LocalIsOwn: assert (senders[e].dest_kind == DestChanend && dests_q[e][31:16] == CoreId);
        end
      end
    end
  end

  formal_up_link_state u_up_link (
    .rst_ni,
    .busy_i     (dut.u_up.g_link[0].g_present.busy),
    .full_i     (dut.u_up.g_link[0].g_present.u_link.full_q),
    .entries_i  (dut.u_up.g_link[0].g_present.u_link.entries_q),
    .in_header_i(dut.u_up.g_link[0].g_present.u_link.in_header_q),
    .offers_i   (dut.u_up.g_link[0].g_present.u_link.valid_q),
    .is_closer_i(dut.u_up.g_link[0].g_present.u_link.is_closer_q),
    .is_open_o  (link_is_open)
  );

  logic   held, addressed;
  token_t held_token;

  assign held       = dut.u_down.g_link[0].u_link.held_q;
  assign addressed  = dut.u_down.g_link[0].u_link.addressed_q;
  assign held_token = dut.u_down.g_link[0].u_link.token_q;

  always_comb begin
    if (rst_ni) begin
      OnlyEndsGoUp: assert (!dut.u_up.g_link[0].g_present.busy
                            || (dut.u_up.g_link[0].g_present.from_end_q
                                && dut.u_up.g_link[0].g_present.source_q < Chanends));
      NoServer: assert (!dut.u_down.for_loader && !dut.u_down.for_server && !dut.u_down.serving_q
                        && dut.u_servers.replier_free);
      Offered: assert (offers_q == (held && addressed) && (!offers_q || held_token == offer_q));
      InPacket: assert (in_packet_q == (addressed ? !(held && is_closer(held_token)) : held));
      HeaderHeld: assert (!held || addressed || held_token.value == channel_q);
      HeaderKept: assert (!addressed || (dut.u_down.queues[0] == chanend_t'(channel_q[0])
                          && dut.u_down.arrivals[0].exists == (channel_q < Chanends)));
      LinkRoute: assert (dut.u_down.arrivals[0].route != RouteUp
                         && (dut.u_down.arrivals[0].route != RouteLocal || channel_q < Chanends));

      FollowsATokenInIt: assert (place_q <= count_q);
      if (allocated_q[watched_q]) begin
        Counted: assert (count_q == position_t'(watched_tail.position - watched_head.position));
        ReadyWithTokens: assert (watched_head.outrdy || ready[watched_q] == (count_q != '0));
      end
      if (place_q != '0) begin
        InItsSlot: assert (in_item_row[item_position[1:0]]
                           == {item_q == ctrl_token(CtEnd), item_q});
      end
    end
  end
endmodule

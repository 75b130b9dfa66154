// The channel ends of one core, as register files in RAM behind a pipeline that keeps step with the
// core's. It serves one operation a cycle: an instruction, a token from a down link, or a scan.
//
//   X  Pick the operation; read the named end's destination, and start to read its queue.
//   M  Read the pointers of the queue concerned, and work out the route.
//   A  Decide. Tokens for a local queue are written past its tail.
//   W  Answer; write the state back, and hand tokens to an up link.
//
// Nothing is forwarded. An operation that missed a write which matters to it is retried. That takes
// two requesters at one end within three cycles, and never holds up a sender that has room or a
// receiver that has its tokens.
module weft_chanends
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Threads  = 8,
  parameter int unsigned Chanends = 32,
  parameter int unsigned Links    = 4
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic [15:0]     core_id_i,
  input  logic            stopped_i,
  input  networks_t       networks_i,
  output logic            idle_o,

  input  request_t        request_i,
  input  logic            confirm_i,
  input  logic            is_void_i,   // A: the request is an OpTake that finds nothing
  output response_t       response_o,  // zero unless the request was for a channel end
  output chanend_notice_t notice_o,
  output requesters_t     wake_o,
  output chanends_t       ready_o,

  input  links_t          down_link_i,     // X
  input  chanend_t        down_queue_i,
  input  arrival_t        arrival_i,       // M
  output down_result_t    down_o,          // W

  input  up_status_t      up_i,
  output chanend_t        up_source_o,     // M
  input  links_t          up_draining_i,   // A: the links that hold that end's tokens
  output up_push_t        up_push_o,       // W
  output logic            up_spared_o,     // no instruction that sends is in A or W
  output links_t          up_wanted_o,

  output chanend_trace_t  trace_o
);
  chanends_t  allocated;
  chanend_t   lowest_free, scan_number;
  logic       any_free, scan, scan_slot, reads, waiters_idle;
  logic [2:0] read_place;
  lookup_t    lookup;

  // A.
  logic        valid, clash, more_tokens, more_room, rival, claim_promised;
  links_t      links_promised;
  operation_t  op;
  dest_t       dest;
  logic [31:0] data;
  threads_t    asking;
  window_t     window;
  verdict_t    verdict;

  // W.
  logic     valid_q, write_dest_q, queued_q, scanned_q, includes_q, can_send_q, has_token_q;
  parts_t   write_q;
  chanend_t queue_q;
  sender_t  sender_q;
  head_t    head_q;
  tail_t    tail_q;

  // Changes outside that matter to a paused thread or to a scan.
  logic [$bits(networks_t):0] routing_q;
  up_status_t                 up_q;
  logic                       rerouted_q, changed_q;

  always_ff @(posedge clk_i) begin
    routing_q  <= {networks_i, stopped_i};
    up_q       <= up_i;
    rerouted_q <= routing_q != {networks_i, stopped_i};
    changed_q  <= asking != '0 || down_o.routed != '0 || up_q != up_i || rerouted_q;
  end

  assign up_source_o = lookup.number;
  assign idle_o      = waiters_idle && up_q == up_i
                    && !(lookup.valid || valid || valid_q || scan || rerouted_q || changed_q);

  weft_chanend_lookup #(.Chanends(Chanends), .Links(Links)) u_lookup (
    .clk_i, .rst_ni, .core_id_i, .stopped_i, .networks_i,
    .allocated_i(allocated), .lowest_free_i(lowest_free),
    .request_i, .down_link_i, .down_queue_i,
    .scan_i(scan), .scan_number_i(scan_number), .scan_slot_o(scan_slot),
    .reads_o(reads), .read_place_o(read_place),
    .confirm_i, .arrival_i, .lookup_o(lookup),
    .valid_o(valid), .operation_o(op), .dest_o(dest), .data_o(data), .asking_o(asking),
    .write_i(write_q), .write_dest_i(write_dest_q),
    .write_number_i(notice_o.number), .write_queue_i(queue_q),
    .new_dest_i({up_push_o.data[31:8], up_push_o.data[3]}),  // the bit that only TypeConfig has
    .new_sender_i(sender_q), .new_head_i(head_q), .new_tail_i(tail_q)
  );

  // A write past the tail does no harm, so it need not wait for the verdict.
  weft_chanend_queues u_queues (
    .clk_i,
    .read_i(reads), .read_queue_i(request_i.id[12:8]), .read_place_i(read_place), .window_o(window),
    .write_i(valid && op.action.sends && op.route == RouteLocal && op.has_room && !clash),
    .write_queue_i(op.receiver), .write_place_i(op.tail.position[2:0]),
    .write_word_i(op.action.is_word),
    .write_token_i({op.action.is_ctrl && data[7:0] == CtEnd, op.action.is_ctrl, data[7:0]}),
    .write_rest_i(data[31:8])
  );

  weft_chanend_hazards u_hazards (
    .clk_i, .lookup_i(lookup),
    .clash_o(clash), .more_tokens_o(more_tokens), .more_room_o(more_room),
    .wrote_i(write_q), .queued_i(queued_q), .reallocated_i(notice_o.allocated || notice_o.freed)
  );

  weft_chanend_rules u_rules (
    .valid_i(valid), .operation_i(op), .window_i(window), .data_i(data[7:0]),
    .clash_i(clash), .more_tokens_i(more_tokens), .more_room_i(more_room),
    .up_i, .draining_i(up_draining_i),
    .rival_i(rival), .claim_promised_i(claim_promised), .links_promised_i(links_promised),
    .verdict_o(verdict)
  );

  weft_chanend_waiters #(.Threads(Threads), .Links(Links)) u_waiters (
    .clk_i, .rst_ni, .up_i, .rerouted_i(rerouted_q), .idle_o(waiters_idle), .lookup_i(lookup),
    .asking_i(is_void_i ? '0 : asking),
    .valid_i(valid), .operation_i(op), .verdict_i(verdict),
    .rival_o(rival), .claim_promised_o(claim_promised), .links_promised_o(links_promised),
    .links_wanted_o(up_wanted_o), .wake_o
  );

  weft_chanend_scanner u_scanner (
    .clk_i, .rst_ni, .include_i(includes_q), .include_number_i(notice_o.number),
    .changed_i(changed_q),
    .scan_o(scan), .number_o(scan_number), .slot_i(scan_slot)
  );

  weft_chanend_allocator #(.Chanends(Chanends)) u_allocator (
    .clk_i, .rst_ni,
    .number_i(notice_o.number), .allocate_i(notice_o.allocated), .free_i(notice_o.freed),
    .set_can_send_i(scanned_q || write_q.sender), .can_send_i(can_send_q),
    .queue_i(queue_q), .set_has_token_i(write_q.head || queued_q), .has_token_i(has_token_q),
    .allocated_o(allocated), .any_free_o(any_free), .lowest_free_o(lowest_free), .ready_o
  );

  function automatic logic [31:0] result();
    logic [31:0] value = '0;
    if (op.action.getr && any_free) value |= {core_id_i, 8'(op.number), TypeChanend};
    if (op.action.getd && op.sender.has_dest) begin
      value |= {dest.core_id, dest.channel, dest.is_config ? TypeConfig : TypeChanend};
    end
    if (op.action.getn) value |= 32'(op.sender.network);
    if (op.action.testlcl) value |= 32'(op.own_core_id && !dest.is_config);
    if (op.action.looks && !op.action.removes) value |= 32'(verdict.first_ctrl);
    if (op.action.removes && !op.action.is_word) value |= 32'(window[0].token.value);
    if (op.action.removes && op.action.is_word) begin
      for (int unsigned i = 0; i < WordTokens; i++) value[24-8*i+:8] |= window[i].token.value;
    end
    return value;
  endfunction

  // A to W. The new state is as it would be if written; the verdict decides only whether it is.
  always_ff @(posedge clk_i) begin
    valid_q           <= valid;
    up_spared_o       <= !lookup.sends && !(valid && op.action.sends && op.requester.links == '0);
    response_o        <= '0;
    write_q           <= '0;
    down_o            <= '0;
    {write_dest_q, queued_q, scanned_q, includes_q} <= '0;
    {notice_o.allocated, notice_o.freed, notice_o.owned} <= '0;
    {up_push_o.valid, up_push_o.opens, trace_o.opened, trace_o.moved} <= '0;
    trace_o.route <= RouteClosed;

    if (valid) begin
      automatic logic      by_thread = op.requester.threads != '0;
      automatic logic      is_local  = op.route == RouteLocal;
      automatic logic      allocates = verdict.sound && op.action.getr && any_free;
      automatic logic      resets    = allocates || verdict.freed
                                    || (verdict.sound && op.action.setc);
      automatic logic      moved     = op.action.sends && verdict.passes;
      automatic logic      routed    = moved || verdict.opened;
      automatic logic      ends      = op.closes && verdict.has_room;
      automatic position_t tokens    = op.action.is_word ? position_t'(WordTokens) : position_t'(1);
      automatic route_e    route     = ends ? RouteClosed : op.route;

      if (by_thread) response_o <= '{outcome: verdict.outcome, result: result(), target: '0};
      notice_o.number    <= op.number;
      notice_o.allocated <= allocates;
      notice_o.freed     <= verdict.freed;
      notice_o.owned     <= verdict.outcome inside {Done, Pause}
                            && (op.action.looks || op.action.setc || op.action.arms);

      queue_q        <= op.receiver;
      write_dest_q   <= verdict.sound && op.action.setd;
      write_q.sender <= resets || (routed && by_thread)
                     || (verdict.sound && (op.action.setd || op.action.setn));
      write_q.head   <= resets || verdict.removed;
      write_q.tail   <= resets || (routed && is_local);
      sender_q       <= op.sender;
      head_q         <= op.head;
      tail_q         <= op.tail;
      if (op.action.removes) head_q.position <= op.head.position + tokens;
      if (op.action.sends) begin
        sender_q.route <= route;
        sender_q.link  <= verdict.link;
        tail_q.claimed <= !ends;
        if (op.has_room && !op.pauses) tail_q.position <= op.tail.position + tokens;
      end
      if (op.action.getr) {sender_q, head_q, tail_q} <= '0;

      queued_q    <= moved && is_local && !op.pauses;
      has_token_q <= !op.action.getr && !op.head.outrdy && (op.action.sends
                     || (op.action.removes ? op.count != tokens || more_tokens : op.present[0]));
      includes_q  <= verdict.sound && op.action.setc && op.sender.outrdy;
      scanned_q   <= op.action.scans && !clash;
      can_send_q  <= op.action.scans && op.sender.outrdy && verdict.passes;

      down_o <= '{
        taken: op.requester.links & {ProcessorLinks{moved}},
        paused: op.requester.links & {ProcessorLinks{verdict.outcome == Pause}},
        routed: op.requester.links & {ProcessorLinks{routed}},
        route: route
      };

      up_push_o <= '{
        valid: moved && op.route == RouteUp,
        opens: verdict.opened && op.route == RouteUp ? links_t'(1) << verdict.link : '0,
        link: verdict.link,
        source: op.number,
        dest: dest,
        closes: op.closes,
        is_word: op.action.is_word,
        is_ctrl: op.action.is_ctrl,
        data: data
      };

      trace_o <= '{
        padding: '0,
        channel: op.receiver,
        link: by_thread ? verdict.link : lowest_link(op.requester.links),
        from_link: op.requester.links != '0,
        route: routed ? op.route : RouteClosed,
        opened: verdict.opened,
        moved: moved,
        is_word: op.action.is_word,
        data: op.action.is_word ? data : 32'({op.action.is_ctrl, data[7:0]})
      };
    end
  end
endmodule

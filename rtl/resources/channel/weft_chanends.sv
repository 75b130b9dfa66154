// The channel ends of one core. Their state is in RAM, behind a pipeline that keeps step with the
// core's and serves one operation a cycle: an instruction, a token from a down link, or a scan.
//
//   X  Select the operation. Read the named end's sender, and address its tokens or destination.
//   M  Read the head and tail of the queue concerned, and work out the route.
//   A  Decide. Tokens for a local queue are written past its tail.
//   W  Answer, and write the state back.
//
// Contract: that of weft_request_pkg. Nothing is forwarded, so an operation that missed a change
//           which matters to it is retried. That takes two requesters at one end within three
//           cycles, and never holds up a sender that has room or a receiver that has its tokens.
// Latency:  docs/channel-ends.md has the cycles of every retry, wake-up and event.
// Reset:    it must last 4 cycles, in which the pipeline empties.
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
  output logic            active_o,  // an operation starts, or a thread may stop waiting

  // The core and its event logic
  input  request_t        request_i,
  input  logic            confirm_i,
  input  logic            is_void_i,   // A: the request is an OpTake that finds nothing
  output response_t       response_o,  // zero unless the request was for a channel end
  output chanend_notice_t notice_o,
  output threads_t        wake_o,
  output chanends_t       ready_o,

  // The down links
  input  links_t          x_link_i,
  input  chanend_t        x_link_queue_i,
  output chanend_t        m_queue_o,
  input  links_t          m_links_at_queue_i,
  input  links_t          links_opening_i,  // those with a token that has no route yet
  input  arrival_t        m_arrival_i,
  output delivery_t       w_delivery_o,
  output links_t          wake_links_o,

  // The up links
  output chanend_t        m_number_o,
  output network_number_t m_network_o,
  input  logic            m_has_link_i,
  input  up_status_t      a_up_status_i,
  input  link_number_t    a_up_link_i,
  output up_output_t      a_up_o,
  input  links_t          up_room_i,
  input  logic            up_freed_i,
  input  logic            up_changed_i,
  input  logic            rerouted_i,
  output logic            up_reserved_o,

  output chanend_trace_t  trace_o
);
  selection_t      m;
  operation_t      a;
  chanend_update_t w;

  // ---- X ----

  logic     x_by_thread, x_reads_queue, scan_asks, scan_granted;
  chanend_t x_number, scan_number;
  sender_t  x_sender;
  head_t    x_head, m_head;
  tail_t    m_tail;

  weft_chanend_select #(.Threads(Threads), .Chanends(Chanends)) u_select (
    .clk_i,
    .rst_ni,
    .request_i,
    .link_i       (x_link_i),
    .link_queue_i (x_link_queue_i),
    .scan_i       (scan_asks),
    .scan_number_i(scan_number),
    .by_thread_o  (x_by_thread),
    .scans_o      (scan_granted),
    .number_o     (x_number),
    .reads_queue_o(x_reads_queue),
    .sender_i     (x_sender),
    .m_o          (m)
  );

  weft_chanend_scanner #(.Chanends(Chanends)) u_scanner (
    .clk_i,
    .rst_ni,
    .w_i            (w),
    .links_changed_i(up_changed_i || rerouted_i),
    .asks_o         (scan_asks),
    .number_o       (scan_number),
    .granted_i      (scan_granted)
  );

  weft_chanend_state #(.Chanends(Chanends), .Requesters(Threads + Links)) u_state (
    .clk_i,
    .x_number_i(x_number),
    .x_named_i (chanend_t'(request_i.id[15:8])),
    .m_queue_i (m.receiver),
    .w_i       (w),
    .x_sender_o(x_sender),
    .x_head_o  (x_head),
    .m_head_o  (m_head),
    .m_tail_o  (m_tail)
  );

  // ---- M ----

  logic [15:0] m_dest_core_id;
  chanends_t   allocated;
  chanend_t    lowest_free;
  logic        any_free;

  assign m_queue_o   = m.receiver;
  assign m_number_o  = m.number;
  assign m_network_o = m.sender.network;

  weft_chanend_lookup #(.Chanends(Chanends)) u_lookup (
    .clk_i,
    .rst_ni,
    .core_id_i,
    .stopped_i,
    .m_i           (m),
    .confirm_i,
    .arrival_i     (m_arrival_i),
    .head_i        (m_head),
    .tail_i        (m_tail),
    .dest_core_id_i(m_dest_core_id),
    .has_link_i    (m_has_link_i),
    .allocated_i   (allocated),
    .any_free_i    (any_free),
    .lowest_free_i (lowest_free),
    .a_o           (a)
  );

  // ---- A ----

  window_t  a_window;
  hazards_t a_hazards;
  verdict_t a_verdict;
  logic     a_writes, a_has_rival, a_claim_is_owed, a_link_is_owed, seeks_waiter;
  threads_t waiting, m_contenders, woken_by_links;

  // A write past the tail does no harm, so it need not wait for the rest of the verdict.
  assign a_writes = a_verdict.sound
                 && (a.action.setd || (a.action.sends && a_verdict.way.is_local && a.has_room));

  weft_chanend_queues #(.Chanends(Chanends)) u_queues (
    .clk_i,
    .x_number_i     (x_number),
    .x_head_i       (x_head),
    .x_reads_queue_i(x_reads_queue),
    .m_reads_token_i(m.action.looks && !m.action.is_word),
    .m_core_id_o    (m_dest_core_id),
    .a_i            (a),
    .a_writes_i     (a_writes),
    .a_window_o     (a_window)
  );

  weft_chanend_hazards u_hazards (
    .clk_i,
    .rst_ni,
    .m_i        (m),
    .a_i        (a),
    .w_i        (w),
    .a_hazards_o(a_hazards)
  );

  weft_chanend_rules u_rules (
    .a_i            (a),
    .window_i       (a_window),
    .hazards_i      (a_hazards),
    .up_i           (a_up_status_i),
    .has_rival_i    (a_has_rival),
    .claim_is_owed_i(a_claim_is_owed),
    .link_is_owed_i (a_link_is_owed),
    .verdict_o      (a_verdict)
  );

  weft_chanend_waiters #(.Threads(Threads)) u_waiters (
    .clk_i,
    .rst_ni,
    .m_i             (m),
    .m_confirm_i     (confirm_i),
    .m_links_at_queue_i,
    .a_i             (a),
    .a_verdict_i     (a_verdict),
    .a_is_void_i     (is_void_i),
    .woken_by_links_i(woken_by_links),
    .rerouted_i,
    .waiting_o       (waiting),
    .m_contenders_o  (m_contenders),
    .a_has_rival_o   (a_has_rival),
    .wake_o,
    .wake_links_o
  );

  weft_chanend_turns #(.Threads(Threads), .Links(Links)) u_turns (
    .clk_i,
    .m_requester_i(m.requester),
    .m_holder_i   (m_tail.holder),
    .m_threads_i  (m_contenders),
    .m_links_i    (m_links_at_queue_i & links_opening_i),
    .a_is_owed_o  (a_claim_is_owed)
  );

  weft_up_waiters #(.Threads(Threads)) u_up_waiters (
    .clk_i,
    .rst_ni,
    .m_i        (m),
    .a_i        (a),
    .a_verdict_i(a_verdict),
    .a_held_i   (a_up_status_i.held),
    .waiting_i  (waiting),
    .room_i     (up_room_i),
    .freed_i    (up_freed_i),
    .woken_o    (woken_by_links),
    .reserved_o (up_reserved_o),
    .a_is_owed_o(a_link_is_owed),
    .active_o   (seeks_waiter)
  );

  // ---- W ----

  weft_chanend_commit u_commit (
    .clk_i,
    .rst_ni,
    .core_id_i,
    .a_i         (a),
    .a_window_i  (a_window),
    .a_verdict_i (a_verdict),
    .a_up_link_i,
    .a_up_o,
    .w_response_o(response_o),
    .w_notice_o  (notice_o),
    .w_update_o  (w),
    .w_delivery_o,
    .w_trace_o   (trace_o)
  );

  weft_chanend_allocator #(.Chanends(Chanends)) u_allocator (
    .clk_i,
    .rst_ni,
    .w_number_i   (w.number),
    .w_changes_i  (w.changes.pool),
    .w_allocates_i(notice_o.allocated),
    .allocated_o  (allocated),
    .any_free_o   (any_free),
    .lowest_free_o(lowest_free)
  );

  weft_chanend_readiness #(.Chanends(Chanends)) u_readiness (
    .clk_i,
    .rst_ni,
    .a_i        (a),
    .a_hazards_i(a_hazards),
    .a_verdict_i(a_verdict),
    .w_i        (w),
    .ready_o
  );

  assign active_o = x_by_thread || x_link_i != '0 || scan_asks || seeks_waiter || wake_o != '0
                 || (request_i.valid && waiting[request_i.thread]);

  OperationsKeepTheClockRunning: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (m.by_thread || m.link != '0 || m.action.scans) -> $past(active_o));
  // Past a tail that is out of date, a write would land on tokens that have just been queued.
  WritesOnlyAtACheckedTail: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (a_writes && !a.action.setd)
      -> (a_verdict.own_core ? a.uses_tail_if_own : a.uses_tail_if_other));
  ChangesOnlyACheckedTail: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (w.changes.tail && !notice_o.allocated)
      -> $past(a_verdict.own_core ? a.uses_tail_if_own : a.uses_tail_if_other));
  // An operation that used a tail without need would be sent back whenever a sender changed it.
  InputsUseNoTail: assert property (@(posedge clk_i) disable iff (!rst_ni)
      a.action.looks -> !(a.uses_tail_if_own || a.uses_tail_if_other));
  RemoteOutputsUseNoTail: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (a.by_thread && a.action.sends && a.way_if_other.is_up) -> !a.uses_tail_if_other);
  LinksWakeOnlyForRoomOrAFreeEnd: assert property (@(posedge clk_i) disable iff (!rst_ni)
      wake_links_o != '0 -> (w.changes.head || (w.changes.tail && !w.tail.claimed)));
  LinksWakeOnlyForTheirQueue: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (wake_links_o & ~$past(m_links_at_queue_i, 2)) == '0);
  // A link contends for a claim if, and only if, its packet has yet to open at an end that exists.
  OpeningLinksContend: assert property (@(posedge clk_i) disable iff (!rst_ni)
      a.link != '0
      -> (($past(links_opening_i) & a.link) != '0) == (a.opens && $past(m_arrival_i.exists)));
  // Others give way to a contender, so one with nothing to deliver would hold them up. After a
  // PAUSE, the link takes two cycles to stop contending.
  ContendingLinksHaveAToken: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (m.link & links_opening_i) != '0
      -> (m_arrival_i.valid || $past(w_delivery_o.paused) || $past(w_delivery_o.paused, 2)));
  // As holders of a claim, the links are numbered after the threads.
  NoLinkTakesAThreadsTurn: assert property (@(posedge clk_i) disable iff (!rst_ni)
      a.link != '0 -> 32'(a.tail.holder) >= Threads);
endmodule

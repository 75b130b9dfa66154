// One processor without its resources: pipeline, scheduler, registers and RAM. This file only joins
// the parts, in the order in which an instruction meets them. docs/architecture.md has the picture.
module weft_core
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
  import weft_core_trace_pkg::*;
#(
  parameter int unsigned Threads         = 8,
  parameter int unsigned RamBytes        = 65536,  // a power of two
  parameter bit          Burst           = 1'b1,   // and paced threads
  parameter bit          Divider         = 1'b1,
  parameter bit          Crc             = 1'b1,
  parameter bit          Fpu             = 1'b0,
  parameter bit          Wishbone        = 1'b0,
  parameter int unsigned WishboneTimeout = 1024,   // cycles of silence before LOAD_STORE
  parameter              RamImage        = ""      // prefix of the $readmemh files; see weft_ram
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            run_i,          // Thread 0 starts at RamBase once this is high.
  input  logic [31:0]     boot_config_i,  // what PsBootConfig reads
  output logic            clearing_o,     // for 512 cycles after reset, while registers are zeroed
  output logic            idle_o,         // no thread can run, and none is dividing or on the bus

  output request_t        request_o,
  output logic            confirm_o,
  input  handler_t        handler_i,
  input  response_t       response_i,
  input  thread_signals_t threads_i,
  output threads_t        events_on_o,
  output threads_t        interrupts_on_o,
  output logic [15:0]     vector_base_o,

  output logic            remote_allowed_o,
  input  ram_request_t    server_i,
  output ram_response_t   server_o,

  output logic            wb_cyc_o,
  output logic            wb_stb_o,
  output logic            wb_we_o,
  output logic [31:0]     wb_adr_o,
  output logic [3:0]      wb_sel_o,
  output logic [31:0]     wb_dat_o,
  input  logic [31:0]     wb_dat_i,
  input  logic            wb_ack_i,
  input  logic            wb_err_i,

  output core_trace_t     trace_o
);
  // The instruction in each stage, and how the last one ends.
  in_decode_t  d;
  in_read_t    r;
  in_execute_t x;
  in_memory_t  m;
  finishing_t  a, w;
  verdict_t    verdict;

  // What each thread is doing.
  threads_t                runnable, burst, paced, plain, burst_open, paced_open, callers, claimers;
  threads_t                flush, restart, restarting, event_pending, banks;
  entry_e [MaxThreads-1:0] entries;
  logic                    leaves;

  assign plain = threads_i.in_use & ~burst & ~paced & first_threads(Threads);

  // ---- After reset ----

  clear_index_t clear_index_q;
  logic         clearing_q, has_booted_q, boots;

  assign clearing_o = clearing_q;
  assign boots      = run_i && !clearing_q && !has_booted_q;

  always_ff @(posedge clk_i) begin
    if (clearing_q) clear_index_q <= clear_index_q + 1'b1;
    if (clear_index_q == '1) clearing_q <= 1'b0;
    if (boots) has_booted_q <= 1'b1;
    if (!rst_ni) begin
      clear_index_q <= '0;
      clearing_q    <= 1'b1;
      has_booted_q  <= 1'b0;
    end
  end

  // ---- F0 and F1 ----

  word_index_t [1:0] fetch_words;
  halfword_t         fetched_even, fetched_odd;
  data_access_t      access;
  logic [31:0]       ram_data;

  weft_ram #(
    .Bytes(RamBytes),
    .Image(RamImage)
  ) u_ram (
    .clk_i,
    .fetch_words_i (fetch_words),
    .fetched_even_o(fetched_even),
    .fetched_odd_o (fetched_odd),
    .access_i      (access),
    .data_o        (ram_data)
  );

  // Where each thread goes on after the last instruction that it finished.
  pc_t saved_pcs[MaxThreads];

  always_ff @(posedge clk_i)
    if (w.valid && !w.again && !verdict.rewinds) saved_pcs[w.ticket.thread] <= w.successor;

  fetch_t           redirect;
  training_t        training;
  landing_t         landing;
  pair_prediction_t pair_prediction;
  holder_t          m_claimer;
  thread_t          prefetch_thread;
  threads_t         room, prefetching, in_f0, in_f1;
  logic             m_redirects, port_is_claimed, is_fetching;

  weft_stage_fetch #(
    .Threads (Threads),
    .RamBytes(RamBytes),
    .Burst   (Burst)
  ) u_fetch (
    .clk_i,
    .rst_ni,
    .redirect_i       (redirect),
    .redirect_next_i  (m_redirects),
    .clearing_i       (clearing_q),
    .clear_index_i    (clear_index_q),
    .training_i       (training),
    .flush_i          (flush),
    .restart_i        (restart),
    .burst_i          (burst),
    .paced_i          (paced),
    .doomed_i         (runnable & ~burst_open),
    .room_i           (room),
    .claimer_i        (m_claimer),
    .saved_pc_i       (saved_pcs[prefetch_thread]),
    .prefetch_thread_o(prefetch_thread),
    .prefetching_o    (prefetching),
    .claimed_next_o   (port_is_claimed),
    .restarting_o     (restarting),
    .in_f0_o          (in_f0),
    .in_f1_o          (in_f1),
    .prediction_o     (pair_prediction),
    .busy_o           (is_fetching),
    .words_o          (fetch_words),
    .even_i           (fetched_even),
    .odd_i            (fetched_odd),
    .landing_o        (landing)
  );

  // ---- I ----

  thread_t      thread;
  turn_t        turn;
  handover_t    handover;
  holder_t      paced_next, d_claimer, timed_cutter;
  claim_t       claim;
  frame_slots_t claimed, own_claims;
  threads_t     supplied;
  latency_t     d_latency;
  prediction_t  r_prediction;
  logic         issues_timed, issues_paced, timed_next, fixed_slots, is_fixed, is_framed;
  logic         flag, is_branch, supplied_after, stall, reissues;

  weft_scheduler #(
    .Threads(Threads),
    .Burst  (Burst),
    .Longest(Fpu ? LatencyFloat : LatencyCrc)
  ) u_scheduler (
    .clk_i,
    .rst_ni,
    .fixed_slots_i   (fixed_slots),
    .plain_i         (plain),
    .timed_i         (runnable & ~burst & ~paced & ~restarting),
    .leaves_i        (leaves),
    .cutter_i        (timed_cutter),
    .may_claim_i     (threads_i.in_use & ~burst),
    .claim_i         (claim),
    .paced_open_i    (paced_open),
    .claimed_o       (claimed),
    .own_claims_o    (own_claims),
    .claimers_o      (claimers),
    .d_claimer_o     (d_claimer),
    .m_claimer_o     (m_claimer),
    .burst_waits_i   ((runnable & burst) != '0),
    .burst_open_i    (burst_open),
    .supplied_i      (supplied),
    .flag_i          (flag),
    .is_branch_i     (is_branch),
    .supplied_after_i(supplied_after),
    .latency_i       (d_latency),
    .thread_o        (thread),
    .timed_o         (issues_timed),
    .paced_o         (issues_paced),
    .turn_o          (turn),
    .handover_o      (handover),
    .timed_next_o    (timed_next),
    .paced_next_o    (paced_next),
    .is_framed_o     (is_framed),
    .is_fixed_o      (is_fixed)
  );

  weft_stage_issue #(
    .Threads(Threads),
    .Burst  (Burst)
  ) u_issue (
    .clk_i,
    .rst_ni,
    .flush_i         (flush),
    .entries_i       (entries),
    .thread_i        (thread),
    .timed_i         (issues_timed),
    .paced_i         (issues_paced),
    .turn_i          (turn),
    .handover_i      (handover),
    .timed_next_i    (timed_next),
    .paced_next_i    (paced_next),
    .landing_i       (landing),
    .keep_i          (verdict.rewinds && w.redirects),
    .in_f0_i         (in_f0),
    .prefetching_i   (prefetching),
    .in_f1_i         (in_f1),
    .prediction_i    (pair_prediction),
    .reissues_i      (reissues),
    .room_o          (room),
    .supplied_o      (supplied),
    .flag_o          (flag),
    .is_branch_o     (is_branch),
    .supplied_after_o(supplied_after),
    .d_o             (d),
    .r_prediction_o  (r_prediction)
  );

  // ---- D ----

  operand_t sources[Operands];

  weft_stage_decode #(
    .RamBytes(RamBytes),
    .Divider (Divider),
    .Crc     (Crc),
    .Fpu     (Fpu)
  ) u_decode (
    .clk_i,
    .rst_ni,
    .d_i       (d),
    .flush_i   (flush),
    .banks_i   (banks),
    .sources_o (sources),
    .latency_o (d_latency),
    .r_o       (r)
  );

  // ---- R ----

  kernel_state_t kernel;
  threads_t      ending_by_x;
  in_flight_t    ahead[1:5];
  result_t       first, second;
  operand_t      w_first;
  logic [31:0]   constants[Operands], r_operands[Operands], operands[Operands];
  logic [31:0]   x_first, m_first, a_first, float_result;
  logic          hazard, x_holds_back;

  assign ahead = '{{r.valid, r.ticket}, {x.valid, x.ticket}, {m.valid, m.ticket},
                   {a.valid, a.ticket}, {w.valid, w.ticket}};

  weft_operands #(
    .Burst(Burst),
    .Fpu  (Fpu)
  ) u_operands (
    .clk_i,
    .thread_i          (d.thread),
    .paced_i           (d.valid && d.paced),
    .paced_next_i      (paced_next.valid),
    .sources_i         (sources),
    .ahead_i           (ahead),
    .x_holds_back_i    (x_holds_back),
    .constants_i       (constants),
    .hazard_o          (hazard),
    .stall_o           (stall),
    .reissues_o        (reissues),
    .r_values_o        (r_operands),
    .values_o          (operands),
    .x_first_i         (x_first),
    .m_first_i         (m_first),
    .a_first_i         (a_first),
    .a_second_i        (a.second),
    .w_first_i         (w.first),
    .first_i           (first),
    .w_first_register_i(w_first),
    .second_i          (second),
    .is_late_i         (w.second_kind == SecondFloat),
    .late_value_i      (float_result)
  );

  weft_stage_read #(
    .RamBytes(RamBytes),
    .Burst   (Burst)
  ) u_read (
    .clk_i,
    .rst_ni,
    .r_i            (r),
    .prediction_i   (r_prediction),
    .kernel_i       (kernel),
    .flush_i        (flush),
    .constants_o    (constants),
    .hazard_i       (hazard),
    .stall_i        (stall),
    .reissues_i     (reissues),
    .event_pending_i(event_pending),
    .callers_i      (callers),
    .d_is_claimed_i (d_claimer.valid),
    .timed_cutter_o (timed_cutter),
    .ending_o       (ending_by_x),
    .x_o            (x)
  );

  // ---- X, and the units that start there ----

  logic [63:0] product;
  logic [31:0] crc8, crc32;
  byte_index_t x_offset, x_address;
  logic        m_ends, priv_check, carry;

  weft_stage_execute #(
    .Crc(Crc),
    .Fpu(Fpu)
  ) u_execute (
    .clk_i,
    .rst_ni,
    .r_control_i (r.control),
    .r_b_i       (r_operands[1]),
    .r_c_i       (r_operands[2]),
    .x_i         (x),
    .operands_i  (operands),
    .flush_i     (flush),
    .m_ends_i    (m_ends),
    .priv_check_i(priv_check),
    .request_o,
    .offset_o    (x_offset),
    .address_o   (x_address),
    .x_first_o   (x_first),
    .holds_back_o(x_holds_back),
    .m_o         (m),
    .m_first_o   (m_first),
    .m_carry_o   (carry),
    .m_product_o (product),
    .m_crc8_o    (crc8),
    .a_crc32_o   (crc32),
    .float_o     (float_result)
  );

  bus_access_t bus_access;
  bus_answer_t bus_answer;
  logic [31:0] word, loaded;
  logic        stores, is_aligned;

  weft_load_store #(
    .RamBytes(RamBytes)
  ) u_load_store (
    .clk_i,
    .rst_ni,
    .r_loads_i   (r.valid && r.control.load),
    .x_i         (x),
    .base_i      (byte_index_t'(operands[0])),
    .offset_i    (x_offset),
    .address_i   (x_address),
    .data_i      (operands[2]),
    .commit_i    (stores),
    .is_aligned_o(is_aligned),
    .lanes_o     (bus_access.lanes),
    .lane_data_o (bus_access.data),
    .from_bus_i  (bus_access.valid),
    .bus_data_i  (bus_answer.data),
    .word_o      (word),
    .loaded_o    (loaded),
    .access_o    (access),
    .ram_data_i  (ram_data),
    .server_i,
    .server_o
  );

  logic [31:0] state_value;
  logic        state_is_read, state_is_illegal, names_flag, vectors_hit;

  weft_processor_state #(
    .Burst(Burst)
  ) u_state (
    .clk_i,
    .rst_ni,
    .x_system_i     (x.control.system),
    .x_number_i     (operands[2]),
    .m_i            (m),
    .value_o        (state_value),
    .is_read_o      (state_is_read),
    .is_illegal_o   (state_is_illegal),
    .names_flag_o   (names_flag),
    .boot_config_i,
    .claimed_i      (claimed),
    .own_claims_i   (own_claims),
    .plain_threads_i(plain),
    .claim_o        (claim),
    .vector_base_o,
    .vectors_hit_o  (vectors_hit),
    .priv_check_o   (priv_check),
    .remote_o       (remote_allowed_o),
    .fixed_slots_o  (fixed_slots)
  );

  quotient_t quotient;
  threads_t  dividing, divided;
  logic      divides;

  if (Divider) begin : g_divider
    weft_divider #(
      .Threads(Threads)
    ) u_divider (
      .clk_i,
      .rst_ni,
      .is_fixed_i (is_fixed),
      .is_framed_i(is_framed),
      .x_i        (x),
      .high_i     (operands[2]),
      .low_i      (operands[0]),
      .divisor_i  (operands[1]),
      .issued_i   ({divides, m.ticket.thread}),
      .quotient_o (quotient),
      .engaged_o  (dividing),
      .done_o     (divided)
    );
  end else begin : g_no_divider
    logic unused;
    assign unused                        = ^{divides, is_framed};
    assign {quotient, dividing, divided} = '0;
  end

  // ---- M ----

  weft_stage_memory #(
    .RamBytes(RamBytes),
    .Burst   (Burst),
    .Divider (Divider),
    .Crc     (Crc),
    .Wishbone(Wishbone)
  ) u_memory (
    .clk_i,
    .rst_ni,
    .clearing_i        (clearing_q),
    .m_i               (m),
    .saved_pc_i        (saved_pcs[m.ticket.thread]),
    .alu_result_i      (m_first),
    .carry_i           (carry),
    .product_i         (product),
    .crc8_i            (crc8),
    .quotient_i        (quotient),
    .state_value_i     (state_value),
    .state_is_read_i   (state_is_read),
    .state_is_illegal_i(state_is_illegal),
    .names_flag_i      (names_flag),
    .is_aligned_i      (is_aligned),
    .bus_i             (bus_answer),
    .stores_o          (stores),
    .uses_bus_o        (bus_access.valid),
    .divides_o         (divides),
    .slot_is_claimed_i (m_claimer.valid),
    .port_is_claimed_i (port_is_claimed),
    .restart_i         (restart),
    .ends_o            (m_ends),
    .redirects_o       (m_redirects),
    .flush_o           (flush),
    .training_o        (training),
    .a_o               (a)
  );

  threads_t on_bus, bus_wake;

  assign confirm_o          = m.asks;
  assign bus_access.thread  = m.ticket.thread;
  assign bus_access.write   = m.control.store;
  assign bus_access.address = m.address;
  assign wb_stb_o           = wb_cyc_o;

  if (Wishbone) begin : g_wishbone
    weft_wishbone #(
      .Timeout(WishboneTimeout)
    ) u_wishbone (
      .*,
      .access_i (bus_access),
      .answer_o (bus_answer),
      .engaged_o(on_bus),
      .wake_o   (bus_wake)
    );
  end else begin : g_no_wishbone
    logic unused;
    assign unused = ^{wb_dat_i, wb_ack_i, wb_err_i};
    assign {bus_answer, on_bus, bus_wake, wb_cyc_o, wb_we_o, wb_adr_o, wb_sel_o, wb_dat_o} = '0;
  end

  // ---- A ----

  threads_t undecided, refetching;
  logic     is_refetching;

  weft_stage_align #(
    .RamBytes(RamBytes)
  ) u_align (
    .clk_i,
    .rst_ni,
    .clearing_i   (clearing_q),
    .clear_index_i(clear_index_q[7:0]),
    .a_i          (a),
    .bank_i       (banks[a.ticket.thread]),
    .word_i       (word),
    .loaded_i     (loaded),
    .crc32_i      (crc32),
    .handler_i,
    .vector_base_i(vector_base_o),
    .vectors_hit_i(vectors_hit),
    .first_value_o(a_first),
    .first_o      (first),
    .redirect_o   (redirect),
    .undecided_o  (undecided),
    .w_o          (w)
  );

  if (Burst) begin : g_refetch
    // A timed instruction that ends with no redirect has left its fetch for later.
    weft_refetch_wait #(
      .Threads(Threads)
    ) u_wait (
      .clk_i,
      .rst_ni,
      .deferred_i({a.ticket.timed && a.ends && !a.redirects, a.ticket.thread}),
      .waiting_o (refetching),
      .busy_o    (is_refetching)
    );
  end else begin : g_no_refetch
    assign {refetching, is_refetching} = '0;
  end

  // ---- W ----

  committer_t committer;
  threads_t   engaged;
  logic       target_is_busy, is_empty;

  // An event waits until the divide or bus access that has begun is finished.
  assign engaged       = dividing | on_bus;
  assign event_pending = threads_i.event_pending & ~engaged;

  // Whether the thread whose register W would write has read operands, or is about to.
  assign target_is_busy = engaged[response_i.target]
                          || (d.valid && d.thread == response_i.target)
                          || (r.valid && r.ticket.thread == response_i.target)
                          || (x.valid && x.ticket.thread == response_i.target)
                          || (m.valid && m.ticket.thread == response_i.target)
                          || (a.valid && a.ticket.thread == response_i.target);

  assign is_empty = !(is_fetching || is_refetching || d.valid || r.valid || x.valid || m.valid
                     || a.valid || w.valid);
  assign idle_o   = !clearing_q && !boots && is_empty
                    && (runnable | engaged | event_pending & paced) == '0;

  weft_stage_write u_write (
    .clearing_i   (clearing_q),
    .clear_index_i(clear_index_q[7:0]),
    .w_i          (w),
    .thread_i     (committer),
    .response_i,
    .is_busy_i    (target_is_busy),
    .verdict_o    (verdict),
    .first_o      (w_first),
    .second_o     (second)
  );

  weft_thread_state #(
    .Threads(Threads),
    .Burst  (Burst)
  ) u_threads (
    .clk_i,
    .rst_ni,
    .clearing_i     (clearing_q),
    .clear_thread_i (thread_t'(clear_index_q)),
    .in_use_i       (threads_i.in_use),
    .start_i        (threads_i.start | threads_t'(boots)),
    .wake_i         (threads_i.wake | divided | bus_wake),
    .event_pending_i(event_pending),
    .engaged_i      (engaged),
    .claimers_i     (claimers),
    .d_claimer_i    (d_claimer),
    .is_fixed_i     (is_fixed),
    .refetching_i   (refetching),
    .ending_i       (ending_by_x & ~flush | thread_bit(m_ends, m.ticket.thread) | undecided),
    .r_thread_i     (r.ticket.thread),
    .r_kernel_o     (kernel),
    .a_i            (a),
    .w_i            (w),
    .w_thread_o     (committer),
    .verdict_i      (verdict),
    .target_i       (response_i.target),
    .runnable_o     (runnable),
    .burst_o        (burst),
    .paced_o        (paced),
    .burst_open_o   (burst_open),
    .paced_open_o   (paced_open),
    .leaves_o       (leaves),
    .restart_o      (restart),
    .callers_o      (callers),
    .banks_o        (banks),
    .entries_o      (entries),
    .events_on_o,
    .interrupts_on_o
  );

  weft_core_tracer u_tracer (
    .clk_i,
    .rst_ni,
    .d_i       (d),
    .runnable_i(runnable),
    .burst_i   (burst),
    .access_i  (bus_access),
    .served_i  (server_o.ready ? server_i : '0),
    .w_i       (w),
    .verdict_i (verdict),
    .second_i  (second),
    .float_i   (float_result),
    .trace_o
  );

  AnswersOnlyWhenAsked: assert property (@(posedge clk_i) disable iff (!rst_ni)
      response_i.outcome != Done -> w.asked);
  StallReissuesItsOwnThread: assert property (@(posedge clk_i) disable iff (!rst_ni)
      reissues -> thread == r.ticket.thread);
  NoSlotGoesToAThreadWhoseTurnHasEnded: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (a.valid && $past(m.ends_anyway) && (turn.issues || issues_paced))
      -> thread != a.ticket.thread);
  NeverEmptyBeforeExecuting: assert property (@(posedge clk_i) disable iff (!rst_ni)
      r.valid -> !(is_empty || $past(is_empty)));
  NeverEmptyBeforeRetiring: assert property (@(posedge clk_i) disable iff (!rst_ni)
      w.valid -> !(is_empty || $past(is_empty) || $past(is_empty, 2) || $past(is_empty, 3)));
  NeverEmptyWhileFetching: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (in_f0 != '0 || landing.fetch.valid) -> !is_empty);
endmodule

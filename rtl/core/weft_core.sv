// One processor without its resources: pipeline, scheduler, registers and RAM.
module weft_core
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
  import weft_core_trace_pkg::*;
#(
  parameter int unsigned Threads         = 8,
  parameter int unsigned RamBytes        = 65536,  // a power of two
  parameter bit          Wishbone        = 1'b0,
  parameter int unsigned WishboneTimeout = 1024,   // cycles of silence before LOAD_STORE
  parameter              RamImage        = ""      // prefix of the $readmemh files; see weft_ram
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            run_i,          // Thread 0 starts at RamBase once this is high.
  input  logic [31:0]     boot_config_i,  // what PsBootConfig reads
  output logic            clearing_o,     // for 512 cycles after reset, while registers are zeroed
  output logic [7:0]      clear_index_o,  // counts those cycles, twice round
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
  clear_index_t clear_index_q;
  logic         started_q, boots;

  assign clear_index_o = clear_index_q[7:0];
  assign boots         = run_i && !clearing_o && !started_q;

  always_ff @(posedge clk_i) begin
    if (clearing_o) {clearing_o, clear_index_q} <= {clear_index_q != '1, clear_index_q + 1'b1};
    if (boots) started_q <= 1'b1;
    if (!rst_ni) {clearing_o, clear_index_q, started_q} <= {1'b1, clear_index_t'(0), 1'b0};
  end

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

  threads_t                runnable, burst, open, issuing, flush, ed_banks, event_pending;
  threads_t                ending_early, ending_late, dozing;
  entry_e [MaxThreads-1:0] entries;
  thread_pc_t              redirect;
  training_t               training;
  latency_t                latency;
  thread_t                 phase, cutter;
  logic                    fixed_slots, fetching, leaves, rewind, cuts_in;
  issued_t                 d;
  slot_t                   r, m, a;
  ready_t                  x;
  finished_t               w;

  weft_frontend #(
    .Threads(Threads)
  ) u_frontend (
    .clk_i,
    .rst_ni,
    .clearing_i      (clearing_o),
    .clear_index_i   (clear_index_q),
    .fixed_slots_i   (fixed_slots),
    .runnable_i      (runnable),
    .burst_i         (burst),
    .entries_i       (entries),
    .open_i          (open),
    .leaves_i        (leaves),
    .cuts_in_i       (cuts_in),
    .cutter_i        (cutter),
    .flush_i         (flush),
    .redirect_i      (redirect),
    .redirect_timed_i(a.ticket.timed),
    .rewind_i        (rewind),
    .rewind_pc_i     (w.ticket.pc),
    .training_i      (training),
    .latency_i       (latency),
    .fetch_words_o   (fetch_words),
    .fetched_even_i  (fetched_even),
    .fetched_odd_i   (fetched_odd),
    .issuing_o       (issuing),
    .issued_o        (d),
    .phase_o         (phase),
    .fetching_o      (fetching)
  );

  slot_t         ahead[4];
  logic [31:0]   bypasses[Bypasses], operands[4];
  logic [31:0]   x_sum, x_first, m_first, a_first, a_second, written_first_q, written_second_q;
  result_t       first, second, cleared;
  kernel_state_t kernel;
  control_t      r_control;
  logic          r_loads, x_is_sum;
  system_e       a_system;
  status_t       a_mask;

  assign ahead = '{{x.valid, x.ticket}, m, a, {w.valid, w.ticket}};
  assign bypasses = '{'0, x_first, '0, m_first, a_second, a_first, w.second, w.first,
                      written_second_q, written_first_q};

  always_ff @(posedge clk_i) {written_first_q, written_second_q} <= {w.first, w.second};

  // Every register starts at 0, but for thread 0's start address.
  assign cleared = {1'b1, clear_index_o, clear_index_o == 8'(RegStartPc) ? RamBase : 32'b0};

  weft_operands #(
    .RamBytes(RamBytes)
  ) u_operands (
    .clk_i,
    .rst_ni,
    .issued_i       (d),
    .ed_banks_i     (ed_banks),
    .event_pending_i(event_pending),
    .callers_i      (dozing & threads_i.event_pending),
    .cuts_in_o      (cuts_in),
    .x_thread_next_o(cutter),
    .flush_i        (flush),
    .ahead_i        (ahead),
    .bypasses_i     (bypasses),
    .sum_i          (x_sum),
    .is_sum_i       (x_is_sum),
    .first_i        (clearing_o ? cleared : first),
    .second_i       (second),
    .latency_o      (latency),
    .reading_o      (r),
    .kernel_i       (kernel),
    .control_o      (r_control),
    .loads_o        (r_loads),
    .ending_o       (ending_early),
    .ready_o        (x),
    .operands_o     (operands)
  );

  bus_access_t bus_access;
  bus_answer_t bus_answer;
  threads_t    dividing, divided, on_bus, bus_wake, engaged;

  weft_execute #(
    .Threads (Threads),
    .RamBytes(RamBytes),
    .Wishbone(Wishbone)
  ) u_execute (
    .clk_i,
    .rst_ni,
    .r_control_i  (r_control),
    .r_loads_i    (r_loads),
    .x_i          (x),
    .operands_i   (operands),
    .m_o          (m),
    .a_o          (a),
    .w_o          (w),
    .x_sum_o      (x_sum),
    .x_is_sum_o   (x_is_sum),
    .x_first_o    (x_first),
    .m_first_o    (m_first),
    .a_first_o    (a_first),
    .a_second_o   (a_second),
    .a_system_o   (a_system),
    .a_mask_o     (a_mask),
    .ending_o     (ending_late),
    .flush_o      (flush),
    .redirect_o   (redirect),
    .training_o   (training),
    .request_o,
    .confirm_o,
    .handler_i,
    .access_o     (access),
    .ram_data_i   (ram_data),
    .server_i,
    .server_o,
    .bus_o        (bus_access),
    .bus_i        (bus_answer),
    .phase_i      (phase),
    .boot_config_i,
    .vector_base_o,
    .remote_o     (remote_allowed_o),
    .fixed_slots_o(fixed_slots),
    .dividing_o   (dividing),
    .divided_o    (divided)
  );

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
    logic unused_bus;
    assign unused_bus = ^{wb_dat_i, wb_ack_i, wb_err_i};
    assign {bus_answer, on_bus, bus_wake, wb_cyc_o, wb_we_o, wb_adr_o, wb_sel_o, wb_dat_o} = '0;
  end

  assign wb_stb_o = wb_cyc_o;

  // An event waits until the divide or bus access that has begun is finished.
  assign engaged       = dividing | on_bus;
  assign event_pending = threads_i.event_pending & ~engaged;

  verdict_t   verdict;
  committer_t committer;
  entry_e     entry;
  threads_t   busy_q;
  logic       stops, clashes, enters_kernel;

  always_ff @(posedge clk_i)
    busy_q <= (issuing | thread_bit(d.valid, d.thread) | thread_bit(r.valid, r.ticket.thread)
               | thread_bit(x.valid, x.ticket.thread) | thread_bit(m.valid, m.ticket.thread)
               | engaged) & ~flush;

  assign idle_o = !clearing_o && !boots && !fetching && !w.valid && (runnable | busy_q) == '0;

  weft_commit u_commit (
    .w_i            (w),
    .thread_i       (committer),
    .response_i,
    .busy_i         (busy_q),
    .verdict_o      (verdict),
    .stops_o        (stops),
    .clashes_o      (clashes),
    .enters_kernel_o(enters_kernel),
    .entry_o        (entry),
    .rewind_o       (rewind),
    .first_o        (first),
    .second_o       (second)
  );

  weft_thread_state #(
    .Threads(Threads)
  ) u_threads (
    .clk_i,
    .rst_ni,
    .clearing_i     (clearing_o),
    .clear_thread_i (thread_t'(clear_index_q)),
    .allocated_i    (threads_i.allocated),
    .start_i        (threads_i.start | threads_t'(boots)),
    .wake_i         (threads_i.wake | divided | bus_wake),
    .event_pending_i(event_pending),
    .ending_i       (ending_early & ~flush | ending_late),
    .may_doze_i     (fixed_slots ? '0 : ~engaged),
    .r_thread_i     (r.ticket.thread),
    .r_kernel_o     (kernel),
    .a_i            (a),
    .a_system_i     (a_system),
    .a_mask_i       (a_mask),
    .w_i            (w),
    .w_thread_o     (committer),
    .verdict_i      (verdict),
    .stops_i        (stops),
    .enters_kernel_i(enters_kernel),
    .entry_i        (entry),
    .hold_i         (thread_bit(clashes, response_i.target) & ~engaged),
    .runnable_o     (runnable),
    .burst_o        (burst),
    .open_o         (open),
    .leaves_o       (leaves),
    .dozing_o       (dozing),
    .ed_banks_o     (ed_banks),
    .entries_o      (entries),
    .events_on_o,
    .interrupts_on_o
  );

  weft_core_tracer u_tracer (
    .clk_i,
    .rst_ni,
    .issued_i  (d),
    .runnable_i(runnable),
    .burst_i   (burst),
    .access_i  (bus_access),
    .served_i  (server_o.ready ? server_i : '0),
    .w_i       (w),
    .verdict_i (verdict),
    .first_i   (first),
    .second_i  (second),
    .trace_o
  );
endmodule

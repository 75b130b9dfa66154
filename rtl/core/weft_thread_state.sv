// What each thread is doing, and the registers that are too small for the register file.
module weft_thread_state
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    clearing_i,
  input  thread_t                 clear_thread_i,
  input  threads_t                allocated_i,
  input  threads_t                start_i,
  input  threads_t                wake_i,
  input  threads_t                event_pending_i,  // may be stale for the thread in W
  input  threads_t                ending_i,
  input  threads_t                may_doze_i,

  input  thread_t                 r_thread_i,
  output kernel_state_t           r_kernel_o,

  input  slot_t                   a_i,
  input  system_e                 a_system_i,
  input  status_t                 a_mask_i,  // of SETSR and CLRSR

  input  finished_t               w_i,
  output committer_t              w_thread_o,
  input  verdict_t                verdict_i,
  input  logic                    stops_i,
  input  logic                    enters_kernel_i,
  input  entry_e                  entry_i,
  input  threads_t                hold_i,    // Stop this thread until the one in W has tried again.

  output threads_t                runnable_o,
  output threads_t                burst_o,
  output threads_t                open_o,    // as the scheduler defines this and the next
  output logic                    leaves_o,
  output threads_t                dozing_o,  // timed, and asleep for three cycles or more
  output threads_t                ed_banks_o,
  output entry_e [MaxThreads-1:0] entries_o,
  output threads_t                events_on_o,
  output threads_t                interrupts_on_o
);
  localparam threads_t Present = threads_t'((1 << Threads) - 1);

  status_t [MaxThreads-1:0]   sr_q;
  logic [$bits(status_t)-1:0] ssr[MaxThreads];
  logic [3:0]                 et[MaxThreads];
  threads_t                   running_q, running_d, asleep_q, asleep_d, held_q, kep_in_ram_q;
  threads_t                   in_w_q, slept_q, runnable_d, burst_d;
  thread_t                    thread, holder_q;

  assign r_kernel_o = {sr_q[r_thread_i], ssr[r_thread_i], et[r_thread_i]};

  // An instruction that changes any of this ends its burst, so A never reads it too soon.
  always_ff @(posedge clk_i) begin
    status_t sr;
    sr = sr_q[a_i.ticket.thread];
    w_thread_o <= '{
      sr: sr,
      sr_if_done: a_system_i == SysSetSr ? sr | a_mask_i
                  : a_system_i == SysClearSr ? sr & ~a_mask_i
                  : a_system_i == SysKret ? ssr[a_i.ticket.thread] : sr,
      ed_bank: ed_banks_o[a_i.ticket.thread],
      kep_in_ram: kep_in_ram_q[a_i.ticket.thread],
      held: held_q[a_i.ticket.thread]
    };
    in_w_q <= thread_bit(rst_ni && a_i.valid, a_i.ticket.thread);
  end

  assign thread     = w_i.ticket.thread;
  assign running_d  = (running_q & ~allocated_i & ~(stops_i ? in_w_q : '0) | start_i) & Present;
  assign asleep_d   = (asleep_q | (verdict_i.sleeps ? in_w_q : '0)) & ~wake_i & ~start_i
                      & ~(event_pending_i & ~in_w_q);
  assign runnable_d = running_d & ~asleep_d & ~held_q;
  assign burst_d    = burst_o & ~in_w_q | (verdict_i.sr.burst ? in_w_q : '0);
  assign leaves_o   = stops_i || verdict_i.sleeps || w_thread_o.held
                      || (w_thread_o.sr_if_done.burst && !w_i.traps);

  for (genvar t = 0; t < MaxThreads; t++) begin : g_thread
    assign burst_o[t]         = sr_q[t].burst;
    assign events_on_o[t]     = sr_q[t].eeble;
    assign interrupts_on_o[t] = sr_q[t].ieble;

    always_ff @(posedge clk_i) begin
      if (in_w_q[t]) begin
        sr_q[t] <= verdict_i.sr;
        if (!w_i.again) entries_o[t] <= entry_i;
        if (enters_kernel_i) ed_banks_o[t] <= !ed_banks_o[t];
        if (w_i.system == SysSetKep && !w_i.again && !w_i.traps) kep_in_ram_q[t] <= !w_i.outside;
      end
      if (allocated_i[t] || !rst_ni || !Present[t]) sr_q[t] <= '0;
      if (start_i[t] || !Present[t]) entries_o[t] <= EntryStart;
      if (!rst_ni || !Present[t]) {ed_banks_o[t], kep_in_ram_q[t]} <= '0;
    end
  end

  always_ff @(posedge clk_i) begin
    running_q  <= running_d;
    asleep_q   <= asleep_d;
    slept_q    <= asleep_q;
    dozing_o   <= may_doze_i & asleep_d & asleep_q & slept_q & ~burst_o;
    runnable_o <= runnable_d;
    open_o     <= runnable_d & burst_d & ~ending_i;
    if (w_i.valid && (held_q == '0 || thread == holder_q)) {held_q, holder_q} <= {hold_i, thread};
    if (!rst_ni) {running_q, asleep_q, runnable_o, open_o, dozing_o, held_q} <= '0;
  end

  thread_t written;
  logic    loaded;

  assign written = clearing_i ? clear_thread_i : thread;
  assign loaded  = w_i.valid && !w_i.again;

  always_ff @(posedge clk_i) begin
    if (clearing_i || enters_kernel_i || (loaded && w_i.system == SysLoadSsr))
      ssr[written] <= clearing_i ? '0 : enters_kernel_i ? w_thread_o.sr : status_of_word(w_i.first);
    if (clearing_i || verdict_i.traps || (loaded && w_i.system == SysLoadEt))
      et[written] <= clearing_i ? '0 : verdict_i.traps ? verdict_i.trap : w_i.first[3:0];
  end
endmodule

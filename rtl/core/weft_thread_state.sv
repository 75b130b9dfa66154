// What each thread is doing, and the registers that are too small for the register file.
module weft_thread_state
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter bit          Burst   = 1'b1
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    clearing_i,
  input  thread_t                 clear_thread_i,
  input  threads_t                in_use_i,
  input  threads_t                start_i,
  input  threads_t                wake_i,
  input  threads_t                event_pending_i,  // may be stale for the thread in W
  input  threads_t                engaged_i,        // in a divide or on the bus
  input  threads_t                claimers_i,
  input  holder_t                 d_claimer_i,      // of the slot that is in D
  input  logic                    is_fixed_i,
  input  threads_t                refetching_i,     // who cannot run yet, for want of a fetch
  input  threads_t                ending_i,         // who must not issue two cycles from now

  input  thread_t                 r_thread_i,
  output kernel_state_t           r_kernel_o,
  input  finishing_t              a_i,
  input  finishing_t              w_i,
  output committer_t              w_thread_o,
  input  verdict_t                verdict_i,
  input  thread_t                 target_i,         // whose register W writes, if it clashes

  output threads_t                runnable_o,
  output threads_t                burst_o,
  output threads_t                paced_o,
  output threads_t                burst_open_o,     // who can run, and is not about to be flushed
  output threads_t                paced_open_o,
  output logic                    leaves_o,         // The timed thread in W does not go on.
  output threads_t                restart_o,
  output threads_t                callers_o,        // who would take an event in the slot now in R
  output threads_t                banks_o,
  output entry_e [MaxThreads-1:0] entries_o,
  output threads_t                events_on_o,
  output threads_t                interrupts_on_o
);
  localparam threads_t Present = first_threads(Threads);
  localparam status_t StatusBits = '{burst: Burst, default: 1'b1};

  // ---- Registers ----

  status_t [MaxThreads-1:0]   sr_q;
  entry_e [MaxThreads-1:0]    entries_q;
  logic [$bits(status_t)-1:0] ssrs[MaxThreads];
  logic [3:0]                 ets[MaxThreads];
  threads_t                   banks_q, kep_in_ram_q, in_w_q;
  committer_t                 w_thread_q;
  thread_t                    a_thread, w_thread;
  status_t                    a_sr, a_sr_if_done, a_mask, w_first_status;

  assign a_thread       = a_i.ticket.thread;
  assign w_thread       = clearing_i ? clear_thread_i : w_i.ticket.thread;
  assign a_sr           = sr_q[a_thread];
  assign a_mask         = status_of_word(a_i.first);
  assign w_first_status = status_of_word(w_i.first);
  assign r_kernel_o     = {sr_q[r_thread_i], ssrs[r_thread_i] & StatusBits, ets[r_thread_i]};
  assign w_thread_o     = w_thread_q;
  assign banks_o        = banks_q;
  assign entries_o      = entries_q;

  always_comb begin
    unique case (a_i.system)
      SysSetSr:   a_sr_if_done = a_sr | a_mask;
      SysClearSr: a_sr_if_done = a_sr & ~a_mask;
      SysKret:    a_sr_if_done = ssrs[a_thread];
      default:    a_sr_if_done = a_sr;
    endcase
  end

  // An instruction that changes any of this ends its burst, so A never reads it too soon.
  always_ff @(posedge clk_i) begin
    w_thread_q <= '{
      sr: a_sr,
      sr_if_done: a_sr_if_done & StatusBits,
      bank: banks_q[a_thread],
      kep_in_ram: kep_in_ram_q[a_thread]
    };
    in_w_q <= thread_bit(rst_ni && a_i.valid, a_thread) & Present;
  end

  for (genvar t = 0; t < MaxThreads; t++) begin : g_thread
    assign burst_o[t]         = sr_q[t].burst;
    assign events_on_o[t]     = sr_q[t].eeble;
    assign interrupts_on_o[t] = sr_q[t].ieble;

    always_ff @(posedge clk_i) begin
      if (in_w_q[t]) begin
        sr_q[t] <= verdict_i.sr & StatusBits;
        if (!w_i.again) entries_q[t] <= verdict_i.entry;
        if (verdict_i.enters_kernel) banks_q[t] <= !banks_q[t];
        if (w_i.system == SysSetKep && !w_i.traps) kep_in_ram_q[t] <= !w_i.outside;
      end
      if (!in_use_i[t] || !rst_ni || !Present[t]) sr_q[t] <= '0;
      if (start_i[t] || !Present[t]) entries_q[t] <= EntryStart;
      if (!rst_ni || !Present[t]) begin
        banks_q[t]      <= 1'b0;
        kep_in_ram_q[t] <= 1'b0;
      end
    end
  end

  // While clearing, no thread runs, and the first result is 0.
  always_ff @(posedge clk_i) begin
    if (clearing_i || verdict_i.enters_kernel || w_i.system == SysLoadSsr)
      ssrs[w_thread] <= verdict_i.enters_kernel ? w_thread_q.sr : w_first_status;
    if (clearing_i || verdict_i.traps || w_i.system == SysLoadEt)
      ets[w_thread] <= verdict_i.traps ? verdict_i.trap : w_i.first[3:0];
  end

  // ---- Who can run ----

  threads_t running_q, running_d, asleep_q, asleep_d, slept_q, dozing_q, may_doze, roused;
  threads_t runnable_q, runnable_d, burst_d, paced_q, paced_d, claimed_q, open_d;
  threads_t burst_open_q, paced_open_q, held;
  holder_t  held_q;    // a thread that is stopped until another has written its register
  thread_t  writer_q;  // that other
  logic     w_is_stopped_q;

  // A paced thread is roused only in a slot of its own, so that its handler starts on time.
  assign callers_o = dozing_q & event_pending_i;
  assign roused    = event_pending_i & ~in_w_q & ~paced_q | callers_o;
  assign may_doze  = thread_bit(d_claimer_i.valid, d_claimer_i.thread) & paced_q
                     | (is_fixed_i || d_claimer_i.valid ? '0 : ~burst_o & ~paced_q);

  assign held       = thread_bit(held_q.valid, held_q.thread);
  assign restart_o  = Burst && verdict_i.restarts ? in_w_q : '0;
  assign running_d  = (running_q & in_use_i & ~(verdict_i.stops ? in_w_q : '0) | start_i) & Present;
  assign asleep_d   = (asleep_q | (verdict_i.sleeps ? in_w_q : '0)) & ~wake_i & ~start_i & ~roused;
  assign runnable_d = running_d & ~asleep_d & ~held & ~refetching_i;
  assign open_d     = runnable_d & ~ending_i & ~restart_o;

  // A claim is made in M, and changes the thread's class in W like any other instruction.
  assign burst_d = burst_o & ~in_w_q | (verdict_i.sr.burst && Burst ? in_w_q : '0);
  assign paced_d = claimed_q & ~burst_d;
  assign leaves_o = verdict_i.stops || verdict_i.sleeps || w_is_stopped_q
                    || (w_i.ends && !w_i.redirects) || (w_thread_q.sr_if_done.burst && !w_i.traps);

  assign runnable_o   = runnable_q;
  assign paced_o      = paced_q;
  assign burst_open_o = burst_open_q;
  assign paced_open_o = paced_open_q;

  always_ff @(posedge clk_i) begin
    running_q      <= running_d;
    asleep_q       <= asleep_d & Present;
    slept_q        <= asleep_q;
    dozing_q       <= may_doze & ~engaged_i & asleep_d & asleep_q & slept_q;
    runnable_q     <= runnable_d;
    claimed_q      <= claimers_i;
    paced_q        <= paced_d;
    burst_open_q   <= open_d & burst_d;
    paced_open_q   <= open_d & paced_d & ~callers_o;
    w_is_stopped_q <= held[a_thread] || claimers_i[a_thread];

    if (w_i.valid && (!held_q.valid || w_i.ticket.thread == writer_q)) begin
      held_q   <= '{valid: verdict_i.clashes && !engaged_i[target_i], thread: target_i};
      writer_q <= w_i.ticket.thread;
    end

    if (!rst_ni) begin
      {running_q, asleep_q, dozing_q, runnable_q, burst_open_q, paced_open_q} <= '0;
      held_q.valid <= 1'b0;
    end
  end

  OnlyRunningThreadsRetire: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (in_w_q & ~running_q) == '0);
  BurstThreadsNeverCutIn: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (callers_o & burst_o) == '0);
endmodule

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

  input  finished_t               w_i,
  input  verdict_t                verdict_i,
  input  logic                    stops_i,
  input  logic                    enters_kernel_i,
  input  entry_e                  entry_i,
  input  threads_t                hold_i,  // stop this thread until the one in W has tried again
  output status_t                 w_sr_o,
  output status_t                 w_ssr_o,
  output logic                    w_kep_in_ram_o,

  input  thread_t                 r_thread_i,
  output kernel_state_t           r_kernel_o,

  output threads_t                runnable_o,
  output threads_t                burst_o,
  output threads_t                timed_next_o,  // timed, and runnable in the next cycle
  output threads_t                ed_banks_o,
  output entry_e [MaxThreads-1:0] entries_o,
  output threads_t                events_on_o,
  output threads_t                interrupts_on_o
);
  localparam threads_t Present = threads_t'((1 << Threads) - 1);

  status_t [MaxThreads-1:0]    sr_q;
  logic [$bits(status_t)-1:0]  ssr[MaxThreads];
  logic [3:0]                  et[MaxThreads];
  threads_t                    running_q, running_d, asleep_q, asleep_d, held_q, kep_in_ram_q;
  threads_t                    in_w, runnable_d, burst_d;
  thread_t                     thread, holder_q;

  assign thread         = w_i.ticket.thread;
  assign in_w           = thread_bit(w_i.valid, thread);
  assign w_sr_o         = sr_q[thread];
  assign w_ssr_o        = ssr[thread];
  assign w_kep_in_ram_o = kep_in_ram_q[thread];
  assign r_kernel_o     = {sr_q[r_thread_i], ssr[r_thread_i], et[r_thread_i]};

  assign running_d    = (running_q & ~allocated_i & ~(stops_i ? in_w : '0) | start_i) & Present;
  assign asleep_d     = (asleep_q | (verdict_i.sleeps ? in_w : '0)) & ~wake_i & ~start_i;
  assign runnable_d   = running_d & ~asleep_d & ~held_q;
  assign burst_d      = burst_o & ~in_w | (verdict_i.sr.burst ? in_w : '0);
  assign timed_next_o = runnable_d & ~burst_d;

  for (genvar t = 0; t < MaxThreads; t++) begin : g_thread
    assign burst_o[t]         = sr_q[t].burst;
    assign events_on_o[t]     = sr_q[t].eeble;
    assign interrupts_on_o[t] = sr_q[t].ieble;
  end

  always_ff @(posedge clk_i) begin
    running_q  <= running_d;
    asleep_q   <= asleep_d;
    runnable_o <= runnable_d;

    if (w_i.valid) begin
      sr_q[thread]      <= verdict_i.sr;
      entries_o[thread] <= entry_i;
      if (enters_kernel_i) ed_banks_o[thread] <= !ed_banks_o[thread];
      if (verdict_i.done && w_i.system == SysSetKep) kep_in_ram_q[thread] <= !w_i.outside;
      if (held_q == '0 || thread == holder_q) {held_q, holder_q} <= {hold_i, thread};
    end

    if ((allocated_i | start_i) != '0 || Threads < MaxThreads) begin
      for (int unsigned t = 0; t < MaxThreads; t++) begin
        if (allocated_i[t] || !Present[t]) sr_q[t] <= '0;
        if (start_i[t] || !Present[t]) entries_o[t] <= EntryStart;
      end
    end

    if (!rst_ni) {running_q, asleep_q, runnable_o, held_q, sr_q, ed_banks_o, kep_in_ram_q} <= '0;
  end

  thread_t written;
  assign written = clearing_i ? clear_thread_i : thread;

  always_ff @(posedge clk_i) begin
    if (clearing_i || enters_kernel_i || (verdict_i.done && w_i.system == SysLoadSsr))
      ssr[written] <= clearing_i ? '0 : enters_kernel_i ? w_sr_o : status_of_word(w_i.first);
    if (clearing_i || verdict_i.trap != '0 || (verdict_i.done && w_i.system == SysLoadEt))
      et[written] <= clearing_i ? '0 : verdict_i.trap != '0 ? verdict_i.trap : w_i.first[3:0];
  end
endmodule

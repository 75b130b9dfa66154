// Decides who issues in each cycle. Timed threads have the slots of their wheel. The rest go to the
// burst thread that owns the pipeline, until it issues a flagged instruction, runs dry or reaches
// BurstLimit while another is ready. tb/formal proves the promises of docs/scheduling.md on it.
//
// Paths: every input reaches successor_o or timed_next_o combinationally.
module weft_scheduler
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic     clk_i,
  input  logic     rst_ni,
  input  logic     fixed_slots_i,
  input  threads_t timed_i,        // the timed threads that can run in the next cycle
  input  threads_t burst_i,        // the burst threads that can run
  input  threads_t stale_i,        // whose buffers are about to be flushed
  input  threads_t whole_i,        // who has a whole instruction buffered
  input  threads_t landing_i,      // who is getting a fetch, and so will have
  input  logic     flag_i,         // of this slot's instruction
  input  logic     whole_after_i,  // the owner has another behind it
  input  latency_t latency_i,      // of the instruction in D

  output thread_t  thread_o,       // whose slot this is
  output logic     timed_o,        // it is a timed slot, which always issues
  output logic     burst_issues_o,
  output threads_t owner_o,
  output threads_t successor_o,    // the next owner, if it is another
  output logic     timed_next_o,
  output thread_t  phase_o
);
  threads_t timed_next;

  weft_timed_wheel #(
    .Threads(Threads)
  ) u_wheel (
    .clk_i,
    .rst_ni,
    .fixed_slots_i,
    .timed_i,
    .burst_waits_i(burst_i != '0),
    .next_o       (timed_next),
    .phase_o
  );

  assign timed_next_o = timed_next != '0;

  // D decodes the latency N of a flagged instruction, and loads its thread's counter with N - 1.

  latency_t counter_q[Threads];
  threads_t flagged_q;  // the thread of a flagged instruction in D
  threads_t counting, counting_next;

  always_comb begin
    {counting, counting_next} = '0;
    for (int t = 0; t < Threads; t++) begin
      counting[t]      = counter_q[t] != '0;
      counting_next[t] = counter_q[t][1];
    end
  end

  always_ff @(posedge clk_i) begin
    for (int t = 0; t < Threads; t++) begin
      if (flagged_q[t] && latency_i != '0) counter_q[t] <= latency_i - 1'b1;
      else if (counting[t]) counter_q[t] <= counter_q[t] - 1'b1;
      if (!rst_ni) counter_q[t] <= '0;
    end
  end

  logic [$clog2(BurstLimit)-1:0] issued_q;  // by this owner, up to one less than the limit
  logic                          yielded_q, yields, keeps;
  threads_t                      after_owner, open, supplied, ready, rivals, next_rival, late_rival;

  assign open           = burst_i & ~stale_i;
  assign burst_issues_o = !timed_o && (owner_o & open & whole_i & ~counting) != '0
                          && !((owner_o & flagged_q) != '0 && latency_i != '0);

  // For the next cycle. The latency in D comes late, so its thread is the last resort.
  assign supplied   = open & (whole_i | landing_i) & ~counting_next;
  assign ready      = supplied & ~flagged_q;
  assign rivals     = ready & ~owner_o;
  assign late_rival = latency_i[1] ? '0 : supplied & flagged_q & ~owner_o;

  assign yields = burst_issues_o ? flag_i || issued_q == '1 : yielded_q;
  assign keeps  = !yields && (burst_issues_o ? whole_after_i : (ready & owner_o) != '0);

  always_comb begin
    threads_t pool;
    pool       = (rivals & after_owner) != '0 ? rivals & after_owner : rivals;
    next_rival = late_rival;
    for (int t = Threads - 1; t >= 0; t--) if (pool[t]) next_rival = threads_t'(1) << t;
  end

  assign successor_o = keeps ? '0 : next_rival;

  threads_t owner_d;
  assign owner_d = successor_o != '0 ? successor_o : owner_o;

  always_ff @(posedge clk_i) begin
    owner_o   <= owner_d;
    thread_o  <= thread_of(timed_next_o ? timed_next : owner_d);
    timed_o   <= timed_next_o;
    flagged_q <= burst_issues_o && flag_i ? owner_o : '0;
    yielded_q <= yields && successor_o == '0;
    if (successor_o != '0) issued_q <= '0;
    else if (burst_issues_o && issued_q != '1) issued_q <= issued_q + 1'b1;

    if (!rst_ni) begin
      owner_o                                              <= threads_t'(1);
      {thread_o, timed_o, flagged_q, yielded_q, issued_q} <= '0;
    end
  end

  always_comb begin
    after_owner = '0;
    for (int t = 1; t < Threads; t++) after_owner[t] = after_owner[t-1] || owner_o[t-1];
  end
endmodule

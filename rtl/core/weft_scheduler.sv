// Decides who issues in each cycle. Timed threads have the slots of their wheel. The rest go to the
// burst thread that owns the pipeline, until it issues a flagged instruction, runs dry or reaches
// BurstLimit while another is ready. tb/formal proves the promises of docs/scheduling.md on it.
//
// Paths: the inputs of this cycle's instruction reach switches_o; the rest should be registers.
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
  input  threads_t timed_i,           // timed threads that can run
  input  logic     leaves_i,          // the timed thread in W cannot
  input  logic     burst_waits_i,     // some burst thread can
  input  logic     cuts_in_i,         // a sleeping timed thread takes the slot that is in R
  input  thread_t  cutter_i,
  input  threads_t open_i,            // burst threads that can, and are not about to be redirected
  input  threads_t supplied_i,        // who will have a whole instruction, unless it issues now
  input  logic     flag_i,            // of this slot's instruction
  input  logic     is_branch_i,
  input  logic     supplied_after_i,  // the owner will have one even if it issues now
  input  latency_t latency_i,         // of the instruction in D

  output thread_t  thread_o,          // whose slot this is
  output logic     timed_o,           // It is a timed slot, which always issues.
  output logic     burst_issues_o,
  output threads_t owner_o,
  output logic     switches_o,        // The next owner is the rival.
  output threads_t rival_o,
  output logic     timed_next_o,
  output thread_t  phase_o
);
  thread_t timed_next;

  weft_timed_wheel #(
    .Threads(Threads)
  ) u_wheel (
    .clk_i,
    .rst_ni,
    .fixed_slots_i,
    .timed_i,
    .leaves_i,
    .burst_waits_i,
    .cuts_in_i,
    .cutter_i,
    .valid_o (timed_next_o),
    .thread_o(timed_next),
    .phase_o
  );

  // D decodes the latency N of a flagged instruction, and loads its thread's counter with N - 1.
  // N is at most 3, so the counters are kept as masks of the threads at each value.
  threads_t flagged_q, at_two_q;
  logic     slow_q;  // The flagged instruction now in R made its counter more than 0.

  always_ff @(posedge clk_i) begin
    flagged_q <= burst_issues_o && flag_i ? owner_o : '0;
    at_two_q  <= latency_i == 2'd3 ? flagged_q : '0;
    slow_q    <= latency_i >= 2'd2;
    if (!rst_ni) {flagged_q, at_two_q} <= '0;
  end

  logic [$clog2(BurstLimit)-1:0] issued, issued_q;  // by this owner, up to one less than the limit
  logic                          fresh_q;
  logic                          owner_ready_q, owner_unsure_q, yielded_q, yields, goes_on;
  threads_t                      after_owner_q, allowed, ready, rivals, late_rival;

  assign issued         = fresh_q ? '0 : issued_q;
  assign burst_issues_o = owner_ready_q && !timed_o && !(owner_unsure_q && slow_q);

  // For the next cycle. The latency in D is not known yet, so its thread is the last resort.
  assign allowed    = open_i & ~at_two_q;
  assign ready      = allowed & supplied_i;
  assign rivals     = ready & ~owner_o & ~flagged_q;
  assign late_rival = ready & ~owner_o & flagged_q;

  function automatic threads_t below(int unsigned t);
    return threads_t'((1 << t) - 1);
  endfunction

  // Round robin from the owner.
  function automatic threads_t sooner_than(int unsigned t);
    return after_owner_q[t] ? after_owner_q & below(t) : after_owner_q | below(t);
  endfunction

  always_comb begin
    rival_o = late_rival;
    if (rivals != '0) begin
      for (int unsigned t = 0; t < MaxThreads; t++)
        rival_o[t] = t < Threads && rivals[t] && (rivals & sooner_than(t)) == '0;
    end
  end

  // With no rival, a flagged branch runs on its prediction.
  assign goes_on = burst_issues_o ? (owner_o & allowed) != '0 && supplied_after_i
                                    && (!flag_i || is_branch_i)
                                  : (owner_o & ready) != '0;
  assign yields = burst_issues_o ? flag_i || issued == '1 : yielded_q;

  // That is `yields || !goes_on`, arranged so that what the instruction says enters last.
  logic contested, switches_anyway;

  assign contested = (ready & ~owner_o) != '0;
  assign switches_anyway = burst_issues_o ? issued == '1 || (owner_o & allowed) == '0
                                          : yielded_q || (owner_o & ready) == '0;
  assign switches_o      = (contested && switches_anyway)
                           || (contested && burst_issues_o && (flag_i || !supplied_after_i));

  thread_t owner_q;

  always_ff @(posedge clk_i) begin
    if (switches_o) begin
      {owner_o, owner_q} <= {rival_o, thread_of(rival_o)};
      for (int unsigned t = 0; t < MaxThreads; t++) after_owner_q[t] <= (rival_o & below(t)) != '0;
    end
    fresh_q        <= switches_o;
    issued_q       <= issued + $bits(issued)'(burst_issues_o && issued != '1);
    owner_ready_q  <= switches_o || goes_on;
    owner_unsure_q <= switches_o ? rivals == '0 : (owner_o & flagged_q) != '0;
    yielded_q      <= yields && !switches_o;
    timed_o        <= timed_next_o;
    thread_o <= switches_o && !timed_next_o ? thread_of(rival_o)
                : timed_next_o ? timed_next : owner_q;

    if (!rst_ni) begin
      {owner_o, after_owner_q}                               <= {threads_t'(1), ~threads_t'(1)};
      {owner_q, timed_o, owner_ready_q, yielded_q, issued_q} <= '0;
    end
  end
endmodule

// The thread selector and counters of JP5573038B2. One burst thread owns the slots that timed and
// paced threads leave, until it issues a flagged instruction, runs dry, or reaches BurstLimit while
// another is ready.
//
// Paths: flag_i and supplied_after_i reach handover_o and next_o.
module weft_burst_selector
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Longest = MaxLatency  // of any instruction's latencies
) (
  input  logic      clk_i,
  input  logic      rst_ni,
  input  logic      is_taken_i,        // This slot is a timed or paced thread's.
  input  threads_t  open_i,  // burst threads that can run, and are not about to be flushed
  input  threads_t  supplied_i,        // who will have a whole instruction, unless it issues now
  input  logic      flag_i,            // of this slot's instruction
  input  logic      is_branch_i,
  input  logic      supplied_after_i,  // The owner will have an instruction even if it issues now.
  input  latency_t  latency_i,         // of the instruction in D
  output turn_t     turn_o,
  output handover_t handover_o,
  output thread_t   next_o             // the owner in the next cycle
);
  threads_t owner_q, rival;
  logic     issues, switches;

  assign turn_o     = '{owner: owner_q, issues: issues};
  assign handover_o = '{valid: switches, rival: rival};

  // ---- The counters ----

  // D decodes the latency N of a flagged instruction, and loads its thread's counter with N - 1.
  // The counters are kept as a mask of the threads at each value from 2 up, which cannot issue
  // next.
  threads_t [Longest-1:2] counters_q, counters_d;
  threads_t               flagged_q, flagged_d, counting_q, counting_d;
  threads_t               in_doubt_q;  // flagged or counting
  logic                   is_slow_q;   // The counter that was just loaded is above 0.

  assign flagged_d = issues && flag_i ? owner_q : '0;

  always_comb begin
    counters_d = '0;
    counting_d = '0;
    for (int count = 3; count < Longest; count++) counters_d[count-1] = counters_q[count];
    for (int count = 2; count < Longest; count++) begin
      if (latency_i == latency_t'(count + 1)) counters_d[count] |= flagged_q;
      counting_d |= counters_d[count];
    end
  end

  always_ff @(posedge clk_i) begin
    flagged_q  <= flagged_d;
    counters_q <= counters_d;
    counting_q <= counting_d;
    in_doubt_q <= flagged_d | counting_d;
    is_slow_q  <= latency_i >= latency_t'(2);
    if (!rst_ni) {flagged_q, counters_q, counting_q, in_doubt_q} <= '0;
  end

  // ---- The rival: who would be the next owner ----

  threads_t allowed, ready, sure_rivals, unopposed;

  // The latency in D is not known yet, so its thread is the last resort.
  assign allowed     = open_i & ~counting_q & first_threads(Threads);
  assign ready       = allowed & supplied_i;
  assign sure_rivals = open_i & supplied_i & ~in_doubt_q & ~owner_q & first_threads(Threads);
  assign rival       = sure_rivals & unopposed | (sure_rivals == '0 ? ready & ~owner_q : '0);

  weft_round_robin u_turns (
    .clk_i,
    .rst_ni,
    .candidates_i(sure_rivals),
    .unopposed_o (unopposed),
    .take_i      (switches),
    .taker_i     (rival)
  );

  // ---- The owner ----

  logic [$clog2(BurstLimit)-1:0] issued, issued_q;  // by this owner, up to one less than the limit
  thread_t                       owner_thread_q, rival_thread;
  logic                          is_new_q, is_ready_q, is_unsure_q, has_yielded_q;
  logic                          at_limit, goes_on, is_contested, gives_way_anyway;

  assign issued   = is_new_q ? '0 : issued_q;
  assign at_limit = issued == '1;
  assign issues   = is_ready_q && !is_taken_i && !(is_unsure_q && is_slow_q);

  // With no rival, a flagged branch runs on its prediction.
  assign goes_on = issues ? (owner_q & allowed) != '0 && supplied_after_i
                   && (!flag_i || is_branch_i)
                          : (owner_q & ready) != '0;

  // What this slot's instruction says is known late, so it enters last.
  assign is_contested     = (ready & ~owner_q) != '0;
  assign gives_way_anyway = issues ? at_limit || (owner_q & allowed) == '0
                                   : has_yielded_q || (owner_q & ready) == '0;
  assign switches         = (is_contested && gives_way_anyway)
                            || (is_contested && issues && (flag_i || !supplied_after_i));

  assign rival_thread = thread_of(rival);
  assign next_o       = switches ? rival_thread : owner_thread_q;

  always_ff @(posedge clk_i) begin
    if (switches) owner_q <= rival;
    owner_thread_q <= next_o;
    is_new_q       <= switches;
    issued_q       <= issued + $bits(issued)'(issues && !at_limit);
    is_ready_q     <= switches || goes_on;
    is_unsure_q    <= switches ? sure_rivals == '0 : (owner_q & flagged_q) != '0;
    has_yielded_q  <= !switches && (issues ? flag_i || at_limit : has_yielded_q);

    if (!rst_ni) begin
      owner_q        <= threads_t'(1);
      owner_thread_q <= '0;
      issued_q       <= '0;
      is_ready_q     <= 1'b0;
      has_yielded_q  <= 1'b0;
    end
  end

  OneOwner: assert property (@(posedge clk_i) disable iff (!rst_ni) $countones(owner_q) == 1);
endmodule

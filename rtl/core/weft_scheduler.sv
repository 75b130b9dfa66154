// Decides who issues in each cycle: a paced thread in a slot that it claims, else a timed thread,
// else a burst thread. tb/formal proves the promises of docs/scheduling.md on it.
//
// A slot is decided in the cycle before it issues, and "next" below always means that slot.
//
// Paths: the inputs about this cycle's instruction reach handover_o, and leaves_i reaches
//        timed_next_o. The other inputs should be registers.
module weft_scheduler
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter bit          Burst   = 1'b1,
  parameter int unsigned Longest = MaxLatency  // of any instruction's latencies
) (
  input  logic         clk_i,
  input  logic         rst_ni,
  input  logic         fixed_slots_i,  // the bit of PsCtrl

  // Timed threads.
  input  threads_t     plain_i,        // the allocated threads that are neither burst nor paced
  input  threads_t     timed_i,        // those of them that can run
  input  logic         leaves_i,       // The timed thread in W cannot.
  input  holder_t      cutter_i,       // a sleeping one that takes the slot that is in R

  // Paced threads. weft_claims says what these are.
  input  threads_t     may_claim_i,
  input  claim_t       claim_i,
  input  threads_t     paced_open_i,   // those that can run, and are not about to be flushed
  output frame_slots_t claimed_o,
  output frame_slots_t own_claims_o,
  output threads_t     claimers_o,
  output holder_t      d_claimer_o,    // of the slot that is in D
  output holder_t      m_claimer_o,

  // Burst threads. weft_burst_selector says what these are.
  input  logic         burst_waits_i,  // Some burst thread can run.
  input  threads_t     burst_open_i,
  input  threads_t     supplied_i,
  input  logic         flag_i,
  input  logic         is_branch_i,
  input  logic         supplied_after_i,
  input  latency_t     latency_i,

  output thread_t      thread_o,       // whose slot this is
  output logic         timed_o,
  output logic         paced_o,
  output turn_t        turn_o,
  output handover_t    handover_o,
  output logic         timed_next_o,
  output holder_t      paced_next_o,
  output logic         is_framed_o,    // Some slot is claimed.
  output logic         is_fixed_o
);
  localparam int unsigned FixedPeriod = Threads > Period ? Threads : Period;
  localparam thread_t ThreadMask = thread_t'((1 << $clog2(Threads)) - 1);

  thread_t  phase_q;  // whose fixed slot is next, while none is claimed
  thread_t  thread_q, burst_next;
  holder_t  timed_next, slot_owner;
  threads_t guests;
  logic     timed_q, paced_q;
  logic     is_reserved;  // The next slot is claimed, and no timed thread may borrow it.

  assign is_fixed_o   = fixed_slots_i || is_framed_o;
  assign timed_next_o = timed_next.valid;
  assign thread_o     = thread_q & ThreadMask;
  assign timed_o      = timed_q;
  assign paced_o      = paced_q;

  weft_timed_wheel #(
    .Threads(Threads)
  ) u_wheel (
    .clk_i,
    .rst_ni,
    .is_fixed_i(is_fixed_o),
    .owner_i   (slot_owner),
    .guests_i  (guests),
    .is_taken_i(paced_next_o.valid || is_reserved),
    .timed_i,
    .leaves_i,
    .burst_waits_i,
    .cutter_i,
    .next_o    (timed_next)
  );

  if (Burst) begin : g_all_classes
    frame_slot_t slot_q;  // this cycle's
    holder_t     claimer, seat;
    threads_t    seated;
    logic        is_crowded;

    always_ff @(posedge clk_i) slot_q <= rst_ni ? slot_q + 1'b1 : '0;

    weft_claims #(
      .Threads(Threads)
    ) u_claims (
      .clk_i,
      .rst_ni,
      .slot_i        (slot_q),
      .may_claim_i,
      .claim_i,
      .claimed_o,
      .own_o         (own_claims_o),
      .claimers_o,
      .is_framed_o,
      .next_claimer_o(claimer),
      .d_claimer_o,
      .m_claimer_o
    );

    weft_seats #(
      .Threads(Threads)
    ) u_seats (
      .clk_i,
      .slot_i      (slot_q),
      .is_framed_i (is_framed_o),
      .is_claimed_i(claimer.valid),
      .plain_i,
      .issuer_i    ({timed_q, thread_o}),
      .next_o      (seat),
      .seated_o    (seated),
      .is_crowded_o(is_crowded)
    );

    weft_burst_selector #(
      .Threads(Threads),
      .Longest(Longest)
    ) u_selector (
      .clk_i,
      .rst_ni,
      .is_taken_i(timed_q || paced_q),
      .open_i    (burst_open_i),
      .supplied_i,
      .flag_i,
      .is_branch_i,
      .supplied_after_i,
      .latency_i,
      .turn_o,
      .handover_o,
      .next_o    (burst_next)
    );

    assign paced_next_o = '{
      valid: claimer.valid && paced_open_i[claimer.thread] && supplied_i[claimer.thread],
      thread: claimer.thread
    };
    assign slot_owner = is_framed_o ? seat : {1'b1, phase_q};
    assign guests     = is_framed_o ? ~seated : {MaxThreads{!fixed_slots_i}};

    // Whether a paced thread uses its slot depends on its buffer, so the cycles of a borrower cannot
    // be stated. Only a thread that might otherwise wait for ever borrows.
    assign is_reserved = claimer.valid && !is_crowded;

    BorrowsOnlyWhenCrowded: assert property (@(posedge clk_i) disable iff (!rst_ni)
        (timed_next.valid && claimer.valid) -> (is_crowded && !seated[timed_next.thread]));
  end else begin : g_timed_only
    logic unused;
    assign unused = ^{plain_i, may_claim_i, claim_i, paced_open_i, burst_open_i, supplied_i, flag_i,
                      is_branch_i, supplied_after_i, latency_i};
    assign {claimed_o, own_claims_o, claimers_o, d_claimer_o, m_claimer_o, is_framed_o} = '0;
    assign {paced_next_o, turn_o, handover_o, is_reserved} = '0;
    assign burst_next = timed_next.thread;
    assign slot_owner = {1'b1, phase_q};
    assign guests     = {MaxThreads{!fixed_slots_i}};
  end

  always_ff @(posedge clk_i) begin
    phase_q <= phase_q == thread_t'(FixedPeriod - 1) ? '0 : phase_q + 1'b1;
    timed_q <= timed_next.valid;
    paced_q <= paced_next_o.valid;
    if (paced_next_o.valid) thread_q <= paced_next_o.thread;
    else thread_q <= timed_next.valid ? timed_next.thread : burst_next;

    if (!rst_ni) begin
      phase_q <= thread_t'(1);
      timed_q <= 1'b0;
      paced_q <= 1'b0;
    end
  end

  OneIssueASlot: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones({timed_q, paced_q, turn_o.issues}) <= 1);
endmodule

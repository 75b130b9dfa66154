// Promises S1, S3, S5, S6 and S7 of docs/scheduling.md, for any one thread of the real scheduler.
//
// A slot is decided in the cycle before it issues, so the promises are stated on decisions. A burst
// thread cannot starve because three things hold together: a slot that is not timed comes at least
// once in 8; an owner cannot keep such slots from a ready rival; and no rival gets two turns first.
module scheduler_proof
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  logic     clk_i,
  input  thread_t  watched_i,
  input  thread_t  other_i,
  input  logic     fixed_slots_i,
  input  threads_t timed_i,
  input  threads_t burst_i,
  input  logic     leaves_i,
  input  holder_t  cutter_i,
  input  threads_t plain_i,
  input  threads_t may_claim_i,
  input  claim_t   claim_i,
  input  threads_t paced_open_i,
  input  threads_t burst_open_i,
  input  threads_t supplied_i,
  input  logic     flag_i,
  input  logic     is_branch_i,
  input  logic     supplied_after_i,
  input  latency_t latency_i
);
  logic         rst_ni = 1'b0;
  thread_t      watched, other, thread, phase;
  threads_t     owner;
  turn_t        turn;
  handover_t    handover;
  holder_t      paced_next, m_claimer;
  frame_slots_t claimed, own_claims;
  logic         timed, paced, burst_issues, timed_next, switches, is_fixed, is_framed;

  always_ff @(posedge clk_i) begin
    rst_ni <= 1'b1;
    if (!rst_ni) {watched, other} <= {watched_i, other_i};
  end

  weft_scheduler dut (
    .*,
    .burst_waits_i(burst_i != '0),
    .claimed_o    (claimed),
    .own_claims_o (own_claims),
    .claimers_o   (),
    .d_claimer_o  (),
    .m_claimer_o  (m_claimer),
    .thread_o     (thread),
    .timed_o      (timed),
    .paced_o      (paced),
    .turn_o       (turn),
    .handover_o   (handover),
    .timed_next_o (timed_next),
    .paced_next_o (paced_next),
    .is_framed_o  (is_framed),
    .is_fixed_o   (is_fixed)
  );

  assign {owner, burst_issues} = turn;
  assign switches              = handover.valid;
  assign phase                 = dut.phase_q;

  // Who issued in the timed slots of the last Period cycles, this one first.
  threads_t [Period-1:0] history;
  threads_t [Period-1:1] history_q;
  threads_t              recent, due, slipped, can_run;
  thread_t               cutter;
  logic                  cuts_in;

  assign {cuts_in, cutter} = cutter_i;
  assign history           = {history_q, thread_bit(timed, thread)};
  assign due               = history[Period-1];
  assign slipped           = thread_bit(dut.u_wheel.slipped_q.valid, dut.u_wheel.slipped_q.thread);
  assign can_run           = leaves_i ? timed_i & ~due : timed_i;

  always_comb begin
    recent = '0;
    for (int age = 0; age < Period; age++) recent |= history[age];
  end

  always_ff @(posedge clk_i) begin
    history_q <= history[Period-2:0];
    if (cuts_in) history_q[3] <= thread_bit(1'b1, cutter);
    if (!rst_ni) history_q <= '0;
  end

  // A thread has one class, and changes it or stops only at the end of its own instruction.
  always_comb begin
    assume ((burst_i & (timed_i | recent | slipped)) == '0);
    // Only a sleeping thread cuts in, and only where no timed thread is.
    assume (!cuts_in || (history[2] == '0 && !(timed_i[cutter] || burst_i[cutter]
                                                  || recent[cutter] || slipped[cutter])));
    assume ((burst_open_i & ~burst_i) == '0);
    assume ((due & ~timed_i) == '0 || leaves_i);
  end

  logic chosen;
  assign chosen = timed_next && dut.timed_next.thread == watched;

  // S1

  logic [3:0] waited_q;
  threads_t   seen_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || chosen || is_fixed || !can_run[watched]) {waited_q, seen_q} <= '0;
    else {waited_q, seen_q} <= {waited_q + 4'd1, seen_q | timed_i | burst_i | recent | slipped
                                                  | thread_bit(cuts_in, cutter)};
  end

  always_comb begin
    if (rst_ni) begin
      S1AtMostOnceAPeriod : assert (!timed || (history_q & {(Period - 1) {history[0]}}) == '0);
      S1AtLeastOnce : assert (waited_q < 4'(Period) || (waited_q == 4'(Period) && seen_q == '1));
      S1Rotates : cover (waited_q == 4'(Period));
    end
  end

  // S6: in fixed slots, a thread's own state decides alone.

  logic is_rested, is_willing;
  assign is_rested  = !recent[watched] || due[watched];
  assign is_willing = due[watched] ? !leaves_i : timed_i[watched];

  always_comb begin
    if (rst_ni && fixed_slots_i && !is_framed) begin
      S6OwnSlot : assert (chosen == (phase == watched && is_rested && is_willing));
      S6Issues : cover (chosen);
    end
  end

  S6PhaseCounts : assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(rst_ni) -> phase == $past(phase) + 3'd1);

  // S7: from a claim until its own next, a thread that is ready issues in exactly the slots that it
  // asked for, and has the fetch port for each. tests/rtl/core checks when it is ready.

  frame_slot_t cycle_q;
  logic [3:0]  request_q;    // the watched thread's last that was granted
  logic [1:0]  standing_q;   // cycles for which that has stood, or 0 if it has lapsed
  logic        is_granted, is_own_slot, is_paced_next;

  function automatic frame_slots_t slots_of(logic [3:0] request);
    slots_of = '0;
    for (int pace = 2; pace <= Frame; pace *= 2)
      for (int slot = 0; slot < Frame; slot++) slots_of[slot] |= request == 4'(pace + slot % pace);
  endfunction

  frame_slots_t asked;
  assign asked = slots_of(request_q);

  assign is_granted = claim_i.valid && claim_i.thread == watched && claim_i.expected == claimed
                      && (slots_of(claim_i.request) & claimed & ~own_claims) == '0;
  assign is_own_slot   = asked[frame_slot_t'(cycle_q + 3'd1)];
  assign is_paced_next = paced_next.valid && paced_next.thread == watched;

  always_ff @(posedge clk_i) begin
    cycle_q <= rst_ni ? cycle_q + 1'b1 : '0;
    if (!rst_ni || !may_claim_i[watched]) standing_q <= '0;
    else if (is_granted) {request_q, standing_q} <= {claim_i.request, 2'd1};
    else if (standing_q != '0) standing_q <= 2'd2;
  end

  always_comb begin
    if (rst_ni && standing_q == 2'd2) begin
      S7OwnSlots : assert (is_paced_next == (is_own_slot && paced_open_i[watched]
            && supplied_i[watched]));
      S7OwnFetches : assert ((m_claimer.valid && m_claimer.thread == watched)
                             == asked[frame_slot_t'(cycle_q + 3'd4)]);
      S7BesideOthers : cover (is_paced_next && request_q == 4'd2 && timed
           && $countones(claimed) == 6);
    end
  end

  S7Issues : assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(rst_ni && is_paced_next) -> (paced && thread == watched && !timed && !burst_issues));

  // The counters, as the patent has them.

  threads_t flagged_q;
  latency_t counter_q;  // of the watched thread
  logic     ready;      // for the next cycle

  always_ff @(posedge clk_i) begin
    flagged_q <= rst_ni && burst_issues && flag_i ? owner : '0;
    if (!rst_ni) counter_q <= '0;
    else if (flagged_q[watched] && latency_i != '0) counter_q <= latency_i - 1'b1;
    else if (counter_q != '0) counter_q <= counter_q - 1'b1;
  end

  assign ready = burst_open_i[watched] && supplied_i[watched] && counter_q <= latency_t'(1)
                 && !flagged_q[watched];

  // A thread issues right behind its own flag only after a branch, whose latency does not matter.
  logic branch_q;
  always_ff @(posedge clk_i) branch_q <= is_branch_i;
  always_comb assume (latency_i <= (branch_q ? '0 : latency_t'(MaxLatency)));

  // S5

  logic hands_over;
  assign hands_over = rst_ni && burst_issues && flag_i && ready && !owner[watched];

  S5LosesNoCycle : assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(hands_over) -> (timed || paced || (burst_issues && owner != $past(owner))));
  S5Switches : cover property (@(posedge clk_i) disable iff (!rst_ni)
      $past(hands_over) && burst_issues);
  CounterHolds : assert property (@(posedge clk_i) disable iff (!rst_ni)
      (burst_issues && owner[watched]) -> counter_q == '0);

  // S3

  logic [3:0] timed_run_q;  // timed slots decided in a row while the watched burst thread waits
  logic [4:0] run_q;        // issues by this owner while the watched thread is ready
  logic       passed_q;     // `other` has had a turn since the watched thread became ready
  logic       passed_over, was_fixed_q;

  assign passed_over = rst_ni && ready && !owner[watched];

  always_ff @(posedge clk_i) begin
    timed_run_q <= rst_ni && burst_i[watched] && timed_next && !is_framed
                   && fixed_slots_i == was_fixed_q ? timed_run_q + 4'd1 : '0;
    was_fixed_q <= fixed_slots_i;
    run_q       <= passed_over && !switches ? run_q + 5'(burst_issues) : '0;
    passed_q    <= passed_over && (passed_q || (switches && handover.rival[other]));
  end

  always_comb begin
    if (rst_ni) begin
      S3BurstSlotComes : assert (timed_run_q <= 4'(Period));
      S3Yields : assert (run_q < 5'(BurstLimit));
      S3RoundRobin : assert (!(passed_over && passed_q && switches && handover.rival[other]));
      S3ReachesLimit : cover (run_q == 5'(BurstLimit - 1));
    end
  end

  // With a thread ready, a burst slot is lost only to a last resort, which then gives way.
  S3UsesSlots : assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(rst_ni && ready && !burst_issues)
          -> (timed || paced || burst_issues || $past(flagged_q != '0)));

  // Invariants, which make the induction go through.

  threads_t after_owner;
  thread_t  owner_thread;
  logic     owner_is_ready;

  assign after_owner    = ~(owner | (owner - 1'b1));
  assign owner_thread   = dut.g_all_classes.u_selector.owner_thread_q;
  assign owner_is_ready = dut.g_all_classes.u_selector.is_ready_q;

  always_comb begin
    if (rst_ni) begin
      assert ($countones(owner) == 1 && owner_thread == thread_of(owner));
      assert (dut.g_all_classes.u_selector.u_turns.after_last_q == after_owner);
      assert (dut.g_all_classes.u_selector.flagged_q == flagged_q && $countones(flagged_q) <= 1);
      assert (counter_q < latency_t'(MaxLatency));
      for (int count = 2; count < MaxLatency; count++)
        assert (dut.g_all_classes.u_selector.counters_q[count][watched]
                == (counter_q == latency_t'(count)));
      assert (!(owner[watched] && owner_is_ready && counter_q != '0)
              || (dut.g_all_classes.u_selector.is_unsure_q
                  && dut.g_all_classes.u_selector.is_slow_q));
      assert (branch_q || !owner_is_ready || (flagged_q & owner) == '0);
      assert (run_q <= 5'(dut.g_all_classes.u_selector.issued));
      assert (dut.u_wheel.resting == recent);
      for (int age = 0; age < Period; age++) begin
        assert (history[age] == thread_bit(dut.u_wheel.slots_q[age].valid,
                                           dut.u_wheel.slots_q[age].thread));
        for (int older = age + 1; older < Period; older++)
          assert ((history[age] & history[older]) == '0);
      end
      assert ((slipped & recent) == '0);
      assert (cycle_q == dut.g_all_classes.slot_q && standing_q != 2'd3);
      if (standing_q != '0) begin
        assert (dut.claimers_o[watched] == (asked != '0));
        for (int slot = 0; slot < Frame; slot++)
          assert (asked[slot] == (dut.g_all_classes.u_claims.claims_q[slot] == {1'b1, watched}));
      end
      assert (waited_q == '0 || seen_q[watched]);
      assert (!was_fixed_q || timed_run_q <= 4'(thread_t'(phase - watched - 1'b1)));
      for (int unsigned age = 0; age < Period; age++) begin
        if (history[age][watched]) assert (waited_q <= 4'(age));
        if (4'(age) < timed_run_q) assert (history[age] != '0);
        if (4'(age) < waited_q) begin
          assert ((history[age] & ~seen_q) == '0);
          // A thread waits only for slots that others hold, or because all eight want one.
          if (history[age] == '0 && !recent[watched]) assert (slipped[watched]);
          if (history[age] == '0 && slipped != '0) assert (seen_q == '1);
        end
      end
      // Going round from the owner, a thread that has had its turn comes after the watched one.
      assert (!passed_q || owner[watched] || other == owner_thread
              || thread_t'(watched - owner_thread) < thread_t'(other - owner_thread));
    end
  end
endmodule

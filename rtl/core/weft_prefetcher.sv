// Keeps the buffers of burst and paced threads filled, a pair of halfwords a cycle.
//
//   F0  The address goes to the RAM and the predictor.
//   F1  The pair lands in its thread's buffer.
//   F2  Its prediction is known. If that is taken, the pair behind it is dropped.
//
// Contract: the fetch port belongs to the slot that is in A. If a paced thread claims that slot and
//           has room, it gets the port, and the instruction in A must defer any redirect unless it
//           is the paced thread's own. Burst threads share the cycles that are left, round robin.
module weft_prefetcher
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads  = 8,
  parameter int unsigned RamBytes = 65536
) (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  logic              clearing_i,
  input  clear_index_t      clear_index_i,
  input  training_t         training_i,

  input  fetch_t            redirect_i,
  input  logic              redirect_next_i,
  input  threads_t          flush_i,         // whose buffer and fetches are dropped
  input  threads_t          restart_i,       // who is flushed next, and goes on from its saved pc
  input  threads_t          burst_i,
  input  threads_t          paced_i,
  input  threads_t          doomed_i,        // who is about to be flushed
  input  threads_t          room_i,          // for a fetch in the next cycle
  input  holder_t           claimer_i,       // of the slot that is in M
  input  pc_t               saved_pc_i,      // of the thread that prefetches
  output thread_t           prefetch_thread_o,
  output threads_t          prefetching_o,   // the same as a bit, or none
  output logic              claimed_next_o,  // A paced thread wants the port in the next cycle.
  output threads_t          restarting_o,    // whose first fetch after a restart is still to come
  output logic              busy_o,

  output fetch_t            f0_o,            // the redirect or the prefetch
  output threads_t          in_f0_o,
  input  word_index_t [1:0] words_i,
  input  thread_t           f1_thread_i,
  output threads_t          in_f1_o,
  output logic              is_dropped_o,    // F1
  output logic [1:0]        taken_o,         // F1
  output pair_prediction_t  prediction_o     // F2
);
  // ---- Who prefetches in the next cycle ----

  threads_t prefetching_q, restarting_q, unfetched, wants, unopposed, winner, granted;
  thread_t  prefetch_thread_q, winner_thread;

  // A timed thread fetches here only to make up for a deferred redirect.
  assign wants = first_threads(Threads) & (burst_i & (flush_i | room_i & ~doomed_i)
                                           | restarting_q & ~prefetching_q & ~burst_i & ~paced_i);

  weft_round_robin u_turns (
    .clk_i,
    .rst_ni,
    .candidates_i(wants),
    .unopposed_o (unopposed),
    .take_i      (wants != '0 && !redirect_next_i && !claimed_next_o),
    .taker_i     (winner)
  );

  assign winner         = wants & unopposed;
  assign winner_thread  = thread_of(winner);
  assign claimed_next_o = claimer_i.valid && room_i[claimer_i.thread];
  assign granted        = thread_bit(claimed_next_o, claimer_i.thread)
                          | (claimed_next_o ? '0 : winner);
  assign unfetched      = restarting_q & ~in_f0_o;
  assign restarting_o   = restarting_q;
  assign prefetching_o  = prefetching_q;
  assign prefetch_thread_o = prefetch_thread_q;
  assign busy_o         = (prefetching_q | wants) != '0 || claimed_next_o;

  // ---- F0 ----

  pc_t    next_pcs[MaxThreads];  // of threads with no fetch in F1 or F2
  pc_t    after_f1_q;
  fetch_t after_f2_q;
  logic   f0_restarts_q, f0_follows_f1_q, f0_follows_f2_q, f1_follows_f2_q, f2_taken;

  // The RAM's address is the slowest path here, so what is read from tables enters last.
  (* keep *) pc_t redirected, followed;
  (* keep *) logic looks_up;
  pc_t looked_up;

  assign redirected = redirect_i.valid ? redirect_i.pc : '0;
  assign looks_up   = !redirect_i.valid && !f0_follows_f1_q && !f0_follows_f2_q;
  assign looked_up  = f0_restarts_q ? saved_pc_i : next_pcs[prefetch_thread_q];

  always_comb begin
    if (redirect_i.valid) followed = '0;
    else if (f0_follows_f2_q && f2_taken) followed = prediction_o.target;
    else if (f0_follows_f1_q) followed = after_f1_q;
    else followed = f0_follows_f2_q ? after_f2_q.pc : '0;
  end

  assign in_f0_o = thread_bit(redirect_i.valid, redirect_i.thread) | prefetching_q & ~flush_i;
  assign f0_o = '{
    valid: in_f0_o != '0,
    thread: redirect_i.valid ? redirect_i.thread : prefetch_thread_q,
    pc: trimmed(redirected | followed | (looks_up ? looked_up : '0), RamBytes)
  };

  // ---- F1 ----

  threads_t          in_f1_q, reaching_f2;
  prediction_t [1:0] predictions;
  logic [1:0]        f1_first_parity_q;  // one-hot, or none for a pair that is not to be predicted

  weft_predictor u_predictor (
    .clk_i,
    .clearing_i,
    .clear_index_i,
    .words_i,
    .predictions_o(predictions),
    .comes_first_i(f1_first_parity_q),
    .taken_o,
    .training_i
  );

  assign is_dropped_o = f1_follows_f2_q && f2_taken;
  assign in_f1_o      = is_dropped_o ? '0 : in_f1_q;
  assign reaching_f2  = in_f1_o & ~flush_i;

  // ---- F2 ----

  prediction_t [1:0] f2_predictions_q;  // by parity
  logic [1:0]        f2_first_parity_q, f2_taken_q;

  assign f2_taken            = f2_taken_q != '0;
  assign prediction_o.target = f2_predictions_q[f2_taken_q[0] == f2_first_parity_q[1]].target;

  for (genvar half = 0; half < 2; half++) begin : g_half
    assign prediction_o.confidences[half] =
        (f2_first_parity_q[0] ? f2_predictions_q[half].confidence : '0)
        | (f2_first_parity_q[1] ? f2_predictions_q[1-half].confidence : '0);
  end

  always_ff @(posedge clk_i) begin
    prefetching_q     <= rst_ni && !redirect_next_i ? granted : '0;
    prefetch_thread_q <= claimed_next_o ? claimer_i.thread : winner_thread;
    restarting_q      <= rst_ni ? unfetched | restart_i : '0;
    f0_restarts_q     <= claimed_next_o ? unfetched[claimer_i.thread] : (winner & unfetched) != '0;
    f0_follows_f1_q   <= claimed_next_o ? in_f0_o[claimer_i.thread] : (winner & in_f0_o) != '0;
    f0_follows_f2_q   <= claimed_next_o ? reaching_f2[claimer_i.thread]
                         : (winner & reaching_f2) != '0;

    in_f1_q           <= rst_ni ? in_f0_o : '0;
    after_f1_q        <= trimmed(f0_o.pc + pc_t'(2), RamBytes);
    f1_first_parity_q <= burst_i[f0_o.thread] ? {f0_o.pc[0], !f0_o.pc[0]} : '0;
    f1_follows_f2_q   <= !redirect_i.valid && f0_follows_f1_q && !is_dropped_o;

    after_f2_q        <= '{valid: reaching_f2 != '0, thread: f1_thread_i, pc: after_f1_q};
    f2_predictions_q  <= predictions;
    f2_first_parity_q <= f1_first_parity_q;
    f2_taken_q        <= taken_o;
    if (after_f2_q.valid)
      next_pcs[after_f2_q.thread] <= f2_taken ? prediction_o.target : after_f2_q.pc;
  end

  OneFetchACycle: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(prefetching_q) + 32'(redirect_i.valid) <= 1);
  RedirectFlushes: assert property (@(posedge clk_i) disable iff (!rst_ni)
      redirect_i.valid -> flush_i[redirect_i.thread]);
  BusyBeforeEachFetch: assert property (@(posedge clk_i) disable iff (!rst_ni)
      prefetching_q != '0 -> (busy_o && $past(busy_o)));
endmodule

// Chooses what the RAM fetches, two halfwords a cycle.
//
//   F0  The address: a redirect from A, else the prefetch of a burst thread with room.
//   F1  The pair lands in its thread's buffer.
//   F2  Its prediction is known. If that is taken, the pair behind it is dropped.
//
// Contract: a redirect is always served in its own cycle, which is what makes timed threads exact.
//           Prefetches take the other cycles round robin.
module weft_fetch
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  thread_pc_t        redirect_i,
  input  logic              redirect_timed_i,
  input  thread_pc_t        rewind_i,       // the redirect of the cycle before was wrong: go here
  input  threads_t          wants_i,
  output threads_t          in_f0_o,
  output threads_t          in_f1_o,

  output pc_t               pc_o,           // F0
  input  prediction_t [1:0] predictions_i,  // F1, by parity
  output thread_pc_t        landing_o,      // F1; not yet cancelled by a rewind
  output logic [1:0]        taken_o,        // F1, by parity
  output confidence_t [1:0] confidences_o,  // F2, in the order fetched
  output pc_t               target_o        // F2
);
  pc_t               next_pc[MaxThreads];
  logic              prefetch_q;
  thread_t           prefetch_thread_q;
  thread_pc_t        f1_q, f2_q;  // F2's pc is that of the next pair
  logic              f1_predicts_q;
  pc_t               f1_next_q;
  prediction_t [1:0] f2_predictions_q;
  logic              f2_odd_q, f2_predicts_q;
  logic              f2_taken, f2_first_taken, stolen, behind_f2;
  pc_t               f2_next, prefetch_pc;

  logic [Threads-1:0]                            grant;
  logic [(Threads > 1 ? $clog2(Threads) : 1)-1:0] granted;

  // A prefetch that loses the port waits, or a periodic redirect could starve one thread.
  assign stolen = redirect_i.valid && prefetch_q;

  weft_arbiter #(
    .Count(Threads)
  ) u_prefetch (
    .clk_i,
    .rst_ni,
    .request_i(wants_i[Threads-1:0]),
    .grant_o  (grant),
    .index_o  (granted),
    .take_i   (!stolen)
  );

  assign confidences_o[0] = f2_predicts_q ? f2_predictions_q[f2_odd_q].confidence : '0;
  assign confidences_o[1] = f2_predicts_q ? f2_predictions_q[!f2_odd_q].confidence : '0;
  assign f2_first_taken   = confidences_o[0][1];
  assign f2_taken         = f2_first_taken || confidences_o[1][1];
  assign target_o         = f2_predictions_q[f2_first_taken == f2_odd_q].target;
  assign f2_next          = f2_taken ? target_o : f2_q.pc;
  assign behind_f2        = f2_q.valid && f2_q.thread == prefetch_thread_q;

  always_comb begin
    if (behind_f2 && f2_taken) prefetch_pc = target_o;
    else if (f1_q.valid && f1_q.thread == prefetch_thread_q) prefetch_pc = f1_next_q;
    else if (behind_f2) prefetch_pc = f2_q.pc;
    else prefetch_pc = next_pc[prefetch_thread_q];
  end

  assign pc_o = redirect_i.valid ? redirect_i.pc : prefetch_pc;

  always_comb begin
    landing_o = f1_q;
    if (f2_q.valid && f2_taken && f2_q.thread == f1_q.thread) landing_o.valid = 1'b0;
    if (redirect_i.valid && redirect_i.thread == f1_q.thread) landing_o.valid = 1'b0;
  end

  for (genvar parity = 0; parity < 2; parity++) begin : g_taken
    assign taken_o[parity] = f1_predicts_q && predictions_i[parity].confidence[1];
  end

  assign in_f0_o = thread_bit(prefetch_q, prefetch_thread_q);
  assign in_f1_o = thread_bit(landing_o.valid, f1_q.thread);

  always_ff @(posedge clk_i) begin
    if (!stolen) begin
      prefetch_q        <= grant != '0;
      prefetch_thread_q <= thread_t'(granted);
    end

    f1_q.valid <= redirect_i.valid
                  || (prefetch_q && !(rewind_i.valid && rewind_i.thread == prefetch_thread_q));
    f1_q.thread   <= redirect_i.valid ? redirect_i.thread : prefetch_thread_q;
    f1_q.pc       <= pc_o;
    f1_next_q     <= pc_o + pc_t'(2);
    f1_predicts_q <= !(redirect_i.valid && redirect_timed_i);

    f2_q             <= {landing_o.valid, f1_q.thread, rewind_i.valid ? rewind_i.pc : f1_next_q};
    f2_predictions_q <= predictions_i;
    f2_odd_q         <= f1_q.pc[0];
    f2_predicts_q    <= f1_predicts_q && !rewind_i.valid;
    if (f2_q.valid) next_pc[f2_q.thread] <= f2_next;

    if (!rst_ni) {prefetch_q, f1_q.valid, f2_q.valid} <= '0;
  end
endmodule

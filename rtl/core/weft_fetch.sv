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
  input  threads_t          flush_i,        // its thread
  input  logic              redirect_timed_i,
  input  logic              rewind_i,       // The redirect of the cycle before was wrong.
  input  pc_t               rewind_pc_i,
  input  threads_t          wants_i,
  output threads_t          in_f0_o,        // a prefetch that may yet lose the port
  output threads_t          in_f1_o,        // not yet cancelled by a flush or a rewind

  output word_index_t [1:0] words_o,        // F0, by parity
  input  prediction_t [1:0] predictions_i,  // F1, by parity
  output thread_pc_t        landing_o,      // F1
  output logic [1:0]        comes_first_o,  // F1, by parity
  input  logic [1:0]        taken_i,        // F1; this and the next are in the order fetched
  output confidence_t [1:0] confidences_o,  // F2
  output pc_t               target_o        // F2
);
  pc_t               next_pc[MaxThreads];
  logic              prefetch_q;
  thread_t           prefetch_thread_q;
  threads_t          f1_thread_q;
  thread_pc_t        f1_q, f2_q;  // F2's pc is that of the next pair
  pc_t               f1_next_q;
  logic [1:0]        f1_predicts_q;  // by the parity of the first halfword
  prediction_t [1:0] f2_predictions_q;
  logic [1:0]        f2_predicts_q, f2_taken_q;
  logic              f0_behind_f1_q, f0_behind_f2_q, f1_behind_f2_q;

  threads_t wants, grant;
  thread_t  f0_thread;
  logic     stolen, f2_taken, f0_wins, f1_wins;
  pc_t      pc;

  // A prefetch that loses the port waits, or a periodic redirect could starve one thread.
  assign stolen = redirect_i.valid && prefetch_q;

  assign wants     = wants_i & threads_t'((1 << Threads) - 1);
  assign f0_thread = redirect_i.valid ? redirect_i.thread : prefetch_thread_q;

  weft_prefetch_arbiter u_prefetch (
    .wants_i(wants),
    .last_i (prefetch_thread_q),
    .grant_o(grant),
    .asked_i({f0_thread, f1_q.thread}),
    .wins_o ({f0_wins, f1_wins})
  );

  assign f2_taken = f2_taken_q != '0;
  assign target_o = f2_predictions_q[f2_taken_q[0] == f2_predicts_q[1]].target;

  // The RAM's address is the slowest path here, so the last gate takes what is read from next_pc.
  (* keep *) pc_t redirected, followed;
  (* keep *) logic resumes;

  assign redirected = redirect_i.valid ? redirect_i.pc : '0;
  assign followed   = redirect_i.valid ? '0
                      : f0_behind_f2_q && f2_taken ? target_o
                      : f0_behind_f1_q ? f1_next_q
                      : f0_behind_f2_q ? f2_q.pc : '0;
  assign resumes    = !redirect_i.valid && !f0_behind_f1_q && !f0_behind_f2_q;
  assign pc         = redirected | followed | (resumes ? next_pc[prefetch_thread_q] : '0);

  assign words_o = {word_index_t'(pc >> 1), word_index_t'(pc >> 1) + word_index_t'(pc[0])};

  assign landing_o = '{
    valid: f1_q.valid && !(f1_behind_f2_q && f2_taken),
    thread: f1_q.thread,
    pc: f1_q.pc
  };
  assign in_f1_o = landing_o.valid ? f1_thread_q : '0;

  assign comes_first_o = rewind_i ? '0 : f1_predicts_q;

  for (genvar half = 0; half < 2; half++) begin : g_half
    assign confidences_o[half] = (f2_predicts_q[0] ? f2_predictions_q[half].confidence : '0)
                                 | (f2_predicts_q[1] ? f2_predictions_q[1-half].confidence : '0);
  end

  logic reaches_f1, reaches_f2;

  assign reaches_f1 = redirect_i.valid || (prefetch_q && !(rewind_i && f0_behind_f1_q));
  assign reaches_f2 = landing_o.valid && (flush_i & f1_thread_q) == '0;

  always_ff @(posedge clk_i) begin
    if (!stolen) {prefetch_q, in_f0_o} <= {wants != '0, grant};
    if (!stolen && wants != '0) prefetch_thread_q <= thread_of(grant);
    f0_behind_f1_q <= reaches_f1 && (stolen ? prefetch_thread_q == f0_thread : f0_wins);
    f0_behind_f2_q <= reaches_f2 && (stolen ? f0_behind_f1_q : f1_wins);

    f1_q.valid     <= reaches_f1;
    f1_q.thread    <= f0_thread;
    f1_q.pc        <= pc;
    f1_thread_q    <= !reaches_f1 ? '0 : redirect_i.valid ? flush_i : in_f0_o;
    f1_next_q      <= pc + pc_t'(2);
    f1_predicts_q  <= redirect_i.valid && redirect_timed_i ? '0 : {pc[0], !pc[0]};
    f1_behind_f2_q <= !redirect_i.valid && f0_behind_f1_q && landing_o.valid;

    f2_q             <= {reaches_f2, f1_q.thread, rewind_i ? rewind_pc_i : f1_next_q};
    f2_predictions_q <= predictions_i;
    f2_predicts_q    <= f1_predicts_q;
    f2_taken_q       <= taken_i;
    if (f2_q.valid) next_pc[f2_q.thread] <= f2_taken ? target_o : f2_q.pc;

    if (!rst_ni) {prefetch_q, prefetch_thread_q, in_f0_o, f1_q.valid, f2_q.valid} <= '0;
  end
endmodule

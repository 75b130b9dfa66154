// Lets a sleeping timed thread take its event at once, in the slot that is now in R, which is four
// cycles sooner than issuing from I.
//
// Its timing must not depend on burst threads, so it takes the slot even from one of those. That
// thread's next instruction then stands in for the one it lost, as a replay.
module weft_event_shortcut
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  logic     clk_i,
  input  logic     rst_ni,
  input  threads_t callers_i,  // timed threads that sleep and have an event ready
  input  threads_t flush_i,
  input  logic     valid_i,    // This and the next three are the instruction in R.
  input  logic     timed_i,
  input  thread_t  thread_i,
  input  pc_t      pc_i,
  output logic     cuts_in_o,
  output logic     stands_in_o,
  output thread_t  thread_o,   // of what goes on to X
  input  thread_t  x_thread_i,
  input  pc_t      x_pc_i,
  output pc_t      x_pc_o      // corrected
);
  pc_t      last_pc[MaxThreads];  // where each thread paused, or lost an instruction
  threads_t displaced_q;
  thread_t  caller;
  logic     borrowed_q;

  always_comb begin
    caller = '0;
    for (int t = MaxThreads - 1; t >= 0; t--) if (callers_i[t]) caller = thread_t'(t);
  end

  assign cuts_in_o   = callers_i != '0 && !(valid_i && timed_i);
  assign stands_in_o = displaced_q[thread_i];
  assign thread_o    = cuts_in_o ? caller : thread_i;
  assign x_pc_o      = borrowed_q ? last_pc[x_thread_i] : x_pc_i;

  always_ff @(posedge clk_i) begin
    if (valid_i && !stands_in_o) last_pc[thread_i] <= pc_i;
    borrowed_q  <= cuts_in_o || stands_in_o;
    displaced_q <= (displaced_q | thread_bit(valid_i && cuts_in_o, thread_i)) & ~flush_i;
    if (!rst_ni) displaced_q <= '0;
  end
endmodule

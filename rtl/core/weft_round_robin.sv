// Picks the first candidate after the thread that had the last turn. Each thread's answer is only
// two gates deep, because the order comes ready-made from a register.
module weft_round_robin
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  logic     clk_i,
  input  logic     rst_ni,
  input  threads_t candidates_i,
  output threads_t unopposed_o,  // the threads that no candidate comes before
  input  logic     take_i,       // The turn goes to taker_i, which is one-hot.
  input  threads_t taker_i
);
  threads_t after_last_q;

  for (genvar t = 0; t < MaxThreads; t++) begin : g_thread
    localparam threads_t Below = first_threads(t);
    threads_t sooner;

    assign sooner         = after_last_q[t] ? after_last_q & Below : after_last_q | Below;
    assign unopposed_o[t] = (candidates_i & sooner) == '0;

    always_ff @(posedge clk_i) begin
      if (take_i) after_last_q[t] <= (taker_i & Below) != '0;
      if (!rst_ni) after_last_q[t] <= t > 0;
    end
  end
endmodule

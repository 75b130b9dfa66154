// Stages F0 and F1: gives the RAM an address, and hands on the two halfwords that it reads.
//
// A redirect from A has the fetch port in its own cycle, which is what makes timed threads exact.
// The other cycles go to the prefetcher, if there is one.
module weft_stage_fetch
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads  = 8,
  parameter int unsigned RamBytes = 65536,
  parameter bit          Burst    = 1'b1
) (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  fetch_t            redirect_i,       // A
  input  logic              redirect_next_i,  // There will be one in the next cycle.

  // For the prefetcher, which says what they are.
  input  logic              clearing_i,
  input  clear_index_t      clear_index_i,
  input  training_t         training_i,
  input  threads_t          flush_i,
  input  threads_t          restart_i,
  input  threads_t          burst_i,
  input  threads_t          paced_i,
  input  threads_t          doomed_i,
  input  threads_t          room_i,
  input  holder_t           claimer_i,
  input  pc_t               saved_pc_i,
  output thread_t           prefetch_thread_o,
  output threads_t          prefetching_o,
  output logic              claimed_next_o,
  output threads_t          restarting_o,
  output threads_t          in_f0_o,
  output threads_t          in_f1_o,
  output pair_prediction_t  prediction_o,     // F2
  output logic              busy_o,

  output word_index_t [1:0] words_o,          // F0: of the even halfword and the odd one
  input  halfword_t         even_i,           // F1
  input  halfword_t         odd_i,
  output landing_t          landing_o
);
  fetch_t     f0, f1_q;
  logic       prefetching, is_dropped;
  logic [1:0] taken;

  if (Burst) begin : g_prefetcher
    weft_prefetcher #(
      .Threads (Threads),
      .RamBytes(RamBytes)
    ) u_prefetcher (
      .clk_i,
      .rst_ni,
      .clearing_i,
      .clear_index_i,
      .training_i,
      .redirect_i,
      .redirect_next_i,
      .flush_i,
      .restart_i,
      .burst_i,
      .paced_i,
      .doomed_i,
      .room_i,
      .claimer_i,
      .saved_pc_i,
      .prefetch_thread_o,
      .prefetching_o,
      .claimed_next_o,
      .restarting_o,
      .busy_o      (prefetching),
      .f0_o        (f0),
      .in_f0_o,
      .words_i     (words_o),
      .f1_thread_i (f1_q.thread),
      .in_f1_o,
      .is_dropped_o(is_dropped),
      .taken_o     (taken),
      .prediction_o
    );
  end else begin : g_no_prefetcher
    logic unused;
    assign unused = ^{redirect_next_i, clearing_i, clear_index_i, training_i, flush_i, restart_i,
                      burst_i, paced_i, doomed_i, room_i, claimer_i, saved_pc_i};
    assign f0                                                               = redirect_i;
    assign {prefetch_thread_o, prefetching_o, claimed_next_o, restarting_o} = '0;
    assign {in_f0_o, in_f1_o, prediction_o, prefetching, is_dropped, taken} = '0;
  end

  word_index_t word;

  assign word    = word_index_t'(f0.pc >> 1);
  assign words_o = {word, word + word_index_t'(f0.pc[0])};

  always_ff @(posedge clk_i) begin
    f1_q       <= f0;
    f1_q.valid <= rst_ni && f0.valid;
  end

  assign landing_o = '{
    fetch: '{valid: f1_q.valid && !is_dropped, thread: f1_q.thread, pc: f1_q.pc},
    first: f1_q.pc[0] ? odd_i : even_i,
    second: f1_q.pc[0] ? even_i : odd_i,
    taken: taken
  };
  assign busy_o = prefetching || f1_q.valid;
endmodule

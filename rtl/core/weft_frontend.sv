// Stages F0, F1 and I: fetches for every thread, and issues one instruction a cycle into D.
module weft_frontend
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads  = 8,
  parameter int unsigned RamBytes = 65536
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    clearing_i,
  input  clear_index_t            clear_index_i,
  input  logic                    fixed_slots_i,
  input  threads_t                timed_i,       // can run in the next cycle, as timed threads
  input  threads_t                runnable_i,
  input  threads_t                burst_i,
  input  entry_e [MaxThreads-1:0] entries_i,

  input  threads_t                ending_i,      // have an instruction that will redirect them
  input  thread_pc_t              redirect_i,    // A
  input  logic                    redirect_timed_i,
  input  thread_pc_t              rewind_i,      // W
  input  training_t               training_i,
  input  latency_t                latency_i,     // D

  output pc_t                     fetch_pc_o,
  input  halfword_t               fetched_even_i,
  input  halfword_t               fetched_odd_i,

  output issued_t                 issued_o,      // D
  output thread_t                 phase_o,
  output logic                    fetching_o
);
  prediction_t [1:0] predictions;
  confidence_t [1:0] confidences;
  logic [1:0]        taken;
  pc_t               target;
  thread_pc_t        landing;
  threads_t          flush, stale_q, stale, in_f0, in_f1, room, whole, owner, successor;
  thread_t           thread;
  logic              timed, timed_next, burst_issues, flag, split, whole_after;
  logic [15:0]       h0, h1;

  assign flush      = thread_bit(redirect_i.valid, redirect_i.thread);
  assign stale      = stale_q | ending_i;
  assign fetching_o = (in_f0 | in_f1) != '0;

  always_ff @(posedge clk_i) stale_q <= rst_ni ? stale & ~flush : '0;

  weft_predictor #(
    .RamBytes(RamBytes)
  ) u_predictor (
    .clk_i,
    .clearing_i,
    .clear_index_i,
    .pc_i         (fetch_pc_o),
    .predictions_o(predictions),
    .training_i
  );

  weft_fetch #(
    .Threads(Threads)
  ) u_fetch (
    .clk_i,
    .rst_ni,
    .redirect_i,
    .redirect_timed_i,
    .rewind_i,
    .wants_i      (burst_i & (flush | room & ~stale_q)),
    .in_f0_o      (in_f0),
    .in_f1_o      (in_f1),
    .pc_o         (fetch_pc_o),
    .predictions_i(predictions),
    .landing_o    (landing),
    .taken_o      (taken),
    .confidences_o(confidences),
    .target_o     (target)
  );

  pc_t         pc;
  prediction_t prediction;

  weft_instruction_buffer #(
    .Threads(Threads)
  ) u_buffer (
    .clk_i,
    .rst_ni,
    .flush_i      (flush),
    .in_f0_i      (in_f0),
    .in_f1_i      (in_f1),
    .room_o       (room),
    .whole_o      (whole),
    .landing_i    (landing),
    .cancel_i     (rewind_i.valid),
    .even_i       (fetched_even_i),
    .odd_i        (fetched_odd_i),
    .taken_i      (taken),
    .confidences_i(confidences),
    .target_i     (target),
    .thread_i     (thread),
    .owner_i      (owner),
    .consume_i    (burst_issues),
    .successor_i  (successor),
    .timed_next_i (timed_next),
    .h0_o         (h0),
    .h1_o         (h1),
    .flag_o       (flag),
    .split_o      (split),
    .whole_after_o(whole_after),
    .pc_o         (pc),
    .prediction_o (prediction)
  );

  weft_scheduler #(
    .Threads(Threads)
  ) u_scheduler (
    .clk_i,
    .rst_ni,
    .fixed_slots_i,
    .timed_i,
    .burst_i       (runnable_i & burst_i),
    .stale_i       (stale),
    .whole_i       (whole),
    .landing_i     (in_f1),
    .flag_i        (flag),
    .whole_after_i (whole_after),
    .latency_i,
    .thread_o      (thread),
    .timed_o       (timed),
    .burst_issues_o(burst_issues),
    .owner_o       (owner),
    .successor_o   (successor),
    .timed_next_o  (timed_next),
    .phase_o
  );

  // An entry is a BAU whose register number D moves up among the special registers.
  localparam logic [11:0] Bau = 12'h27F;

  entry_e      entry, entry_q;
  thread_t     thread_q;
  logic        valid_q, timed_q, split_q;
  logic [15:0] h0_q, h1_q;

  assign entry = entries_i[thread];

  always_ff @(posedge clk_i) begin
    valid_q                            <= rst_ni && (timed || burst_issues);
    {thread_q, timed_q, entry_q, h1_q} <= {thread, timed, entry, h1};
    if (entry == EntryNone) {h0_q, split_q} <= {h0, split};
    else {h0_q, split_q} <= {Bau, 4'(entry == EntryStart ? RegStartPc : RegKep), 1'b0};
  end

  assign issued_o = '{
    valid: valid_q,
    thread: thread_q,
    timed: timed_q,
    pc: pc,
    h0: h0_q,
    h1: h1_q,
    entry: entry_q,
    prediction: prediction,
    split: split_q
  };
endmodule

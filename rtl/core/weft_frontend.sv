// Stages F0, F1 and I: fetches for every thread, and issues one instruction a cycle into D.
module weft_frontend
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    clearing_i,
  input  clear_index_t            clear_index_i,
  input  logic                    fixed_slots_i,
  input  threads_t                runnable_i,
  input  threads_t                burst_i,
  input  threads_t                open_i,      // as the scheduler defines this and the next three
  input  logic                    leaves_i,
  input  logic                    cuts_in_i,
  input  thread_t                 cutter_i,
  input  entry_e [MaxThreads-1:0] entries_i,

  input  thread_pc_t              redirect_i,  // A
  input  threads_t                flush_i,
  input  logic                    redirect_timed_i,
  input  logic                    rewind_i,    // W
  input  pc_t                     rewind_pc_i,
  input  training_t               training_i,
  input  latency_t                latency_i,   // D

  output word_index_t [1:0]       fetch_words_o,
  input  halfword_t               fetched_even_i,
  input  halfword_t               fetched_odd_i,

  output threads_t                issuing_o,   // I
  output issued_t                 issued_o,    // D
  output thread_t                 phase_o,
  output logic                    fetching_o
);
  prediction_t [1:0] predictions;
  confidence_t [1:0] confidences;
  logic [1:0]        comes_first, taken;
  pc_t               target, pc;
  prediction_t       prediction;
  thread_pc_t        landing;
  threads_t          in_f0, in_f1, room, supplied, owner, rival, wants;
  thread_t           thread;
  logic              timed, timed_next, burst_issues, switches;
  logic              flag, is_branch, split, supplied_after;
  logic [15:0]       h0, h1;

  // A thread that can run but is not open is about to lose what it fetches.
  assign wants      = burst_i & (flush_i | room & (open_i | ~runnable_i));
  assign fetching_o = (in_f0 | in_f1 | wants) != '0;
  assign issuing_o  = thread_bit(timed || burst_issues, thread);

  weft_predictor u_predictor (
    .clk_i,
    .clearing_i,
    .clear_index_i,
    .words_i      (fetch_words_o),
    .predictions_o(predictions),
    .comes_first_i(comes_first),
    .taken_o      (taken),
    .training_i
  );

  weft_fetch #(
    .Threads(Threads)
  ) u_fetch (
    .clk_i,
    .rst_ni,
    .redirect_i,
    .flush_i,
    .redirect_timed_i,
    .rewind_i,
    .rewind_pc_i,
    .wants_i      (wants),
    .in_f0_o      (in_f0),
    .in_f1_o      (in_f1),
    .words_o      (fetch_words_o),
    .predictions_i(predictions),
    .landing_o    (landing),
    .comes_first_o(comes_first),
    .taken_i      (taken),
    .confidences_o(confidences),
    .target_o     (target)
  );

  weft_instruction_buffer #(
    .Threads(Threads)
  ) u_buffer (
    .clk_i,
    .rst_ni,
    .flush_i,
    .in_f0_i         (in_f0),
    .in_f1_i         (in_f1),
    .room_o          (room),
    .supplied_o      (supplied),
    .landing_i       (landing),
    .cancel_i        (rewind_i),
    .even_i          (fetched_even_i),
    .odd_i           (fetched_odd_i),
    .taken_i         (taken),
    .confidences_i   (confidences),
    .target_i        (target),
    .thread_i        (thread),
    .owner_i         (owner),
    .burst_issues_i  (burst_issues),
    .switches_i      (switches),
    .rival_i         (rival),
    .timed_next_i    (timed_next),
    .h0_o            (h0),
    .h1_o            (h1),
    .flag_o          (flag),
    .is_branch_o     (is_branch),
    .split_o         (split),
    .supplied_after_o(supplied_after),
    .pc_o            (pc),
    .prediction_o    (prediction)
  );

  weft_scheduler #(
    .Threads(Threads)
  ) u_scheduler (
    .clk_i,
    .rst_ni,
    .fixed_slots_i,
    .timed_i         (runnable_i & ~burst_i),
    .leaves_i,
    .cuts_in_i,
    .cutter_i,
    .burst_waits_i   ((runnable_i & burst_i) != '0),
    .open_i,
    .supplied_i      (supplied),
    .flag_i          (flag),
    .is_branch_i     (is_branch),
    .supplied_after_i(supplied_after),
    .latency_i,
    .thread_o        (thread),
    .timed_o         (timed),
    .burst_issues_o  (burst_issues),
    .owner_o         (owner),
    .switches_o      (switches),
    .rival_o         (rival),
    .timed_next_o    (timed_next),
    .phase_o
  );

  unpacked_t unpacked, unpacked_q;
  entry_e    entry, entry_q;
  thread_t   thread_q;
  logic      valid_q, timed_q, split_q;

  weft_unpack u_unpack (
    .h0_i      (h0),
    .h1_i      (h1),
    .unpacked_o(unpacked)
  );

  // An entry is a BAU whose register number D moves up among the special registers.
  localparam logic [11:0] Bau = 12'h27F;

  assign entry = entries_i[thread];

  always_ff @(posedge clk_i) begin
    valid_q <= rst_ni && (timed || (burst_issues && !flush_i[thread]));
    {thread_q, timed_q, entry_q, unpacked_q, split_q} <= {thread, timed, entry, unpacked, split};
    if (entry != EntryNone) begin
      {unpacked_q.short_form, unpacked_q.long_form, split_q} <= 3'b100;
      unpacked_q.bits         <= {Bau, 4'(entry == EntryStart ? RegStartPc : RegKep)};
      unpacked_q.fields.arity <= One;
    end
  end

  assign issued_o = '{
    valid: valid_q,
    thread: thread_q,
    timed: timed_q,
    pc: pc,
    unpacked: unpacked_q,
    entry: entry_q,
    prediction: prediction,
    split: split_q
  };
endmodule

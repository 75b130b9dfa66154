// Each thread's ring of fetched pairs, and the I stage, which takes one instruction from it.
//
// A burst thread streams through its ring. A timed thread is fetched anew for every instruction,
// which therefore starts its ring, and is still there to run again after a pause.
module weft_instruction_buffer
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Depth   = 4   // pairs for each thread: a power of two, at least 4
) (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  threads_t          flush_i,
  input  threads_t          in_f0_i,
  input  threads_t          in_f1_i,
  output threads_t          room_o,         // for one more fetch than those under way
  output threads_t          supplied_o,     // as the scheduler defines these

  input  thread_pc_t        landing_i,      // F1
  input  logic              cancel_i,       // that landing, and the fetch behind it
  input  halfword_t         even_i,
  input  halfword_t         odd_i,
  input  logic [1:0]        taken_i,        // F1
  input  confidence_t [1:0] confidences_i,  // F2
  input  pc_t               target_i,       // F2

  input  thread_t           thread_i,       // This and the next five are the scheduler's.
  input  threads_t          owner_i,
  input  logic              burst_issues_i,
  input  logic              switches_i,
  input  threads_t          rival_i,
  input  logic              timed_next_i,
  output logic [15:0]       h0_o,
  output logic [15:0]       h1_o,
  output logic              flag_o,
  output logic              is_branch_o,    // or another of its opcode group, with no latency
  output logic              split_o,
  output logic              supplied_after_o,

  output pc_t               pc_o,           // These two are for the instruction in D.
  output prediction_t       prediction_o
);
  localparam int unsigned Size = Threads * Depth;
  typedef logic [$clog2(Size)-1:0] index_t;
  typedef logic [$clog2(Depth)-1:0] entry_t;

  typedef struct packed {
    entry_t entry;
    logic   at_second;
    entry_t next_first;  // the entry after, if at its second halfword
  } position_t;

  typedef struct packed {
    logic      taken;
    logic      starts_long;
    halfword_t halfword;
  } marked_t;

  typedef struct packed {
    confidence_t [1:0] confidences;
    pc_t               target;
  } pair_prediction_t;

  function automatic index_t index_of(thread_t thread, entry_t entry);
    return index_t'({thread, entry});
  endfunction

  logic [$bits(marked_t):0]            firsts[Size];  // with starts_long of the second on top
  logic [$bits(marked_t)-1:0]          seconds[Size];
  pc_t                                 pcs[Size];
  logic [$bits(pair_prediction_t)-1:0] predictions[Size];

  logic [Depth-1:0] filled_q[MaxThreads];  // as a thermometer
  position_t        head_q[MaxThreads];
  entry_t           tail_q[MaxThreads];

  // Filling.

  logic      lands, f2_valid_q;
  index_t    f1_index, f2_index_q;
  halfword_t landing_first, landing_second;

  assign lands    = landing_i.valid && !cancel_i;
  assign f1_index = index_of(landing_i.thread, tail_q[landing_i.thread]);
  assign {landing_first, landing_second} = landing_i.pc[0] ? {odd_i, even_i} : {even_i, odd_i};

  always_ff @(posedge clk_i) begin
    if (lands) begin
      firsts[f1_index] <= {landing_second.bits[15:12] == '1, taken_i[0],
                           landing_first.bits[15:12] == '1, landing_first};
      seconds[f1_index] <= {taken_i[1], landing_second.bits[15:12] == '1, landing_second};
      pcs[f1_index]     <= landing_i.pc;
    end
    f2_valid_q <= lands;
    f2_index_q <= f1_index;
    if (f2_valid_q) predictions[f2_index_q] <= {confidences_i, target_i};
  end

  // Taking. What follows a taken branch in its pair must not run, so a long one can finish two.

  position_t read_q, owner_head_q, head_after;
  marked_t   first, second, h0;
  logic      partner_starts_long, straddles, pops, pops_two, ends_in_second;

  assign {partner_starts_long, first} = firsts[index_of(thread_i, read_q.next_first)];
  assign second = seconds[index_of(thread_i, read_q.entry)];

  assign h0             = read_q.at_second ? second : first;
  assign straddles      = read_q.at_second && second.starts_long;
  assign ends_in_second = read_q.at_second != h0.starts_long;
  assign pops           = read_q.at_second || first.starts_long || first.taken;
  assign pops_two       = straddles && first.taken;

  assign h0_o    = h0.halfword.bits;
  assign h1_o    = read_q.at_second ? first.halfword.bits : second.halfword.bits;
  assign flag_o  = h0.halfword.flag;
  assign split_o = h0.starts_long && h0.taken;
  assign is_branch_o = ends_in_second ? second.halfword.bits[15:12] == 4'h7
                                      : first.halfword.bits[15:12] == 4'h7;

  assign head_after = '{
    entry: pops_two ? read_q.entry + entry_t'(2) : pops ? read_q.entry + 1'b1 : read_q.entry,
    at_second: !ends_in_second && !first.taken,
    next_first: straddles ? read_q.entry + entry_t'(2) : read_q.entry + 1'b1
  };

  logic [2:1] owner_filled;
  position_t  rival_head, owner_head_d;

  always_comb begin
    {owner_filled, rival_head} = '0;
    for (int t = 0; t < Threads; t++) begin
      owner_filled |= owner_i[t] ? filled_q[t][2:1] : '0;
      rival_head |= rival_i[t] ? head_q[t] : '0;
    end
  end

  logic one_more, two_more;  // pairs behind the head's, counting one that lands now

  assign {two_more, one_more} = (owner_i & in_f1_i) != '0 ? 2'b11 : owner_filled;

  always_comb begin
    if (!read_q.at_second)
      supplied_after_o = one_more || !(first.starts_long || first.taken || partner_starts_long);
    else if (second.starts_long)
      supplied_after_o = two_more || !(first.taken || partner_starts_long);
    else supplied_after_o = one_more;
  end

  assign owner_head_d = switches_i ? rival_head
                        : (owner_i & flush_i) != '0 ? '0
                        : burst_issues_i ? head_after : owner_head_q;

  always_ff @(posedge clk_i) begin
    owner_head_q <= rst_ni ? owner_head_d : '0;
    read_q       <= timed_next_i ? '0 : owner_head_d;
  end

  for (genvar t = 0; t < MaxThreads; t++) begin : g_thread
    logic [Depth:0]   grown;
    logic [Depth-1:0] filled_d;
    logic [1:0]       room_q;  // with and without a fetch in F0
    logic             issues, grows, cancelled, fetches;

    assign issues    = owner_i[t] && burst_issues_i;
    assign cancelled = in_f1_i[t] && cancel_i;
    assign grows     = in_f1_i[t] && !cancel_i;
    assign fetches   = in_f0_i[t] && flush_i == '0;
    assign grown     = grows ? {filled_q[t], 1'b1} : {1'b0, filled_q[t]};
    assign filled_d  = Depth'(!issues || !pops ? grown : pops_two ? grown >> 2 : grown >> 1);
    assign room_o[t] = in_f0_i[t] ? room_q[1] : room_q[0];

    always_ff @(posedge clk_i) begin
      filled_q[t] <= filled_d;
      room_q      <= flush_i[t] ? '1
                     : fetches ? ~{filled_d[Depth-3], filled_d[Depth-2]}
                     : ~{filled_d[Depth-2], filled_d[Depth-1]};
      if (issues) head_q[t] <= head_after;
      if (grows) tail_q[t] <= tail_q[t] + 1'b1;
      if (flush_i[t] || !rst_ni || t >= Threads) {filled_q[t], head_q[t], tail_q[t]} <= '0;

      supplied_o[t] <= rst_ni && t < Threads && !cancelled
                       && (flush_i[t] || fetches || (issues ? supplied_after_o : supplied_o[t]));
    end
  end

  // What D needs stays in the ring for a cycle after I has let it go.

  index_t           d_index_q, d_last_index_q;
  logic             d_second_q, d_last_second_q;
  pair_prediction_t d_prediction;

  always_ff @(posedge clk_i) begin
    d_index_q       <= index_of(thread_i, read_q.entry);
    d_second_q      <= read_q.at_second;
    d_last_index_q  <= index_of(thread_i, straddles ? read_q.next_first : read_q.entry);
    d_last_second_q <= ends_in_second;
  end

  assign d_prediction = predictions[d_last_index_q];
  assign pc_o         = pcs[d_index_q] + pc_t'(d_second_q);
  assign prediction_o = {d_prediction.confidences[d_last_second_q], d_prediction.target};
endmodule

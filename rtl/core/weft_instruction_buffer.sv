// Each thread's ring of fetched pairs, and the I stage, which takes one instruction from it.
//
// A burst thread streams through its ring. A timed thread is fetched anew for every instruction,
// which therefore starts its ring, and is still there to run again after a pause.
//
// Paths: whole_after_o and flag_o come from LUT RAM that registers address.
module weft_instruction_buffer
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Depth   = 4   // pairs for each thread, a power of two
) (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  threads_t          flush_i,
  input  threads_t          in_f0_i,
  input  threads_t          in_f1_i,
  output threads_t          room_o,         // for one more fetch than those under way
  output threads_t          whole_o,        // a whole instruction is buffered

  input  thread_pc_t        landing_i,      // F1
  input  logic              cancel_i,       // of that landing
  input  halfword_t         even_i,
  input  halfword_t         odd_i,
  input  logic [1:0]        taken_i,        // F1, by parity
  input  confidence_t [1:0] confidences_i,  // F2
  input  pc_t               target_i,       // F2

  input  thread_t           thread_i,       // whose slot this is
  input  threads_t          owner_i,        // the burst thread that has the pipeline
  input  logic              consume_i,      // the owner issues
  input  threads_t          successor_i,    // the next owner, if it is another
  input  logic              timed_next_i,
  output logic [15:0]       h0_o,
  output logic [15:0]       h1_o,
  output logic              flag_o,
  output logic              split_o,
  output logic              whole_after_o,  // the owner has another instruction for the next cycle

  output pc_t               pc_o,           // These two are for the instruction in D.
  output prediction_t       prediction_o
);
  typedef logic [$clog2(Depth)-1:0] entry_t;
  localparam int unsigned Size = Threads * Depth;
  typedef logic [$clog2(Size)-1:0] index_t;

  typedef struct packed {
    entry_t entry;
    logic   second;
  } position_t;

  typedef struct packed {
    logic     taken;
    halfword_t halfword;
  } marked_t;

  typedef struct packed {
    confidence_t [1:0] confidences;
    pc_t               target;
  } pair_prediction_t;

  function automatic index_t index_of(thread_t thread, entry_t entry);
    return index_t'({thread, entry});
  endfunction

  function automatic logic is_long(logic [3:0] top_bits);
    return top_bits == '1;
  endfunction

  logic [$bits(marked_t)-1:0]          firsts[Size], seconds[Size];
  pc_t                                 pcs[Size];
  logic [$bits(pair_prediction_t)-1:0] predictions[Size];

  logic [Depth-1:0] filled_q[Threads];  // as a thermometer
  position_t        head_q[Threads];
  entry_t           tail_q[Threads];
  threads_t         ends_long_q;  // the newest halfword, if it starts an instruction, is half of one

  // Filling.

  logic    lands, f2_valid_q;
  index_t  f1_index, f2_index_q;
  marked_t landing_first, landing_second;

  assign lands          = landing_i.valid && !cancel_i;
  assign f1_index       = index_of(landing_i.thread, tail_q[int'(landing_i.thread) % Threads]);
  assign landing_first  = landing_i.pc[0] ? {taken_i[1], odd_i} : {taken_i[0], even_i};
  assign landing_second = landing_i.pc[0] ? {taken_i[0], even_i} : {taken_i[1], odd_i};

  always_ff @(posedge clk_i) begin
    if (lands) begin
      firsts[f1_index]  <= landing_first;
      seconds[f1_index] <= landing_second;
      pcs[f1_index]     <= landing_i.pc;
    end
    f2_valid_q <= lands;
    f2_index_q <= f1_index;
    if (f2_valid_q) predictions[f2_index_q] <= {confidences_i, target_i};
  end

  // Taking.

  position_t owner_head_q, owner_head_d, owner_head_after, read_q, successor_head;
  entry_t    read_first_q;  // the entry of the first-of-a-pair that the instruction may use
  marked_t   first, second, h0;
  logic      long_form, pops;

  assign first     = firsts[index_of(thread_i, read_first_q)];
  assign second    = seconds[index_of(thread_i, read_q.entry)];
  assign h0        = read_q.second ? second : first;
  assign long_form = is_long(h0.halfword.bits[15:12]);
  assign h0_o      = h0.halfword.bits;
  assign h1_o      = read_q.second ? first.halfword.bits : second.halfword.bits;
  assign flag_o    = h0.halfword.flag;
  assign split_o   = long_form && h0.taken;

  // What follows a taken branch in its pair is not to run. A long one can thus finish two pairs.
  logic pops_two;
  assign pops     = read_q.second || long_form || first.taken;
  assign pops_two = read_q.second && long_form && first.taken;

  always_comb begin
    owner_head_after.entry  = read_q.entry + (pops_two ? entry_t'(2) : entry_t'(pops));
    owner_head_after.second = read_q.second == long_form && !first.taken;
  end

  function automatic logic is_whole(logic [1:0] filled, logic at_second, logic ends_long);
    return filled[1] || (filled[0] && !(at_second && ends_long));
  endfunction

  always_comb begin
    logic [Depth-1:0] filled;
    logic [1:0]       left;
    logic             ends_long;
    filled         = '0;
    successor_head = '0;
    for (int t = 0; t < Threads; t++) begin
      if (owner_i[t]) filled |= filled_q[t];
      if (successor_i[t]) successor_head |= head_q[t];
    end
    ends_long     = (owner_i & ends_long_q) != '0;
    left          = pops_two ? filled[3:2] : pops ? filled[2:1] : filled[1:0];
    whole_after_o = (owner_i & in_f1_i) != '0
                    || is_whole(left, owner_head_after.second, ends_long);
  end

  position_t owner_head_next;
  assign owner_head_next = (owner_i & flush_i) != '0 ? '0
                           : consume_i ? owner_head_after : owner_head_q;
  assign owner_head_d    = successor_i != '0 ? successor_head : owner_head_next;

  always_ff @(posedge clk_i) begin
    owner_head_q <= rst_ni ? owner_head_d : '0;
    read_q       <= timed_next_i ? '0 : owner_head_d;
    read_first_q <= timed_next_i ? '0 : owner_head_d.entry + entry_t'(owner_head_d.second);
  end

  for (genvar t = 0; t < Threads; t++) begin : g_thread
    logic [Depth:0] grown;
    logic           grows;
    logic [1:0]     under_way;

    assign grows      = in_f1_i[t] && !cancel_i;
    assign grown      = grows ? {filled_q[t], 1'b1} : {1'b0, filled_q[t]};
    assign under_way  = 2'(in_f0_i[t]) + 2'(in_f1_i[t]);
    assign room_o[t]  = !filled_q[t][Depth-1-32'(under_way)];
    assign whole_o[t] = is_whole(filled_q[t][1:0], head_q[t].second, ends_long_q[t]);

    always_ff @(posedge clk_i) begin
      filled_q[t] <= Depth'(grown);
      if (owner_i[t] && consume_i) begin
        head_q[t] <= owner_head_after;
        if (pops) filled_q[t] <= Depth'(pops_two ? grown >> 2 : grown >> 1);
      end
      if (grows) begin
        tail_q[t]      <= tail_q[t] + 1'b1;
        ends_long_q[t] <= is_long(landing_second.halfword.bits[15:12]);
      end
      if (flush_i[t] || !rst_ni) {filled_q[t], head_q[t], tail_q[t]} <= '0;
    end
  end

  for (genvar t = Threads; t < weft_arch_pkg::MaxThreads; t++) begin : g_absent
    assign {room_o[t], whole_o[t], ends_long_q[t]} = '0;
  end

  // What D needs stays in the ring for a cycle after I has let it go.

  index_t           d_index_q, d_last_index_q;
  logic             d_second_q, d_last_second_q;
  pair_prediction_t d_prediction;

  always_ff @(posedge clk_i) begin
    d_index_q       <= index_of(thread_i, read_q.entry);
    d_second_q      <= read_q.second;
    d_last_index_q  <= index_of(thread_i, long_form ? read_first_q : read_q.entry);
    d_last_second_q <= read_q.second != long_form;
  end

  assign d_prediction = predictions[d_last_index_q];
  assign pc_o         = pcs[d_index_q] + pc_t'(d_second_q);
  assign prediction_o = {d_prediction.confidences[d_last_second_q], d_prediction.target};
endmodule

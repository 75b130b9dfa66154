// Each thread's ring of fetched pairs, from which stage I takes one instruction a cycle.
//
// Burst and paced threads stream through their rings. A timed thread is fetched anew for every
// instruction, which therefore starts its ring, and is still there to run again after a pause.
module weft_instruction_buffer
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  threads_t         flush_i,
  input  threads_t         in_f0_i,
  input  threads_t         prefetching_i,     // in F0, even if flushed
  input  threads_t         in_f1_i,
  input  landing_t         landing_i,         // F1
  input  pair_prediction_t prediction_i,      // F2
  output threads_t         room_o,            // for one more fetch than those under way
  output threads_t         supplied_o,        // who will have a whole instruction in the next cycle

  input  thread_t          thread_i,          // whose slot this is
  input  logic             paced_i,
  input  turn_t            turn_i,
  input  handover_t        handover_i,
  input  logic             timed_next_i,
  input  holder_t          paced_next_i,
  input  logic             reissues_i,        // The paced instruction in R issues once more.
  output logic [15:0]      h0_o,              // the instruction's halfwords
  output logic [15:0]      h1_o,
  output logic             flag_o,
  output logic             is_branch_o,       // or another of its opcode group, with no latency
  output logic             split_o,
  output logic             supplied_after_o,  // The owner has another instruction behind this one.

  output pc_t              pc_o,              // of the instruction in D
  output prediction_t      prediction_o       // of the one in R
);
  localparam int unsigned Depth = 4;  // pairs for each thread
  localparam int unsigned Size = Threads * Depth;
  typedef logic [$clog2(Size)-1:0] index_t;
  typedef logic [$clog2(Depth)-1:0] entry_t;

  // A halfword of a ring.
  typedef struct packed {
    entry_t entry;
    logic   at_second;
  } position_t;

  typedef struct packed {
    logic      taken;
    logic      starts_long;
    halfword_t halfword;
  } marked_t;

  function automatic index_t index_of(thread_t thread, entry_t entry);
    return index_t'({thread, entry});
  endfunction

  // The entry that holds the first halfword of a pair at or after this position.
  function automatic entry_t next_first(position_t position);
    return position.entry ^ {position.entry[0] && position.at_second, position.at_second};
  endfunction

  logic [$bits(marked_t):0]   firsts[Size];  // with starts_long of the second on top
  logic [$bits(marked_t)-1:0] seconds[Size];
  pc_t                        pcs[Size];

  // Nothing needs a prediction before M, so there is time to read it from a block RAM.
  (* ram_style = "block", no_rw_check *) logic [$bits(pair_prediction_t)-1:0] predictions[Size];

  logic [MaxThreads-1:0][Depth-1:0] filled_q;  // as a thermometer
  position_t [MaxThreads-1:0]       head_q;
  entry_t [MaxThreads-1:0]          tail_q;

  // ---- Filling ----

  marked_t landing_first, landing_second;
  index_t  f1_index, f2_index_q;
  logic    f2_valid_q;

  assign f1_index       = index_of(landing_i.fetch.thread, tail_q[landing_i.fetch.thread]);
  assign landing_first  = {landing_i.taken[0], landing_i.first.bits[15:12] == '1, landing_i.first};
  assign landing_second = {landing_i.taken[1], landing_i.second.bits[15:12] == '1,
                           landing_i.second};

  always_ff @(posedge clk_i) begin
    if (landing_i.fetch.valid) begin
      firsts[f1_index]  <= {landing_second.starts_long, landing_first};
      seconds[f1_index] <= landing_second;
      pcs[f1_index]     <= landing_i.fetch.pc;
    end
    f2_valid_q <= landing_i.fetch.valid;
    f2_index_q <= f1_index;
    if (f2_valid_q) predictions[f2_index_q] <= prediction_i;
  end

  // ---- Taking ----

  position_t read_q, head_after;
  entry_t    read_first_q;
  marked_t   first, second, h0;
  logic      partner_starts_long, straddles, pops, pops_two, ends_in_second;

  assign {partner_starts_long, first} = firsts[index_of(thread_i, read_first_q)];
  assign second                       = seconds[index_of(thread_i, read_q.entry)];

  // What follows a taken branch in its pair must not run, so a long one can finish two pairs.
  assign h0             = read_q.at_second ? second : first;
  assign straddles      = read_q.at_second && second.starts_long;
  assign ends_in_second = read_q.at_second != h0.starts_long;
  assign pops           = read_q.at_second || first.starts_long || first.taken;
  assign pops_two       = straddles && first.taken;

  assign flag_o  = h0.halfword.flag;
  assign split_o = h0.starts_long && h0.taken;
  assign is_branch_o = ends_in_second ? second.halfword.bits[15:12] == BranchGroup
                                      : first.halfword.bits[15:12] == BranchGroup;

  assign head_after = '{
    entry: pops_two ? read_q.entry + entry_t'(2) : pops ? read_q.entry + 1'b1 : read_q.entry,
    at_second: !ends_in_second && !first.taken
  };

  logic [2:1] owner_filled;
  logic       one_more, two_more;  // pairs behind the owner's head, counting one that lands now

  always_comb begin
    owner_filled = '0;
    for (int t = 0; t < Threads; t++) owner_filled |= turn_i.owner[t] ? filled_q[t][2:1] : '0;
  end

  assign {two_more, one_more} = (turn_i.owner & in_f1_i) != '0 ? 2'b11 : owner_filled;

  always_comb begin
    if (!read_q.at_second)
      supplied_after_o = one_more || !(first.starts_long || first.taken || partner_starts_long);
    else if (second.starts_long)
      supplied_after_o = two_more || !(first.taken || partner_starts_long);
    else supplied_after_o = one_more;
  end

  // ---- Where the next slot reads ----

  // Each candidate brings its own next_first, because the choice between them is late.
  typedef struct packed {
    position_t position;
    entry_t    first;
  } read_t;

  function automatic read_t reading(position_t position);
    return {position, next_first(position)};
  endfunction

  position_t owner_head_q;
  read_t     rival_read, owner_read, read_d;

  always_comb begin
    rival_read = '0;
    for (int t = 0; t < Threads; t++) if (handover_i.rival[t]) rival_read |= reading(head_q[t]);

    if (handover_i.valid) owner_read = rival_read;
    else if ((turn_i.owner & flush_i) != '0) owner_read = '0;
    else owner_read = reading(turn_i.issues ? head_after : owner_head_q);

    if (timed_next_i) read_d = '0;
    else if (paced_next_i.valid) read_d = reading(head_q[paced_next_i.thread]);
    else read_d = owner_read;
  end

  always_ff @(posedge clk_i) begin
    owner_head_q <= rst_ni ? owner_read.position : '0;
    read_q       <= read_d.position;
    read_first_q <= read_d.first;
  end

  // ---- How full each ring is ----

  for (genvar t = 0; t < MaxThreads; t++) begin : g_thread
    logic [Depth:0]   grown;
    logic [Depth-1:0] filled_d;
    logic [1:0]       room_q;  // with and without a prefetch in F0
    logic             supplied_q, bursts, advances, is_emptied;

    assign bursts     = turn_i.owner[t] && turn_i.issues;
    assign advances   = bursts || (paced_i && !reissues_i && thread_i == thread_t'(t));
    assign is_emptied = flush_i[t] || !rst_ni || t >= Threads;
    assign grown      = in_f1_i[t] ? {filled_q[t], 1'b1} : {1'b0, filled_q[t]};
    assign filled_d   = Depth'(!advances || !pops ? grown : pops_two ? grown >> 2 : grown >> 1);

    assign room_o[t]     = prefetching_i[t] ? room_q[1] : room_q[0];
    assign supplied_o[t] = supplied_q;

    always_ff @(posedge clk_i) begin
      filled_q[t] <= filled_d;
      room_q      <= in_f0_i[t] ? ~{filled_d[Depth-3], filled_d[Depth-2]}
                                : ~{filled_d[Depth-2], filled_d[Depth-1]};
      if (advances) head_q[t] <= head_after;
      if (in_f1_i[t]) tail_q[t] <= tail_q[t] + 1'b1;
      if (is_emptied) begin
        filled_q[t] <= '0;
        room_q      <= '1;
        head_q[t]   <= '0;
        tail_q[t]   <= '0;
      end

      // A paced thread has a fetch for each of its slots, so it never runs dry.
      supplied_q <= in_f0_i[t] || (!is_emptied && (bursts ? supplied_after_o : supplied_q));
    end

    RingHasRoom: assert property (@(posedge clk_i) disable iff (!rst_ni) !grown[Depth]);
    IssuesWhatWasFetched: assert property (@(posedge clk_i) disable iff (!rst_ni)
        (advances && !flush_i[t]) -> (straddles ? filled_q[t][1] : filled_q[t][0]));
  end

  // ---- The instructions in D and R ----

  // A pair that has left the ring is not overwritten for three cycles. That is time enough for D to
  // read its pc and prediction, even if it stalls and issues again.
  typedef struct packed {
    logic [15:0] h0, h1;
    position_t   start, last;  // its first and last halfwords
  } taken_t;

  taken_t           taken, d_q, r_q;
  thread_t          d_thread_q;
  pair_prediction_t r_prediction_q;

  assign taken = reissues_i ? r_q : '{
    h0: h0.halfword.bits,
    h1: read_q.at_second ? first.halfword.bits : second.halfword.bits,
    start: read_q,
    last: '{entry: straddles ? read_first_q : read_q.entry, at_second: ends_in_second}
  };
  assign h0_o = taken.h0;
  assign h1_o = taken.h1;

  always_ff @(posedge clk_i) begin
    d_thread_q     <= thread_i;
    d_q            <= taken;
    r_q            <= d_q;
    r_prediction_q <= predictions[index_of(d_thread_q, d_q.last.entry)];
  end

  assign pc_o = pcs[index_of(d_thread_q, d_q.start.entry)] + pc_t'(d_q.start.at_second);
  assign prediction_o = '{
    confidence: r_prediction_q.confidences[r_q.last.at_second],
    target: r_prediction_q.target
  };
endmodule

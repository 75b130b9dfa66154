// Which timed thread owns each slot of the frame while there are paced threads: its seat.
//
// Thread i starts with seat i. A thread loses its seat when that comes round and is claimed, or the
// thread is timed no more. An empty seat goes to the first timed thread that issues in it.
//
// The frame is crowded once a whole frame of slots has gone by with a claim or a seated thread in
// each. A thread without a seat then has none to wait for.
module weft_seats
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic        clk_i,
  input  frame_slot_t slot_i,        // this cycle's
  input  logic        is_framed_i,   // While this is low, everything returns to its start.
  input  logic        is_claimed_i,  // The next slot is.
  input  threads_t    plain_i,       // who may keep a seat
  input  holder_t     issuer_i,      // the timed thread that issues in this cycle
  output holder_t     next_o,        // the owner of the next slot
  output threads_t    seated_o,
  output logic        is_crowded_o   // Each of the eight slots before this cycle's had an owner.
);
  holder_t [Frame-1:0] seats_q;
  holder_t             next_q;
  threads_t            seated_q;
  frame_slot_t         upcoming_slot;
  logic                is_kept, is_empty_q, was_claimed_q, is_taken;

  logic                   is_owned_q;   // This cycle's slot has an owner.
  logic [$clog2(Frame):0] owned_run_q;  // how many in a row before it had one, up to Frame

  assign upcoming_slot = slot_i + 3'd2;
  assign next_o        = '{valid: next_q.valid && !is_claimed_i, thread: next_q.thread};
  assign seated_o      = seated_q;
  assign is_kept       = next_o.valid && plain_i[next_q.thread];
  assign is_taken      = is_empty_q && !was_claimed_q && issuer_i.valid;
  assign is_crowded_o  = owned_run_q[$clog2(Frame)];

  always_ff @(posedge clk_i) begin
    is_owned_q <= is_framed_i && (is_claimed_i || is_kept);
    if (!is_owned_q) owned_run_q <= '0;
    else if (!is_crowded_o) owned_run_q <= owned_run_q + 1'b1;
  end

  always_ff @(posedge clk_i) begin
    next_q        <= seats_q[upcoming_slot];
    is_empty_q    <= !is_kept;
    was_claimed_q <= is_claimed_i;
    seated_q      <= (seated_q & ~thread_bit(next_q.valid && !is_kept, next_q.thread)
                      | thread_bit(is_taken, issuer_i.thread)) & first_threads(Threads);

    for (int unsigned slot = 0; slot < Frame; slot++) begin
      if (!is_framed_i) seats_q[slot] <= '{valid: 1'b1, thread: thread_t'(slot)};
      else if (is_empty_q && slot_i == frame_slot_t'(slot))
        seats_q[slot] <= '{valid: is_taken, thread: issuer_i.thread};
    end

    if (!is_framed_i) begin
      next_q     <= '{valid: 1'b1, thread: upcoming_slot};
      is_empty_q <= 1'b0;
      seated_q   <= first_threads(Threads);
    end
  end
endmodule

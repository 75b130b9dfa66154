// Finds the operations just ahead whose writes the one in A could not see.
//
// State is written at the end of W. The tail is read in M and the rest in X, so an operation misses
// the writes of the two or three before it. A thread's own are always further ahead.
module weft_chanend_hazards
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
(
  input  logic     clk_i,

  input  lookup_t  lookup_i,  // M

  // A
  output logic     clash_o,
  output logic     more_tokens_o,
  output logic     more_room_o,

  // W
  input  parts_t   wrote_i,
  input  logic     queued_i,
  input  logic     reallocated_i
);
  // Index d is about the operation d ahead of the one in M. What that with d = 1 writes is not yet
  // known, so it is left for A.
  chanend_t numbers_q[1:3], queues_q[1:3];
  logic     wrote_sender_q, wrote_head_q;
  logic     allocates_q, same_queue_q, clash_q, more_tokens_q, more_room_q;
  parts_t   exposed_q;
  logic [4:3] reallocated_q;  // The lowest free number takes a cycle more to follow.

  assign more_tokens_o = more_tokens_q || (same_queue_q && queued_i);
  assign more_room_o   = more_room_q || (same_queue_q && wrote_i.head);
  assign clash_o       = clash_q || (exposed_q & wrote_i) != '0 || (allocates_q && reallocated_i);

  always_ff @(posedge clk_i) begin
    numbers_q      <= '{lookup_i.number, numbers_q[1], numbers_q[2]};
    queues_q       <= '{lookup_i.receiver, queues_q[1], queues_q[2]};
    wrote_sender_q <= wrote_i.sender;
    wrote_head_q   <= wrote_i.head;
    reallocated_q  <= {reallocated_q[3], reallocated_i};

    if (lookup_i.valid) begin
      automatic logic [3:1] same_number, same_queue;
      automatic parts_t     missed;
      for (int unsigned d = 1; d <= 3; d++) begin
        same_number[d] = lookup_i.number == numbers_q[d];
        same_queue[d]  = lookup_i.receiver == queues_q[d];
      end
      missed.sender = (same_number[2] && wrote_i.sender) || (same_number[3] && wrote_sender_q);
      missed.head   = (same_queue[2] && wrote_i.head) || (same_queue[3] && wrote_head_q);
      missed.tail   = same_queue[2] && wrote_i.tail;

      allocates_q   <= lookup_i.allocates;
      same_queue_q  <= same_queue[1];
      exposed_q     <= lookup_i.needs & {same_number[1], {2{same_queue[1]}}};
      more_tokens_q <= same_queue[2] && queued_i;
      more_room_q   <= same_queue[2] && wrote_i.head;
      clash_q       <= (lookup_i.needs & missed) != '0
                    || (lookup_i.allocates && (reallocated_i || reallocated_q != '0));
    end
  end

  logic unused;
  assign unused = ^{lookup_i.requester, lookup_i.confirmed, lookup_i.sends};
endmodule

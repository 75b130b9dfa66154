// Finds the operations just ahead whose writes the one in A could not see.
//
// State is written at the end of W. The tail is read in M and the rest in X, so an operation misses
// the writes of the two or three before it. A thread's own are always further ahead.
module weft_chanend_hazards
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
(
  input  logic     clk_i,

  // M
  input  logic     m_valid_i,
  input  chanend_t m_number_i,
  input  chanend_t m_queue_i,

  // A
  input  chanend_t number_i,
  input  chanend_t queue_i,
  input  parts_t   needs_i,
  input  logic     allocates_i,
  output logic     clash_o,
  output logic     more_tokens_o,
  output logic     more_room_o,

  // W
  input  parts_t   wrote_i,
  input  logic     queued_i,
  input  logic     reallocated_i
);
  // Bit d of each is about the operation d ahead.
  logic [3:1] same_number_q, same_queue_q, sender, head;
  logic [2:1] tail, queued;
  logic [4:1] reallocated;  // The lowest free number takes a cycle more to follow.

  logic [3:2] sender_q, head_q;
  logic [4:2] reallocated_q;
  logic       tail_q, queued_q;
  chanend_t   numbers_q[1:2], queues_q[1:2];

  assign sender      = {sender_q, wrote_i.sender};
  assign head        = {head_q, wrote_i.head};
  assign tail        = {tail_q, wrote_i.tail};
  assign queued      = {queued_q, queued_i};
  assign reallocated = {reallocated_q, reallocated_i};

  assign more_tokens_o = (queued & same_queue_q[2:1]) != '0;
  assign more_room_o   = (head[2:1] & same_queue_q[2:1]) != '0;
  assign clash_o       = (needs_i.sender && (sender & same_number_q) != '0)
                      || (needs_i.head && (head & same_queue_q) != '0)
                      || (needs_i.tail && (tail & same_queue_q[2:1]) != '0)
                      || (allocates_i && reallocated != '0);

  always_ff @(posedge clk_i) begin
    sender_q      <= sender[2:1];
    head_q        <= head[2:1];
    tail_q        <= tail[1];
    queued_q      <= queued[1];
    reallocated_q <= reallocated[3:1];
    numbers_q     <= '{number_i, numbers_q[1]};
    queues_q      <= '{queue_i, queues_q[1]};
    if (m_valid_i) begin
      same_number_q <= {m_number_i == numbers_q[2], m_number_i == numbers_q[1], m_number_i == number_i};
      same_queue_q  <= {m_queue_i == queues_q[2], m_queue_i == queues_q[1], m_queue_i == queue_i};
    end
  end
endmodule

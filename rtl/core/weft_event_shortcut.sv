// Lets a sleeping timed or paced thread take its event at once, in the slot that is now in R, which
// is four cycles sooner than issuing from I.
//
// Its timing must not depend on burst threads, so it takes the slot even from one of those. That
// thread's next instruction then stands in for the one it lost, and makes it start again from
// there.
module weft_event_shortcut
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  logic     clk_i,
  input  logic     rst_ni,
  input  threads_t callers_i,     // threads that sleep, have an event ready, and may use this slot
  input  logic     is_claimed_i,  // The slot is a paced thread's, so no other can be calling.
  input  threads_t flush_i,
  input  in_read_t r_i,
  input  logic     is_lost_i,     // It stalls, but its thread does not issue it again.
  output holder_t  cutter_o,
  output logic     stands_in_o
);
  threads_t displaced_q;
  logic     is_protected, is_displaced;

  assign is_protected = r_i.valid && r_i.ticket.timed && !is_claimed_i;
  assign cutter_o     = '{valid: callers_i != '0 && !is_protected,
                         thread: lowest_thread(callers_i)};
  assign is_displaced = is_lost_i || (r_i.valid && cutter_o.valid);
  assign stands_in_o  = displaced_q[r_i.ticket.thread];

  always_ff @(posedge clk_i) begin
    displaced_q <= (displaced_q | thread_bit(is_displaced, r_i.ticket.thread)) & ~flush_i;
    if (!rst_ni) displaced_q <= '0;
  end
endmodule

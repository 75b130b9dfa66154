// Gives timed threads their slots. A thread that issues comes round again Period cycles later, so
// one that wakes takes a free slot and moves nobody. When all slots are held and one more thread
// of either class can run, it goes in between, and the rest slip by a cycle.
//
// Paths: the inputs reach valid_o and thread_o combinationally.
module weft_timed_wheel
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic     clk_i,
  input  logic     rst_ni,
  input  logic     fixed_slots_i,
  input  threads_t timed_i,    // who may join
  input  logic     leaves_i,   // The thread that is due goes no further.
  input  logic     burst_waits_i,
  input  logic     cuts_in_i,  // A sleeping thread takes the free slot that is now in R.
  input  thread_t  cutter_i,
  output logic     valid_o,    // A timed thread issues in the next cycle.
  output thread_t  thread_o,
  output thread_t  phase_o     // whose fixed slot that is
);
  localparam int unsigned Slots = Threads > Period ? Threads : Period;
  localparam int unsigned AgeInX = 3;

  logic [Period-1:0] held_q;  // by age: this cycle's slot is bit 0
  thread_t           holders_q[Period];
  threads_t          resting_q, resting, joining;
  thread_t           slipped_thread_q, due_thread, joiner;
  logic              slipped_q, due, yields;

  assign due        = held_q[Period-1] && !leaves_i;
  assign due_thread = holders_q[Period-1];
  assign resting    = resting_q | thread_bit(held_q[0], holders_q[0])
                      | thread_bit(held_q[AgeInX], holders_q[AgeInX]);
  assign joining = timed_i & ~resting;
  assign yields  = Threads > Period && held_q == '1 && (joining != '0 || burst_waits_i);

  always_comb begin
    joiner = '0;
    for (int t = Threads - 1; t >= 0; t--) if (joining[t]) joiner = thread_t'(t);

    if (fixed_slots_i)
      {valid_o, thread_o} = {joining[phase_o] || (due && due_thread == phase_o), phase_o};
    else if (slipped_q) {valid_o, thread_o} = {1'b1, slipped_thread_q};
    else if (due && !yields) {valid_o, thread_o} = {1'b1, due_thread};
    else {valid_o, thread_o} = {joining != '0, joiner};
  end

  always_ff @(posedge clk_i) begin
    held_q       <= {held_q[Period-2:0], valid_o};
    holders_q[0] <= thread_o;
    for (int age = 1; age < Period; age++) holders_q[age] <= holders_q[age-1];
    if (cuts_in_i) {held_q[AgeInX], holders_q[AgeInX]} <= {1'b1, cutter_i};
    resting_q        <= resting & ~thread_bit(held_q[Period-1], due_thread);
    slipped_q        <= Threads > Period && !fixed_slots_i && due && (yields || slipped_q);
    slipped_thread_q <= due_thread;
    phase_o          <= phase_o == thread_t'(Slots - 1) ? '0 : phase_o + 1'b1;
    if (!rst_ni) {held_q, resting_q, slipped_q, phase_o} <= '0;
  end
endmodule

// Gives timed threads their slots. A thread that issues comes round again Period cycles later, so
// one that wakes takes a free slot and moves nobody. When all slots are held and one more thread
// of either class can run, it goes in between, and the rest slip by a cycle.
//
// Paths: timed_i -> next_o is combinational.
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
  input  threads_t timed_i,        // the timed threads that can run in the next cycle
  input  logic     burst_waits_i,  // a burst thread can
  output threads_t next_o,         // the one that will issue then, if any
  output thread_t  phase_o         // whose fixed slot that is
);
  localparam int unsigned Slots = Threads > Period ? Threads : Period;

  logic [Period-1:0] held_q;  // by age: this cycle's slot is bit 0
  thread_t           holders_q[Period];
  threads_t          resting_q;  // issued less than Period cycles before the next
  threads_t          slipped_q;
  threads_t          due, slipped, joining, joiner;
  logic              yields;

  assign due     = thread_bit(held_q[Period-1], holders_q[Period-1]) & timed_i;
  assign slipped = slipped_q & timed_i;
  assign joining = timed_i & ~resting_q & ~due;
  assign yields  = Threads > Period && held_q == '1 && slipped == '0
                   && (joining != '0 || burst_waits_i);

  always_comb begin
    joiner = '0;
    for (int t = Threads - 1; t >= 0; t--) if (joining[t]) joiner = threads_t'(1) << t;

    if (fixed_slots_i) next_o = timed_i & ~resting_q & thread_bit(1'b1, phase_o);
    else if (slipped != '0) next_o = slipped;
    else if (due != '0 && !yields) next_o = due;
    else next_o = joiner;
  end

  always_ff @(posedge clk_i) begin
    held_q       <= {held_q[Period-2:0], next_o != '0};
    holders_q[0] <= thread_of(next_o);
    for (int age = 1; age < Period; age++) holders_q[age] <= holders_q[age-1];
    resting_q <= resting_q & ~thread_bit(held_q[Period-2], holders_q[Period-2]) | next_o;
    slipped_q <= Threads > Period && !fixed_slots_i && (yields || slipped != '0) ? due : '0;
    phase_o   <= phase_o == thread_t'(Slots - 1) ? '0 : phase_o + 1'b1;
    if (!rst_ni) {held_q, resting_q, slipped_q, phase_o} <= '0;
  end
endmodule

// Gives timed threads their slots. A thread that issues comes round again Period cycles later, so
// one that wakes takes a free slot and moves nobody. When all slots are held and one more thread
// of either class can run, it goes in between, and the rest slip by a cycle.
//
// In fixed slots nobody slips, and a thread that has rested waits for a slot that it may use.
//
// Paths: the inputs reach next_o combinationally.
module weft_timed_wheel
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic     clk_i,
  input  logic     rst_ni,
  input  logic     is_fixed_i,
  input  holder_t  owner_i,     // of the next slot, if slots are fixed
  input  threads_t guests_i,    // who may have it without being due or owning it
  input  logic     is_taken_i,  // by a paced thread, or kept for one
  input  threads_t timed_i,     // who can run
  input  logic     leaves_i,    // The thread that is due goes no further.
  input  logic     burst_waits_i,
  input  holder_t  cutter_i,    // a sleeping thread that takes the free slot that is now in R
  output holder_t  next_o       // who issues in the next cycle
);
  localparam int unsigned AgeInX = 3;
  localparam bit CanOverflow = Threads > Period;

  holder_t [Period-1:0] slots_q;  // by age: this cycle's is 0
  holder_t              oldest, due, slipped_q, guest;
  threads_t             resting_q, resting, rested;
  logic                 is_full, yields, owner_goes;

  always_comb begin
    is_full = 1'b1;
    for (int age = 0; age < Period; age++) is_full &= slots_q[age].valid;
  end

  assign oldest  = slots_q[Period-1];
  assign due     = '{valid: oldest.valid && !leaves_i, thread: oldest.thread};
  assign resting = resting_q | thread_bit(slots_q[0].valid, slots_q[0].thread);
  assign rested  = timed_i & ~resting & first_threads(Threads);
  assign guest   = '{valid: (rested & guests_i) != '0, thread: lowest_thread(rested & guests_i)};
  assign yields  = CanOverflow && is_full && (rested != '0 || burst_waits_i);
  assign owner_goes = owner_i.valid
                      && (rested[owner_i.thread] || (due.valid && due.thread == owner_i.thread));

  always_comb begin
    if (is_fixed_i) next_o = owner_goes ? owner_i : guest;
    else if (slipped_q.valid) next_o = slipped_q;
    else next_o = due.valid && !yields ? due : guest;
    if (is_taken_i) next_o.valid = 1'b0;
  end

  always_ff @(posedge clk_i) begin
    slots_q <= {slots_q[Period-2:0], next_o};
    if (cutter_i.valid) slots_q[AgeInX] <= cutter_i;
    resting_q <= resting & ~thread_bit(oldest.valid, oldest.thread)
                 | thread_bit(cutter_i.valid, cutter_i.thread);
    slipped_q <= '{
      valid: CanOverflow && !is_fixed_i && due.valid && (yields || slipped_q.valid),
      thread: due.thread
    };

    if (!rst_ni) begin
      for (int age = 0; age < Period; age++) slots_q[age].valid <= 1'b0;
      resting_q       <= '0;
      slipped_q.valid <= 1'b0;
    end
  end

  CutsIntoAFreeSlot: assert property (@(posedge clk_i) disable iff (!rst_ni)
      cutter_i.valid -> !slots_q[AgeInX-1].valid);
endmodule

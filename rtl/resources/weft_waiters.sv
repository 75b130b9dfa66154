// Remembers which thread is paused on each port, timer and clock block, and wakes it.
//
// Contract: a thread is a waiter from its pause until its next command, unless that is void. A
//           resource has one waiter, so a second thread that would pause there must trap.
// Latency:  1 cycle from serves_i to wake_o, which pulses once for each pause.
module weft_waiters
  import weft_request_pkg::*;
  import weft_command_pkg::*;
#(
  parameter  int unsigned Slots   = 48,
  parameter  bit          Sleeps  = 1'b0,  // It stands still while it has nothing to do.
  localparam type         slots_t = logic [Slots-1:0]
) (
  input logic clk_i,
  input logic rst_ni,

  // verilator lint_off UNUSEDSIGNAL
  input  command_t m_i,  // Each unit reads only some fields of a command.
  input  command_t a_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic     a_is_void_i,     // it is an OpTake that finds nothing
  input  slots_t   a_pauses_i,      // it would pause, on this slot
  output logic     a_is_engaged_o,  // the slot that it names has a waiter other than its thread
  output slots_t   engaged_o,       // the same, for every slot
  output slots_t   vacant_o,        // The slot has no waiter, or this cycle is its waiter's last.

  input  slots_t   serves_i,  // the slot's waiter would not pause now
  output slots_t   awaited_o,
  output threads_t wake_o
);
  localparam int unsigned SlotBits = Slots > 1 ? $clog2(Slots) : 1;

  logic [SlotBits-1:0] a_slot;
  slots_t awaited_q, asleep_q, woken_q, wakes;
  slots_t own_q;  // The thread in A is the waiter.
  // The waiter is kept in two codes, since flip-flops cost less than the logic between them.
  thread_t [Slots-1:0] waiter_q;
  threads_t [Slots-1:0] waiter_mask_q;
  // That mask, or 0. The flip-flops' own reset does this, which leaves wake_o a plain OR.
  threads_t [Slots-1:0] wake_q;

  assign awaited_o      = awaited_q;
  assign wakes          = asleep_q & serves_i;
  assign vacant_o       = ~awaited_q | (a_i.valid && !a_is_void_i ? own_q : '0);
  assign a_slot         = SlotBits'(a_i.target.slot);
  assign engaged_o      = awaited_q & ~own_q;
  assign a_is_engaged_o = engaged_o[a_slot];

  always_comb begin
    wake_o = '0;
    if (!Sleeps || woken_q != '0) for (int unsigned s = 0; s < Slots; s++) wake_o |= wake_q[s];
  end

  always_ff @(posedge clk_i) begin
    own_q <= '0;
    if (!Sleeps || (m_i.valid && awaited_q != '0)) begin
      for (int unsigned s = 0; s < Slots; s++)
        own_q[s] <= awaited_q[s] && waiter_q[s] == m_i.thread;
    end

    awaited_q <= ~vacant_o | a_pauses_i;
    asleep_q  <= vacant_o & a_pauses_i | ~vacant_o & asleep_q & ~serves_i;
    woken_q   <= wakes;
    if (!Sleeps || (wakes | woken_q) != '0)
      for (int unsigned s = 0; s < Slots; s++) wake_q[s] <= wakes[s] ? waiter_mask_q[s] : '0;
    // A slot with no waiter takes every caller, so that it has the one who pauses.
    if (!Sleeps || a_pauses_i != '0) begin
      for (int unsigned s = 0; s < Slots; s++)
        if (!awaited_q[s]) {waiter_q[s], waiter_mask_q[s]} <= {a_i.thread, a_i.caller};
    end
    if (!rst_ni) begin
      {awaited_q, asleep_q} <= '0;
      woken_q <= '1;
    end
  end

  PausesOnOneSlot: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(a_pauses_i) <= 1);
  SleepersAreWaiters: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (asleep_q & ~awaited_q) == '0);
endmodule

// Remembers which port, timer or clock block each thread is paused on, and wakes it.
//
// Contract: a thread is a waiter from its pause until its next command, unless that is void.
// Latency:  1 cycle from serves_i to wake_o, which pulses once for each pause.
module weft_waiters
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Slots   = 48
) (
  input logic clk_i,
  input logic rst_ni,

  // verilator lint_off UNUSEDSIGNAL
  input  command_t m_i,  // Each unit reads only some fields of a command.
  input  command_t a_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic     is_void_i,    // the command in A is an OpTake that finds nothing
  input  logic     pauses_i,     // the command in A would, on its slot
  output logic     m_crowded_o,  // another thread is paused on the command's slot
  output logic     a_crowded_o,

  input  logic [Slots-1:0] serves_i,  // the slot's waiter would not pause now
  output logic [Slots-1:0] awaited_o,
  output threads_t         wake_o
);
  localparam int unsigned IndexWidth = Slots > 1 ? $clog2(Slots) : 1;
  typedef logic [IndexWidth-1:0] index_t;
  typedef logic [Slots-1:0] slots_t;

  index_t [MaxThreads-1:0] slot_q;
  threads_t waiting_q, asleep_q;
  logic leaves_q;  // the thread in A was a waiter, on this slot
  index_t left_slot_q;

  function automatic slots_t still_awaited();
    return awaited_o & ~(leaves_q ? slots_t'(1) << left_slot_q : '0);
  endfunction

  // A waiter's own next instruction is the one that it paused on.
  always_comb begin
    m_crowded_o = 1'b0;
    if (m_i.valid && !waiting_q[m_i.thread])
      m_crowded_o = awaited_o[index_t'(m_i.target.slot)] &&
          !(a_i.valid && !is_void_i && leaves_q && left_slot_q == index_t'(m_i.target.slot));
  end

  always_ff @(posedge clk_i) begin
    // Only on a timer can a command directly follow one that pauses.
    a_crowded_o <= m_crowded_o || (pauses_i && !a_crowded_o && a_i.target.slot == m_i.target.slot);
    if (m_i.valid) {leaves_q, left_slot_q} <= {waiting_q[m_i.thread], slot_q[m_i.thread]};

    wake_o <= '0;
    for (int unsigned t = 0; t < Threads; t++)
      if (asleep_q[t] && serves_i[slot_q[t]]) {asleep_q[t], wake_o[t]} <= 2'b01;

    if (a_i.valid && !is_void_i) begin
      awaited_o <= still_awaited() | (pauses_i ? slots_t'(1) << index_t'(a_i.target.slot) : '0);
      for (int unsigned t = 0; t < Threads; t++) begin
        if (a_i.thread == thread_t'(t)) begin
          slot_q[t]                   <= index_t'(a_i.target.slot);
          {waiting_q[t], asleep_q[t]} <= {2{pauses_i && !a_crowded_o}};
          wake_o[t]                   <= 1'b0;
        end
      end
    end

    if (!rst_ni) {awaited_o, waiting_q, asleep_q, wake_o} <= '0;
  end
endmodule

// Remembers which port, timer or clock block each thread is paused on, and wakes it.
//
// Contract: a thread is a waiter from its pause until its next command, or until it takes an event.
// Latency:  1 cycle from serves_i to wake_o, which pulses once for each pause.
module weft_waiters
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Slots   = 48
) (
  input  logic clk_i,
  input  logic rst_ni,

  input  logic    command_i,  // any but OpTake, in A
  input  logic    can_wait_i, // it names a slot
  input  thread_t thread_i,
  input  slot_t   slot_i,
  input  logic    pauses_i,   // on that slot
  input  logic    fired_i,
  output logic    crowded_o,  // another thread is paused on that slot

  input  logic [Slots-1:0] serves_i,  // the slot's waiter would not pause now
  output logic [Slots-1:0] awaited_o,
  output threads_t         wake_o
);
  typedef logic [Slots-1:0] slots_t;

  slots_t slot_q[Threads];
  threads_t waiting_q, asleep_q;

  always_comb begin
    awaited_o = '0;
    for (int unsigned t = 0; t < Threads; t++) if (waiting_q[t]) awaited_o |= slot_q[t];
  end

  // A waiter's own next command is the one that it paused on.
  assign crowded_o = command_i && can_wait_i && !waiting_q[thread_i] &&
      (awaited_o & slots_t'(1) << slot_i) != '0;

  always_ff @(posedge clk_i) begin
    wake_o <= '0;
    for (int unsigned t = 0; t < Threads; t++) begin
      if (asleep_q[t] && (slot_q[t] & serves_i) != '0) {asleep_q[t], wake_o[t]} <= 2'b01;
    end

    if (command_i || fired_i) begin
      for (int unsigned t = 0; t < Threads; t++) begin
        if (thread_i == thread_t'(t)) begin
          waiting_q[t] <= pauses_i && !crowded_o;
          asleep_q[t]  <= pauses_i && !crowded_o;
          wake_o[t]    <= 1'b0;
        end
      end
    end

    if (!rst_ni) {waiting_q, asleep_q, wake_o} <= '0;
  end

  for (genvar t = 0; t < Threads; t++) begin : gen_threads
    always_ff @(posedge clk_i) begin
      if (command_i && thread_i == thread_t'(t)) slot_q[t] <= slots_t'(1) << slot_i;
    end
  end
endmodule

// Locks. A release hands the lock to the first waiter above its holder, on the same edge. That
// thread is marked `released` and woken, and its IN completes when it asks again.
module weft_locks
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Locks   = 4   // 1 to 16
) (
  input  logic     clk_i,
  input  logic     rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  command_t m_i,  // Each unit reads only some fields of a command.
  input  command_t a_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic     m_goes_on_i,
  input  logic     a_fires_i,  // The command takes an event.
  output reply_t   a_reply_o,

  output threads_t wake_o,
  output threads_t released_o
);
  localparam int unsigned IndexBits = Locks > 1 ? $clog2(Locks) : 1;
  typedef logic [IndexBits-1:0] index_t;
  typedef logic [Locks-1:0] locks_t;
  typedef logic [Threads-1:0] crowd_t;  // a set of this core's threads

  // The instruction in A, if it is for a lock.
  typedef struct packed {
    logic allocates;
    logic frees;
    logic takes;
    logic releases;
  } action_t;

  locks_t in_use_q, held_q;
  crowd_t above_holder[2**IndexBits];  // the threads that come first when it is released
  crowd_t waiting_q, released_q, wake_q, caller, line;
  index_t [Threads-1:0] wanted_q;
  crowd_t wants_released_q;  // The instruction in A releases the lock that is its wanted_q.

  action_t action_q;
  index_t lock;
  logic was_released;

  assign lock         = index_t'(a_i.target.number);
  assign caller       = crowd_t'(a_i.caller);
  assign was_released = (released_q & caller) != '0;
  assign line         = waiting_q & wants_released_q;
  assign wake_o       = threads_t'(wake_q);
  assign released_o   = threads_t'(released_q);

  // Those of the lock's waiters among whom the lowest is next.
  function automatic crowd_t first_in_line();
    return (line & above_holder[lock]) != '0 ? line & above_holder[lock] : line;
  endfunction

  always_comb begin
    a_reply_o = '0;
    if (action_q.allocates) begin
      if (in_use_q != '1)
        a_reply_o.result = identifier(TypeLock, 4'(index_t'(lowest(~16'(in_use_q)))));
    end else if (a_i.unit.lock) begin
      a_reply_o.result = identifier(TypeLock, 4'(lock));
      if (!was_released) begin
        a_reply_o.pauses  = action_q.takes && held_q[lock];
        a_reply_o.illegal = !in_use_q[lock] || action_q == '0 || (action_q.frees && held_q[lock]);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    action_q <= '0;
    if (m_i.unit.lock && m_goes_on_i) begin
      action_q <= '{
        allocates: m_i.op == OpGetr,
        frees: m_i.op == OpFreer,
        takes: m_i.op == OpIn,
        releases: m_i.op == OpOut
      };
    end

    // Every thread that is not waiting takes the lock's number, which saves choosing one.
    if (m_i.unit.lock || a_i.unit.lock) begin
      for (int unsigned t = 0; t < Threads; t++) begin
        automatic index_t wanted = waiting_q[t] ? wanted_q[t] : lock;

        wants_released_q[t] <= wanted == index_t'(m_i.target.number);
        wanted_q[t]         <= wanted;
      end
    end
    if (!m_i.unit.lock || !m_goes_on_i || m_i.op != OpOut) wants_released_q <= '0;

    wake_q <= '0;
    // A thread that takes an event waits no more.
    if (a_fires_i) waiting_q <= waiting_q & ~caller;

    if (a_i.unit.lock) begin : act
      automatic crowd_t first = first_in_line();
      automatic crowd_t above_heir = crowd_t'(above_lowest(16'(first)));
      automatic crowd_t heir = first & ~above_heir;
      automatic crowd_t above_caller = crowd_t'(above_lowest(16'(caller)));
      automatic logic asks = action_q.takes && !was_released;

      if (action_q.allocates) in_use_q <= in_use_q | locks_t'(only_lowest(~16'(in_use_q)));
      if (action_q.frees && !held_q[lock]) in_use_q[lock] <= 1'b0;
      if (asks) held_q[lock] <= in_use_q[lock];
      if (action_q.releases) held_q[lock] <= line != '0;
      if (action_q.releases || (asks && !held_q[lock]))
        above_holder[lock] <= above_heir | (action_q.takes ? above_caller : '0);

      wake_q     <= heir;
      released_q <= released_q & ~(action_q.takes ? caller : '0) | heir;
      waiting_q  <= waiting_q & ~heir | (asks && held_q[lock] ? caller : '0);
    end

    if (!rst_ni) {in_use_q, held_q, waiting_q, released_q, wake_q} <= '0;
  end

  HeldLocksAreInUse: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (held_q & ~in_use_q) == '0);
  ReleasedThreadsAskAgain: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (a_i.unit.lock && was_released) -> action_q.takes);
endmodule

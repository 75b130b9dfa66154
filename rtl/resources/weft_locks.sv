// Locks. A release hands the lock to the first waiter after its holder, on the same edge. That
// thread is released, as from a barrier, and its IN completes when it asks again.
//
// A command changes one lock at most, so the waiters and the holders are in RAM.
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
  input  logic     a_fires_i,        // The command takes an event.
  input  logic     a_is_released_i,  // Its thread has been handed the lock.
  output reply_t   a_reply_o,
  output threads_t a_heir_o          // the thread that it hands the lock to
);
  localparam int unsigned IndexBits = Locks > 1 ? $clog2(Locks) : 1;
  typedef logic [IndexBits-1:0] index_t;
  typedef logic [2**IndexBits-1:0] locks_t;
  typedef logic [Threads-1:0] members_t;  // a set of this core's threads

  localparam locks_t AllLocks = locks_t'((1 << Locks) - 1);

  // The instruction in A, if it is for a lock.
  typedef struct packed {
    logic allocates;
    logic frees;
    logic takes;
    logic releases;
  } action_t;

  locks_t in_use_q, held_q, free_locks;
  // These two mean something only while the lock is held.
  members_t waiters[2**IndexBits], holders[2**IndexBits];
  index_t last_locks[MaxThreads];  // the one that each thread last named

  action_t action_q;
  index_t lock_q;  // the one that the command names, or else the one that its thread may wait for
  members_t caller, line, heir;
  logic is_held, asks;

  // The first of a group after one thread, round robin. The borrow of a subtraction runs from that
  // thread up to the next that is in the group.
  function automatic members_t first_after(members_t thread, members_t group);
    members_t [1:0] laps = {group, group} - (2 * Threads)'({thread, 1'b0});
    return group & ~(laps[0] & laps[1]);
  endfunction

  assign free_locks = AllLocks & ~in_use_q;
  assign caller     = members_t'(a_i.caller);
  assign line       = waiters[lock_q];
  assign is_held    = held_q[lock_q];
  assign asks       = action_q.takes && !a_is_released_i;
  assign a_heir_o   = threads_t'(heir);

  always_comb begin
    {a_reply_o, heir} = '0;
    if (action_q.releases && is_held) heir = first_after(holders[lock_q], line);

    if (action_q.allocates) begin
      if (free_locks != '0) a_reply_o.result = identifier(TypeLock, lowest(16'(free_locks)));
    end else if (a_i.unit.lock) begin
      a_reply_o.result  = identifier(TypeLock, 4'(lock_q));
      a_reply_o.pauses  = asks && is_held;
      a_reply_o.illegal = !a_is_released_i &&
          (!in_use_q[lock_q] || action_q == '0 || (action_q.frees && is_held));
    end
  end

  always_ff @(posedge clk_i) begin
    lock_q   <= m_i.unit.lock ? index_t'(m_i.target.number) : last_locks[m_i.thread];
    action_q <= '0;
    if (m_i.unit.lock && m_goes_on_i) begin
      action_q <= '{
        allocates: m_i.op == OpGetr,
        frees: m_i.op == OpFreer,
        takes: m_i.op == OpIn,
        releases: m_i.op == OpOut
      };
    end

    // A thread that takes an event waits no more.
    if (asks || action_q.releases || a_fires_i)
      waiters[lock_q] <= is_held ? line & ~heir & ~caller | (asks ? caller : '0) : '0;
    if (action_q.releases || (asks && !is_held))
      holders[lock_q] <= action_q.releases ? heir : caller;
    if (action_q.takes) last_locks[a_i.thread] <= lock_q;

    if (action_q.allocates) in_use_q <= in_use_q | locks_t'(only_lowest(16'(free_locks)));
    if (action_q.frees && !is_held) in_use_q[lock_q] <= 1'b0;
    if (asks) held_q[lock_q] <= in_use_q[lock_q];
    if (action_q.releases && line == '0) held_q[lock_q] <= 1'b0;
    if (!rst_ni) {in_use_q, held_q} <= '0;
  end

  HeldLocksAreInUse: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (held_q & ~in_use_q) == '0);
  OneThreadInherits: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (action_q.releases && is_held && line != '0) -> $countones(heir) == 1);
  ReleasedThreadsAskAgain: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (a_i.unit.lock && a_is_released_i) -> action_q.takes);
endmodule

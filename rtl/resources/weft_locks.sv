// Locks. A release hands the lock to the first waiter above its holder, on the same edge; that
// thread is woken, and its IN completes when it asks again.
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
  input  command_t a_i,  // Each unit reads only some fields of a command.
  // verilator lint_on UNUSEDSIGNAL
  input  logic     fires_i,  // The command takes an event.

  output reply_t   reply_o,
  output threads_t wake_o,
  output threads_t released_o
);
  localparam int unsigned IndexWidth = Locks > 1 ? $clog2(Locks) : 1;
  localparam threads_t AllThreads = threads_t'((1 << Threads) - 1);
  typedef logic [IndexWidth-1:0] lock_t;

  logic [Locks-1:0] in_use_q, held_q;
  threads_t [Locks-1:0] above_holder_q;
  threads_t waiting_q;
  lock_t [MaxThreads-1:0] wanted_q;

  logic selected, was_released;
  lock_t lock;

  assign selected     = a_i.valid && a_i.target.kind == KindLock;
  assign lock         = lock_t'(a_i.target.number);
  assign was_released = released_o[a_i.thread];

  function automatic threads_t waiters();
    threads_t threads;
    for (int unsigned t = 0; t < MaxThreads; t++) threads[t] = waiting_q[t] && wanted_q[t] == lock;
    return threads;
  endfunction

  function automatic threads_t heir();
    threads_t above = waiters() & above_holder_q[lock];
    return above != '0 ? only_lowest(above) : only_lowest(waiters());
  endfunction

  function automatic threads_t above_heir();
    threads_t above = waiters() & above_holder_q[lock];
    return above != '0 ? above_lowest(above) : above_lowest(waiters());
  endfunction

  function automatic logic [3:0] first_free();
    return lowest(~16'(in_use_q));
  endfunction

  always_comb begin
    reply_o = '0;
    if (selected) begin
      if (a_i.op == OpGetr) begin
        if (in_use_q != '1) reply_o.result = identifier(TypeLock, first_free());
      end else begin
        reply_o.result = identifier(TypeLock, a_i.target.number);
        reply_o.pauses = !was_released && a_i.op == OpIn && held_q[lock];
        reply_o.illegal = !was_released && (!in_use_q[lock] ||
            !(a_i.op inside {OpIn, OpOut} || (a_i.op == OpFreer && !held_q[lock])));
      end
    end
  end

  always_ff @(posedge clk_i) begin
    wake_o <= '0;
    // A thread that takes an event waits no more.
    if (fires_i) waiting_q <= waiting_q & ~only(a_i.thread);
    if (selected) begin
      if (was_released) begin
        released_o <= released_o & ~only(a_i.thread);
      end else if (a_i.op == OpGetr) begin
        if (in_use_q != '1) in_use_q[lock_t'(first_free())] <= 1'b1;
      end else if (a_i.op == OpFreer) begin
        if (!held_q[lock]) in_use_q[lock] <= 1'b0;
      end else if (a_i.op == OpIn) begin
        wanted_q[a_i.thread] <= lock;
        held_q[lock]         <= in_use_q[lock];
        if (held_q[lock]) waiting_q <= (waiting_q | only(a_i.thread)) & AllThreads;
      end else if (a_i.op == OpOut) begin
        held_q[lock] <= waiters() != '0;
        wake_o       <= heir();
        waiting_q    <= waiting_q & ~heir();
        released_o   <= released_o | heir();
      end
      if (!was_released && (a_i.op == OpOut || (a_i.op == OpIn && !held_q[lock])))
        above_holder_q[lock] <= a_i.op == OpOut ? above_heir() : ~threads_t'(1) << a_i.thread;
    end

    if (!rst_ni) {in_use_q, held_q, waiting_q, released_o, wake_o} <= '0;
  end
endmodule

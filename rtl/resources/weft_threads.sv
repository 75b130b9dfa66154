// Allocates threads and synchronisers, and runs their barriers.
//
// A barrier opens on the edge of its last arrival. Each thread that it frees is marked `released`
// and woken, and its instruction completes when it asks again, whatever has happened since. A
// thread that is handed a lock is released in the same way.
module weft_threads
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Syncs   = 7,
  parameter bit          Sleeps  = 1'b0  // It stands still while it has no instruction.
) (
  input  logic     clk_i,
  input  logic     rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  command_t m_i,  // Each unit reads only some fields of a command.
  input  command_t a_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic     m_goes_on_i,
  input  logic     a_fires_i,        // The command takes an event.
  input  threads_t a_heir_i,         // It hands this thread a lock.
  output logic     a_is_released_o,  // Its own thread is released.
  output reply_t   a_reply_o,
  output thread_t  a_target_o,       // the thread whose register it writes

  output threads_t in_use_o,
  output threads_t start_o,
  output threads_t wake_o,
  output threads_t running_o,  // allocated, and not parked
  output threads_t released_o
);
  localparam int unsigned SyncBits = Syncs > 1 ? $clog2(Syncs) : 1;
  typedef logic [SyncBits-1:0] sync_t;
  typedef logic [2**SyncBits-1:0] syncs_t;

  localparam threads_t AllThreads = threads_t'((1 << Threads) - 1);
  localparam syncs_t AllSyncs = syncs_t'((1 << Syncs) - 1);

  // The instruction in A, if it is for a thread or a synchroniser.
  typedef struct packed {
    logic gets_sync;
    logic frees_sync;
    logic gets_slave;       // GETST
    logic awaits_slaves;    // MSYNC or MJOIN
    logic joins;            // MJOIN
    logic gets_thread;
    logic frees_thread;     // FREER
    logic frees_itself;     // FREET
    logic starts;
    logic parks;            // SSYNC
    logic writes_pc;
    logic writes_parked;    // a register of a parked thread, or its pc
    logic writes_any;       // a register of any thread
    logic writes_master;
  } action_t;

  typedef struct packed {
    logic  is_slave;
    sync_t sync;
  } membership_t;

  // What a thread's last command here, or its last event, left it doing.
  typedef struct packed {
    logic  waits;  // as the master of this barrier, unless it has been released since
    logic  joins;
    sync_t sync;
  } barrier_t;

  // What the instruction in A does.
  typedef struct packed {
    threads_t allocate;
    threads_t free;
    threads_t go_on;     // parked threads that it starts or resumes
    threads_t resume;    // a master that it lets go
    logic     stops;     // It parks or frees its own thread.
    logic     waits;     // as a master
    logic     restarts;  // It gives the parked thread that it names a new pc.
    logic     has_no_slaves;
  } effect_t;

  threads_t allocated_q, running_q, released_q, start_q, wake_q;
  threads_t fresh_q;  // It goes on from a new pc, and not from an SSYNC.
  membership_t [MaxThreads-1:0] membership_q;  // of an allocated thread
  syncs_t syncs_in_use_q;
  thread_t masters[2**SyncBits];
  logic [$bits(barrier_t)-1:0] barriers[MaxThreads];

  action_t action_q;
  sync_t sync_q;  // the one that the instruction names, or else its caller's
  thread_t master_q;
  logic is_master_q, is_slave_q;  // the caller is that master; it is a slave

  logic selected, is_released;
  threads_t named, free_threads;
  syncs_t free_syncs;
  effect_t effect;

  assign selected     = a_i.unit.thread || a_i.unit.sync;
  assign is_released  = released_q[a_i.thread];
  assign named        = only(thread_t'(a_i.target.number)) & AllThreads;
  assign free_threads = AllThreads & ~allocated_q;
  assign free_syncs   = AllSyncs & ~syncs_in_use_q;

  assign a_is_released_o = is_released;
  assign in_use_o        = allocated_q;
  assign start_o         = start_q;
  assign wake_o          = wake_q;
  assign running_o       = running_q;
  assign released_o      = released_q;

  always_ff @(posedge clk_i) begin
    if (m_i.valid || !Sleeps) begin : decode
      automatic membership_t caller = membership_q[m_i.thread];
      automatic sync_t sync = m_i.unit.sync ? sync_t'(m_i.target.number) : caller.sync;

      action_q <= '{
        gets_sync: m_i.unit.sync && m_i.op == OpGetr,
        frees_sync: m_i.unit.sync && m_i.op == OpFreer,
        gets_slave: m_i.unit.sync && m_i.op == OpGetst,
        awaits_slaves: m_i.unit.sync && m_i.op inside {OpMsync, OpMjoin},
        joins: m_i.unit.sync && m_i.op == OpMjoin,
        gets_thread: m_i.unit.thread && m_i.op == OpGetr,
        frees_thread: m_i.unit.thread && m_i.op == OpFreer,
        frees_itself: m_i.op == OpFreet,
        starts: m_i.unit.thread && m_i.op == OpStart,
        parks: m_i.op == OpSsync,
        writes_pc: m_i.unit.thread && m_i.op == OpInitPc,
        writes_parked: m_i.unit.thread && m_i.op inside {OpInitPc, OpInitReg},
        writes_any: m_i.unit.thread && m_i.op == OpSetReg,
        writes_master: m_i.op == OpSetMasterReg
      };
      sync_q <= sync;
      // A synchroniser that is being allocated now is not this caller's.
      master_q    <= masters[sync];
      is_master_q <= syncs_in_use_q[sync_t'(m_i.target.number)] && masters[sync] == m_i.thread;
      is_slave_q  <= caller.is_slave;
    end
    if (!m_goes_on_i) action_q <= '0;
  end

  typedef struct packed {
    reply_t  reply;
    thread_t target;
    effect_t effect;
  } answer_t;

  function automatic answer_t answer();
    answer_t a = '0;
    barrier_t barrier = barriers[master_q];
    thread_t number = thread_t'(a_i.target.number);
    logic is_parked = allocated_q[number] && !running_q[number];
    logic is_loose = is_parked && !membership_q[number].is_slave;  // parked, and in no group
    logic is_master = syncs_in_use_q[sync_q] && is_master_q;
    logic master_waits = barrier.waits && barrier.sync == sync_q && !released_q[master_q];
    threads_t slaves = '0;
    logic all_arrive, opens;

    for (int unsigned t = 0; t < Threads; t++)
      slaves[t] = allocated_q[t] && membership_q[t].is_slave && membership_q[t].sync == sync_q;
    all_arrive = (slaves & running_q & ~(action_q.parks ? a_i.caller : '0)) == '0;

    a.target = action_q.writes_master && is_slave_q ? master_q : number;
    if (!a_i.unit.thread) a.target = '0;
    a.reply.illegal = (selected && action_q == '0) ||
        (action_q.frees_sync && (!syncs_in_use_q[sync_q] || slaves != '0)) ||
        ((action_q.gets_slave || (action_q.awaits_slaves && !is_released)) && !is_master) ||
        ((action_q.frees_thread || action_q.starts) && !is_loose) ||
        (action_q.writes_parked && !is_parked) ||
        (action_q.frees_itself && is_slave_q) ||
        (action_q.writes_any && !allocated_q[number]);

    if (action_q.gets_sync && free_syncs != '0)
      a.reply.result = identifier(TypeSync, lowest(16'(free_syncs)));
    if ((action_q.gets_thread || action_q.gets_slave) && free_threads != '0)
      a.reply.result |= identifier(TypeThread, lowest(16'(free_threads)));
    if (action_q.gets_thread || (action_q.gets_slave && is_master))
      a.effect.allocate = threads_t'(only_lowest(16'(free_threads)));

    a.effect.stops = action_q.frees_itself && !is_slave_q;
    if (a.effect.stops || (action_q.frees_thread && is_loose)) a.effect.free = named;
    if (action_q.starts && is_loose) a.effect.go_on = named;
    a.effect.restarts      = action_q.writes_pc && is_parked;
    a.effect.has_no_slaves = slaves == '0;

    // The barrier.
    if (is_released) return a;
    opens = all_arrive &&
        ((action_q.awaits_slaves && is_master) || (action_q.parks && is_slave_q && master_waits));
    a.effect.waits = action_q.awaits_slaves && is_master && !all_arrive;
    a.effect.stops |= action_q.parks;
    a.reply.pauses = action_q.parks || a.effect.waits;
    if (opens && (action_q.parks ? barrier.joins : action_q.joins)) a.effect.free |= slaves;
    else if (opens) a.effect.go_on |= slaves;
    if (opens && action_q.parks) a.effect.resume = only(master_q) & AllThreads;
    return a;
  endfunction

  always_comb begin
    answer_t a;

    a = '0;
    if (selected || !Sleeps) a = answer();
    {a_reply_o, a_target_o, effect} = a;
  end

  always_ff @(posedge clk_i) begin : release_threads
    automatic threads_t releases = effect.go_on & ~fresh_q | effect.resume | a_heir_i;
    automatic threads_t asks_again = selected || a_i.unit.lock ? a_i.caller : '0;

    start_q    <= effect.go_on & fresh_q;
    wake_q     <= releases;
    released_q <= (released_q & ~asks_again | releases) & AllThreads;
    if (!rst_ni) {start_q, wake_q, released_q} <= '0;
  end

  always_ff @(posedge clk_i) begin
    // A master that takes an event waits no more.
    if (selected || a_fires_i) barriers[a_i.thread] <= {effect.waits, action_q.joins, sync_q};

    if (selected || !Sleeps) begin : act
      automatic sync_t new_sync = sync_t'(lowest(16'(free_syncs)));

      allocated_q <= (allocated_q | effect.allocate) & ~effect.free;
      running_q   <= running_q & ~(effect.stops ? a_i.caller : '0) | effect.go_on;
      fresh_q     <= (fresh_q | free_threads | (effect.restarts ? named : '0)) & ~effect.go_on;
      // Every free thread takes the membership, which saves choosing one.
      for (int unsigned t = 0; t < Threads; t++)
        if (!allocated_q[t]) membership_q[t] <= '{is_slave: action_q.gets_slave, sync: sync_q};

      if (action_q.gets_sync && free_syncs != '0) begin
        masters[new_sync] <= a_i.thread;
        syncs_in_use_q    <= syncs_in_use_q | syncs_t'(only_lowest(16'(free_syncs)));
      end
      if (action_q.frees_sync && effect.has_no_slaves) syncs_in_use_q[sync_q] <= 1'b0;
    end

    for (int unsigned t = Threads; t < MaxThreads; t++) begin
      {allocated_q[t], running_q[t], fresh_q[t]} <= '0;
      membership_q[t] <= '0;
    end
    if (!rst_ni) begin
      allocated_q     <= only('0);
      running_q       <= only('0);
      membership_q[0] <= '0;
      {fresh_q, syncs_in_use_q} <= '0;
    end
  end

  OnlyAllocatedThreadsRun: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (running_q & ~allocated_q) == '0);
  ReleasedThreadsRun: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (released_q & ~running_q) == '0);
  ReleasedThreadsAskAgain: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (selected && is_released) -> (action_q.parks || action_q.awaits_slaves));
endmodule

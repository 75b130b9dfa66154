// Allocates threads and synchronisers, and runs their barriers.
//
// A barrier opens on the edge of its last arrival. Each thread that it frees is marked `released`
// and woken, and its instruction completes when it asks again, whatever has happened since.
module weft_threads
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Syncs   = 7
) (
  input  logic     clk_i,
  input  logic     rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  command_t m_i,  // Each unit reads only some fields of a command.
  input  command_t a_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic     fires_i,  // The command in A takes an event.

  output reply_t   reply_o,
  output thread_t  target_o,
  output threads_t wake_o,
  output threads_t in_use_o,
  output threads_t start_o,
  output threads_t may_fire_o
);
  localparam int unsigned MaxSyncs = 8;
  typedef logic [$clog2(MaxSyncs)-1:0] sync_t;
  typedef logic [MaxSyncs-1:0] syncs_t;

  localparam threads_t AllThreads = threads_t'((1 << Threads) - 1);
  localparam syncs_t AllSyncs = syncs_t'((1 << Syncs) - 1);

  // What the command in A does.
  typedef struct packed {
    threads_t allocate;
    threads_t free;
    threads_t park;
    threads_t go_on;     // parked threads that it starts or resumes
    threads_t resume;    // a master that it lets go
    threads_t restart;   // given a new pc
    syncs_t   get_sync;
    syncs_t   free_sync;
    syncs_t   await;
  } effect_t;

  threads_t allocated_q, parked_q, slave_q, fresh_q, released_q;
  sync_t [MaxThreads-1:0] sync_of_q;
  syncs_t in_use_q, awaited_q, joining_q;
  thread_t [MaxSyncs-1:0] master_q;
  sync_t sync_q;  // that of the command in A: the one it names, or else its caller's

  logic selected;
  effect_t effect;

  assign selected   = a_i.valid && a_i.target.kind inside {KindThread, KindSync};
  assign in_use_o   = allocated_q;
  assign may_fire_o = allocated_q & ~parked_q & ~released_q;

  function automatic syncs_t mastered_by(thread_t thread);
    syncs_t syncs;
    for (int unsigned s = 0; s < MaxSyncs; s++) syncs[s] = master_q[s] == thread;
    return syncs;
  endfunction

  always_comb begin
    threads_t caller, named, free_threads, slaves;
    syncs_t sync, free_syncs;
    logic is_master, is_parked, is_slave, all_arrived;

    {reply_o, effect, target_o} = '0;
    {caller, named, free_threads, slaves, sync, free_syncs} = '0;
    {is_master, is_parked, is_slave, all_arrived} = '0;
    if (selected) begin
      caller       = only(a_i.thread);
      named        = only(thread_t'(a_i.target.number));
      sync         = syncs_t'(1) << sync_q;
      free_threads = AllThreads & ~allocated_q;
      free_syncs   = AllSyncs & ~in_use_q;
      for (int unsigned t = 0; t < MaxThreads; t++)
        slaves[t] = slave_q[t] && sync_of_q[t] == sync_q;
      is_master   = (sync & in_use_q & mastered_by(a_i.thread)) != '0;
      is_parked   = (named & parked_q) != '0;
      is_slave    = (named & slave_q) != '0;
      all_arrived = (slaves & ~parked_q & ~(a_i.op == OpSsync ? caller : '0)) == '0;
      target_o    = thread_t'(a_i.target.number);

      if ((caller & released_q) != '0) begin
        reply_o = '0;
      end else if (a_i.op == OpGetr && a_i.target.kind == KindSync) begin
        if (free_syncs != '0) begin
          effect.get_sync = only_lowest(free_syncs);
          reply_o.result  = identifier(TypeSync, lowest(16'(free_syncs)));
        end
      end else if (a_i.op == OpGetr || (a_i.op == OpGetst && a_i.target.kind == KindSync)) begin
        reply_o.illegal = a_i.op == OpGetst && !is_master;
        if (free_threads != '0) begin
          if (!reply_o.illegal) effect.allocate = only_lowest(free_threads);
          reply_o.result = identifier(TypeThread, lowest(16'(free_threads)));
        end
      end else if (a_i.target.kind == KindSync) begin
        unique case (a_i.op)
          OpFreer: begin
            reply_o.illegal = (sync & in_use_q) == '0 || slaves != '0;
            if (slaves == '0) effect.free_sync = sync;
          end
          OpMsync, OpMjoin:
          if (!is_master) reply_o.illegal = 1'b1;
          else if (!all_arrived) {reply_o.pauses, effect.await} = {1'b1, sync};
          else if (a_i.op == OpMjoin) effect.free = slaves;
          else effect.go_on = slaves;
          default: reply_o.illegal = 1'b1;
        endcase
      end else begin
        unique case (a_i.op)
          OpInitPc:       {reply_o.illegal, effect.restart} = {!is_parked, named & parked_q};
          OpInitReg:      reply_o.illegal = !is_parked;
          OpSetReg:       reply_o.illegal = (named & allocated_q) == '0;
          OpSetMasterReg: if (is_slave) target_o = master_q[sync_q];
          OpFreet:        {reply_o.illegal, effect.free} = {is_slave, named & ~slave_q};
          OpFreer, OpStart: begin
            reply_o.illegal = !is_parked || is_slave;
            if (a_i.op == OpFreer) effect.free = named & parked_q & ~slave_q;
            else effect.go_on = named & parked_q & ~slave_q;
          end
          OpSsync: begin
            reply_o.pauses = 1'b1;
            effect.park    = caller;
            if (is_slave && all_arrived && awaited_q[sync_q]) begin
              effect.resume = only(master_q[sync_q]);
              if (joining_q[sync_q]) effect.free = slaves;
              else effect.go_on = slaves;
            end
          end
          default:        reply_o.illegal = 1'b1;
        endcase
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (m_i.valid)
      sync_q <= m_i.target.kind == KindSync ? sync_t'(m_i.target.number) : sync_of_q[m_i.thread];

    start_o     <= effect.go_on & fresh_q;
    wake_o      <= effect.go_on & ~fresh_q | effect.resume;

    // A thread that takes an event waits no more.
    if (fires_i) awaited_q <= awaited_q & ~mastered_by(a_i.thread);
    if (selected) begin
      allocated_q <= (allocated_q | effect.allocate) & ~effect.free & AllThreads;
      parked_q <= (parked_q | effect.allocate | effect.park) & ~effect.free & ~effect.go_on &
          AllThreads;
      slave_q <= (slave_q | (a_i.op == OpGetst ? effect.allocate : '0)) & ~effect.free & AllThreads;
      fresh_q <= (fresh_q | effect.allocate | effect.restart) & ~effect.go_on & AllThreads;
      released_q <= (released_q & ~only(a_i.thread) | effect.go_on & ~fresh_q | effect.resume) &
          AllThreads;
      in_use_q <= (in_use_q | effect.get_sync) & ~effect.free_sync & AllSyncs;
      awaited_q <= (awaited_q | effect.await) & AllSyncs &
          ~(effect.resume != '0 ? syncs_t'(1) << sync_q : '0);
      for (int unsigned t = 0; t < MaxThreads; t++) if (!allocated_q[t]) sync_of_q[t] <= sync_q;
      for (int unsigned s = 0; s < MaxSyncs; s++) begin
        if (!in_use_q[s]) master_q[s] <= a_i.thread;
        if (!awaited_q[s]) joining_q[s] <= a_i.op == OpMjoin;
      end
    end

    if (!rst_ni) begin
      allocated_q <= only('0);
      {parked_q, slave_q, fresh_q, released_q, in_use_q, awaited_q} <= '0;
      {start_o, wake_o} <= '0;
    end
  end
endmodule

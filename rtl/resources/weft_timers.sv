// The reference counter and the timers that read it. It steps with each rise of the reference
// clock. Software reads its low 32 bits with IN, and bits 62:31 with GETTS.
//
// One subtractor serves all timers: it finds the sign of now - data when the data is set. After
// that the sign changes only when the low 31 bits of the two meet, which each timer watches for.
module weft_timers
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
#(
  parameter  int unsigned Timers    = 10,    // 1 to 16
  parameter  logic [31:0] ResetTime = '0,
  parameter  bit          Sleeps    = 1'b0,  // They stand still while all are free.
  localparam type         timers_t  = logic [Timers-1:0]
) (
  input logic clk_i,
  input logic rst_ni,
  input logic reference_rises_i,

  // verilator lint_off UNUSEDSIGNAL
  input  command_t   m_i,  // Each unit reads only some fields of a command.
  input  command_t   a_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic       m_goes_on_i,
  output reply_t     a_reply_o,
  output timers_t    a_pauses_o,
  output logic       a_allocates_o,  // GETR takes this timer:
  output logic [3:0] a_allocated_o,

  output logic [31:0] now_o,
  output logic        in_use_o,
  output timers_t     ready_o   // also while the timer is free, which wakes its waiter
);
  localparam int unsigned IndexBits = Timers > 1 ? $clog2(Timers) : 1;
  localparam bit ReadsCopy = Timers > 2;  // That costs less than a multiplexer.
  typedef logic [IndexBits-1:0] index_t;

  // The instruction in A, if it is for a timer.
  typedef struct packed {
    logic allocates;
    logic frees;
    logic reads_now;
    logic reads_wraps;
    logic reads_data;
    logic sets_data;
    logic sets_condition;
    logic sets_up_event;  // which is left to the event logic
  } action_t;

  // The counter as it will be in two cycles, as it will be in one, and as it is.
  logic [62:0] next_q, soon_q;
  logic [31:0] now_q;
  // What IN and GETTS give, or else 0. A flip-flop's own reset does that for nothing.
  logic [31:0] read_now_q, read_wraps_q;

  timers_t in_use_q, after_q;
  timers_t reached_q, level_q;  // now - data is not negative; its low 31 bits are 0
  logic [Timers-1:0][31:0] data_q;
  logic [31:0] readable_data[2**IndexBits];  // a copy in LUT RAM

  action_t action_q;
  logic [31:0] new_gap_q;  // now - data, as it will be when the instruction has acted
  index_t number;
  timers_t named;

  assign number        = index_t'(a_i.target.number);
  assign named         = a_i.unit.timer ? in_use_q & timers_t'(1) << number : '0;
  assign now_o         = now_q;
  assign in_use_o      = in_use_q != '0;
  assign ready_o       = ~after_q | reached_q & ~level_q;
  assign a_pauses_o    = action_q.reads_now ? named & ~ready_o : '0;
  assign a_allocates_o = action_q.allocates && in_use_q != '1;

  always_comb begin
    {a_reply_o, a_allocated_o} = '0;
    if (a_i.unit.timer) begin
      a_allocated_o     = 4'(index_t'(lowest(~16'(in_use_q))));
      a_reply_o.illegal = action_q == '0 || (!action_q.allocates && named == '0);
      a_reply_o.pauses  = a_pauses_o != '0;
      if (a_allocates_o) a_reply_o.result = identifier(TypeTimer, a_allocated_o);
    end
    a_reply_o.result |= read_now_q | read_wraps_q;
    if (action_q.reads_data) a_reply_o.result |= ReadsCopy ? readable_data[number] : data_q[number];
  end

  always_ff @(posedge clk_i) begin
    if (m_i.unit.timer || !Sleeps) new_gap_q <= next_q[31:0] - m_i.data;
    {action_q, read_now_q, read_wraps_q} <= '0;
    if (m_i.unit.timer && m_goes_on_i) begin
      if (m_i.op == OpIn) read_now_q <= soon_q[31:0];
      if (m_i.op == OpGetts) read_wraps_q <= soon_q[62:31];
      action_q <= '{
        allocates: m_i.op == OpGetr,
        frees: m_i.op == OpFreer,
        reads_now: m_i.op == OpIn,
        reads_wraps: m_i.op == OpGetts,
        reads_data: m_i.op == OpGetd,
        sets_data: m_i.op == OpSetd,
        sets_condition: m_i.setting.condition && m_i.data[5:3] inside {CondNone, CondAfter},
        sets_up_event: m_i.op inside {OpSetv, OpSetev, OpEet, OpEef} || m_i.setting.event_mode
      };
    end
  end

  always_ff @(posedge clk_i) begin
    now_q  <= soon_q[31:0];
    soon_q <= next_q;
    if (reference_rises_i) next_q <= next_q + 63'd1;

    if (!rst_ni) begin
      now_q  <= ResetTime;
      soon_q <= 63'(ResetTime);
      next_q <= 63'(ResetTime) + 63'd1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!Sleeps || in_use_o) begin
      for (int unsigned i = 0; i < Timers; i++) begin
        level_q[i] <= soon_q[30:0] == data_q[i][30:0];
        if (soon_q[30:0] == data_q[i][30:0]) reached_q[i] <= soon_q[31] == data_q[i][31];
      end
    end

    if (a_i.unit.timer) begin : act
      // The data of GETR is 0. Every free timer takes it, which saves choosing one.
      automatic timers_t loaded = action_q.allocates ? ~in_use_q : action_q.sets_data ? named : '0;
      automatic index_t written = action_q.allocates ? index_t'(a_allocated_o) : number;

      for (int unsigned i = 0; i < Timers; i++) begin
        if (loaded[i]) begin
          data_q[i]    <= a_i.data;
          reached_q[i] <= !new_gap_q[31];
          level_q[i]   <= new_gap_q[30:0] == '0;
        end
      end
      if (a_allocates_o || action_q.sets_data) readable_data[written] <= a_i.data;

      if (action_q.allocates) in_use_q <= in_use_q | timers_t'(only_lowest(~16'(in_use_q)));
      if (action_q.frees) {in_use_q, after_q} <= {in_use_q & ~named, after_q & ~named};
      if (action_q.sets_condition)
        after_q <= a_i.data[5:3] == CondAfter ? after_q | named : after_q & ~named;
    end

    if (!rst_ni) {in_use_q, after_q} <= '0;
  end

  FreeTimersAreReady: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (~in_use_q & ~ready_o) == '0);
endmodule

// The reference counter and the timers that read it. It steps with each rise of the reference
// clock. Software reads its low 32 bits with IN, and bits 62:31 with GETTS.
//
// A timer compares its data with the time of the next cycle, so SETD writes it a cycle early, in M.
module weft_timers
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
#(
  parameter  int unsigned Timers    = 10,    // 1 to 16
  parameter  logic [31:0] ResetTime = '0,
  parameter  bit          Sleeps    = 1'b0,  // They stand still while they have nothing to do.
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

  // The instruction in A, if it is for a timer.
  typedef struct packed {
    logic allocates;
    logic frees;
    logic waits;
    logic sets_condition;
    logic does_no_more;  // It has done its work in M, or leaves that to the event logic.
  } action_t;

  logic rose_q;
  logic [62:0] next_q;  // the counter as it will be in the next cycle
  logic [31:0] now_q;

  timers_t in_use_q, in_use_d, after_q, after_d, ready_q;
  logic [31:0] data_q[Timers];

  action_t action_q;
  timers_t m_named, named_q, named;
  // What IN, GETTS and GETD give, or else 0. A flip-flop's own reset does that for nothing.
  logic [31:0] read_now_q, read_wraps_q, read_data_q[Timers];

  // Whether now - data, read as signed, is above 0. That is the sign of data - now, except at
  // exactly half the range. The top bits differ there, and then 1 more is subtracted.
  function automatic logic is_after(logic [31:0] now, logic [31:0] data);
    return 1'(({data, data[31] == now[31]} - {now, 1'b1}) >> 32);
  endfunction

  assign m_named = timers_t'(m_i.unit.timer && m_goes_on_i) << m_i.target.number[IndexBits-1:0];
  assign named   = named_q & in_use_q;

  assign now_o         = now_q;
  assign in_use_o      = in_use_q != '0;
  assign ready_o       = ready_q;
  assign a_pauses_o    = action_q.waits ? named_q & ~ready_o : '0;
  assign a_allocates_o = action_q.allocates && in_use_q != '1;

  always_comb begin
    {a_reply_o, a_allocated_o} = '0;
    {in_use_d, after_d} = {in_use_q, after_q};
    if (a_i.unit.timer || !Sleeps) begin
      a_allocated_o     = 4'(IndexBits'(lowest(~16'(in_use_q))));
      a_reply_o.illegal = a_i.unit.timer && !action_q.allocates && (action_q == '0 || named == '0);
      a_reply_o.pauses  = a_pauses_o != '0;
      a_reply_o.result  = read_now_q | read_wraps_q;
      for (int unsigned i = 0; i < Timers; i++) a_reply_o.result |= read_data_q[i];
      if (a_allocates_o) a_reply_o.result |= identifier(TypeTimer, a_allocated_o);

      if (action_q.allocates) in_use_d |= timers_t'(only_lowest(~16'(in_use_q)));
      if (action_q.frees) in_use_d &= ~named_q;
      if (action_q.sets_condition)
        after_d = a_i.data[5:3] == CondAfter ? after_q | named_q : after_q & ~named_q;
      after_d &= in_use_d;
    end
  end

  always_ff @(posedge clk_i) begin
    rose_q <= reference_rises_i || !rst_ni;
    now_q  <= next_q[31:0];
    if (rose_q) next_q <= next_q + 63'd1;
    if (!rst_ni) {now_q, next_q} <= {ResetTime, 63'(ResetTime)};
  end

  always_ff @(posedge clk_i) begin
    named_q  <= m_named;
    action_q <= '0;
    if (m_i.unit.timer && m_goes_on_i) begin
      action_q <= '{
        allocates: m_i.op == OpGetr,
        frees: m_i.op == OpFreer,
        waits: m_i.op == OpIn,
        sets_condition: m_i.setting.condition && m_i.data[5:3] inside {CondNone, CondAfter},
        does_no_more: m_i.op inside {OpGetts, OpGetd, OpSetd, OpSetv, OpSetev, OpEet, OpEef} ||
            m_i.setting.event_mode
      };
    end

    if (m_i.unit.timer || a_i.unit.timer || !Sleeps) begin : act
      automatic logic is_asked = m_i.unit.timer && m_goes_on_i;

      read_now_q   <= is_asked && m_i.op == OpIn ? next_q[31:0] : '0;
      read_wraps_q <= is_asked && m_i.op == OpGetts ? next_q[62:31] : '0;
      for (int unsigned i = 0; i < Timers; i++) begin
        read_data_q[i] <= m_named[i] && m_i.op == OpGetd ? data_q[i] : '0;
        // A free timer is kept as GETR must find it.
        if (!in_use_d[i]) data_q[i] <= '0;
        else if (m_named[i] && m_i.op == OpSetd) data_q[i] <= m_i.data;
      end
    end

    if (in_use_o || !Sleeps) begin
      for (int unsigned i = 0; i < Timers; i++)
        ready_q[i] <= !after_d[i] || is_after(next_q[31:0], data_q[i]);
    end

    {in_use_q, after_q} <= {in_use_d, after_d};
    if (!rst_ni) begin
      {in_use_q, after_q} <= '0;
      ready_q <= '1;
    end
  end

  FreeTimersAreReady: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (~in_use_q & ~ready_o) == '0);
endmodule

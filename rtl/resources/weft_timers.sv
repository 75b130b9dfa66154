// The reference counter and the timers that read it. It ticks in every second cycle.
//
// One subtractor serves all timers: it finds the sign of now - data when the data is set. After
// that the sign changes only when the low 31 bits of the two meet, which each timer watches for.
module weft_timers
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
#(
  parameter int unsigned Timers    = 10,  // 1 to 16
  parameter logic [31:0] ResetTime = '0
) (
  input  logic     clk_i,
  input  logic     rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  command_t m_i,  // Each unit reads only some fields of a command.
  input  command_t a_i,
  // verilator lint_on UNUSEDSIGNAL

  output reply_t            reply_o,
  output logic [31:0]       now_o,
  output logic              in_use_o,
  output logic [Timers-1:0] ready_o   // also while the timer is free, which wakes its waiter
);
  localparam int unsigned IndexWidth = Timers > 1 ? $clog2(Timers) : 1;
  typedef logic [IndexWidth-1:0] timer_t;
  typedef logic [Timers-1:0] timers_t;

  logic tick_q;
  logic [31:0] next_q;  // now + 1, which is what `now` will be in two cycles

  timers_t in_use_q, after_q, reached_q, level_q;
  logic [Timers-1:0][31:0] data_q;
  logic [31:0] readable_data[Timers];  // a copy in LUT RAM, which costs less than a multiplexer
  logic [31:0] new_gap_q;              // now - data, for the command in A

  logic selected;
  timer_t timer;
  condition_e condition;

  assign selected  = a_i.valid && a_i.target.kind == KindTimer;
  assign timer     = timer_t'(a_i.target.number);
  assign condition = condition_e'(a_i.data[5:3]);
  assign in_use_o  = in_use_q != '0;
  assign ready_o   = ~after_q | reached_q & ~level_q;

  function automatic logic [3:0] first_free();
    return lowest(~16'(in_use_q));
  endfunction

  function automatic logic sets_condition();
    return a_i.setting == SetCondition && condition inside {CondNone, CondAfter};
  endfunction

  always_comb begin
    reply_o = '0;
    if (selected) begin
      if (a_i.op == OpGetr) begin
        if (in_use_q != '1) reply_o.result = identifier(TypeTimer, first_free());
      end else begin
        reply_o.result = a_i.op == OpIn ? now_o : readable_data[timer];
        reply_o.pauses = a_i.op == OpIn && !ready_o[timer];
        reply_o.illegal = !in_use_q[timer] || !(a_i.op inside {OpIn, OpSetd, OpGetd, OpFreer} ||
            is_event_setup(a_i.op, a_i.setting) || sets_condition());
      end
    end
  end

  always_ff @(posedge clk_i) begin
    tick_q <= !tick_q;
    if (tick_q) begin
      now_o  <= next_q;
      next_q <= next_q + 32'd1;
      for (int unsigned i = 0; i < Timers; i++) begin
        level_q[i] <= next_q[30:0] == data_q[i][30:0];
        if (next_q[30:0] == data_q[i][30:0]) reached_q[i] <= next_q[31] == data_q[i][31];
      end
    end

    if (m_i.valid) new_gap_q <= next_q - m_i.data;
    if (selected && (a_i.op == OpGetr ? in_use_q != '1 : a_i.op == OpSetd))
      readable_data[a_i.op == OpGetr ? timer_t'(first_free()) : timer] <= a_i.data;

    if (selected) begin : act
      automatic timers_t named = in_use_q & timers_t'(1) << timer;
      // The data of GETR is 0. Every free timer takes it, which saves choosing one.
      automatic timers_t loaded = a_i.op == OpGetr ? ~in_use_q : a_i.op == OpSetd ? named : '0;

      for (int unsigned i = 0; i < Timers; i++) begin
        if (loaded[i]) begin
          data_q[i]    <= a_i.data;
          reached_q[i] <= !new_gap_q[31];
          level_q[i]   <= new_gap_q[30:0] == '0;
        end
      end
      if (a_i.op == OpGetr) in_use_q <= in_use_q | in_use_q + timers_t'(1);
      if (a_i.op == OpFreer) {in_use_q, after_q} <= {in_use_q & ~named, after_q & ~named};
      if (sets_condition()) after_q <= condition == CondAfter ? after_q | named : after_q & ~named;
    end

    if (!rst_ni) begin
      {tick_q, in_use_q, after_q} <= '0;
      {now_o, next_q} <= {ResetTime, ResetTime + 32'd1};
    end
  end
endmodule

// One clock block: a divided clock or a pin's, as edges for its ports. See docs/port-contract.md.
//
// Paths: next_levels_i reaches clock_o, through the choice of source and of delay.
module weft_clock_block
  import weft_port_pkg::*;
#(
  parameter bit Sleeps = 1'b0  // It stands still while it is off.
) (
  input logic clk_i,
  input logic rst_ni,

  input logic           m_halts_i,  // The instruction in M is INUSE or STARTR on this block.
  input logic           m_stops_i,  // It is STOPR.
  input logic           selected_i,
  input clock_command_t command_i,
  input logic           awaited_i,  // a thread is paused in STOPR

  input logic                   reference_ticks_i,
  input logic                   reference_next_ticks_i,
  input logic                   reference_is_low_i,
  input logic [MaxPinPorts-1:0] next_levels_i,

  output clock_status_t status_o,
  output clock_t        clock_o
);
  typedef struct packed {
    logic          from_pin;
    logic          from_core;
    logic [3:0]    source_port;
    clock_length_t divide;
    logic          has_ready_port;
    logic [3:0]    ready_port;
    clock_length_t rise_delay;
    clock_length_t fall_delay;
  } settings_t;

  // Measures a length in steps. It counts up, which needs no logic to load it, and compares a
  // step ahead.
  typedef struct packed {
    logic [8:0] next_step;
    logic       is_last;  // the length ends with this step
  } stopwatch_t;

  typedef struct packed {
    logic running;
    logic may_run;        // It is running, and neither INUSE nor STARTR acts now.
    logic asked_to_stop;  // STOPR acts now.
    logic high;
    logic was_high;
    logic phase;          // the level before the delays
    logic tick_counts;    // The reference clock's next tick is a step.
    logic steps;          // An internal source takes a step now.
    logic rise_waits;     // for its delay to pass
    logic fall_waits;
  } state_t;

  logic in_use_q, awake;
  settings_t settings_q;
  state_t state_q, state_d;
  stopwatch_t half_period_q, rise_delay_q, fall_delay_q;

  assign awake = !Sleeps || in_use_q || selected_i || state_q.was_high;

  // verilator lint_off UNUSEDSIGNAL
  function automatic stopwatch_t stepped(logic [8:0] step, clock_length_t length, logic restarts);
    // verilator lint_on UNUSEDSIGNAL
    if (restarts) return '{next_step: 9'd2, is_last: !length.is_above_1};
    return '{next_step: step + 9'd1, is_last: step == length.steps};
  endfunction

  function automatic logic starts();
    return selected_i && command_i.does.starts;
  endfunction

  // It has edges in the next cycle. A paused STOPR stops the block by itself, or it might find it
  // high each time that it asks.
  function automatic logic runs();
    return state_q.may_run && (state_q.high || !(awaited_i || state_q.asked_to_stop));
  endfunction

  function automatic logic source_rises();
    return state_d.phase && !state_q.phase;
  endfunction

  function automatic logic source_falls();
    return !state_d.phase && state_q.phase;
  endfunction

  always_comb begin
    logic turns, is_delayed, delayed_rise;

    {state_d, clock_o, turns, is_delayed, delayed_rise} = '0;
    if (awake) begin
      turns         = state_q.steps && half_period_q.is_last;
      state_d.phase = !starts() && (state_q.phase ^ turns);
      // A divided reference clock steps in whole periods. An undivided one rises only when that
      // clock does, which fixes its phase against the threads' slots.
      if (settings_q.divide.is_above_0)
        state_d.tick_counts = !starts() && (state_q.tick_counts ^ reference_ticks_i);
      else state_d.tick_counts = state_d.phase || reference_is_low_i;
      state_d.steps = settings_q.from_core || (reference_next_ticks_i && state_d.tick_counts);
      if (settings_q.from_pin) state_d.phase = next_levels_i[settings_q.source_port];

      state_d.running       = runs() || starts();
      state_d.may_run       = state_d.running && !m_halts_i;
      state_d.asked_to_stop = m_stops_i;
      state_d.was_high      = state_q.high;

      clock_o.starts     = starts();
      clock_o.was_high   = state_q.was_high;
      clock_o.next_ready = !settings_q.has_ready_port || next_levels_i[settings_q.ready_port];
      if (runs()) begin
        is_delayed   = settings_q.rise_delay.is_above_0;
        delayed_rise = state_q.rise_waits && rise_delay_q.is_last;
        if (settings_q.from_pin) begin
          clock_o.next_rises = is_delayed ? delayed_rise : state_d.phase && !state_q.phase;
          clock_o.next_falls = !state_d.phase && state_q.phase;
        end else begin
          clock_o.next_rises_by_itself = is_delayed ? delayed_rise : turns && !state_q.phase;
          clock_o.next_rises           = clock_o.next_rises_by_itself;
          clock_o.next_falls           = turns && state_q.phase;
        end
        if (settings_q.fall_delay.is_above_0)
          clock_o.next_falls = state_q.fall_waits && fall_delay_q.is_last;

        state_d.rise_waits = source_rises() || (state_q.rise_waits && !rise_delay_q.is_last);
        state_d.fall_waits = source_falls() || (state_q.fall_waits && !fall_delay_q.is_last);
        state_d.high       = !clock_o.next_falls && (state_q.high || clock_o.next_rises);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (awake) begin : advance
      automatic settings_t settings_d = settings_q;
      // verilator lint_off UNUSEDSIGNAL
      automatic clock_action_t does = selected_i ? command_i.does : '0;  // STOPR is in state_d.
      // verilator lint_on UNUSEDSIGNAL

      if (does.starts || state_q.steps) begin
        half_period_q <= stepped(half_period_q.next_step, settings_q.divide,
                                 does.starts || half_period_q.is_last);
      end
      rise_delay_q <= stepped(rise_delay_q.next_step, settings_q.rise_delay, source_rises());
      fall_delay_q <= stepped(fall_delay_q.next_step, settings_q.fall_delay, source_falls());

      if (does.sets_divide) settings_d.divide = command_i.divide;
      if (does.sets_rise_delay) settings_d.rise_delay = command_i.delay;
      if (does.sets_fall_delay) settings_d.fall_delay = command_i.delay;
      if (does.sets_ready_port)
        {settings_d.has_ready_port, settings_d.ready_port} = {1'b1, command_i.port};
      if (does.sets_source) begin
        settings_d.from_pin    = command_i.names_port;
        settings_d.from_core   = command_i.names_core;
        settings_d.source_port = command_i.port;
      end
      settings_q <= does.resets ? '0 : settings_d;
      state_q    <= state_d;
      if (does.resets) in_use_q <= command_i.is_on;
    end
    if (!rst_ni) {in_use_q, state_q} <= '0;
  end

  always_comb begin
    status_o = '0;
    if (awake) begin
      status_o = '{
        in_use: in_use_q,
        running: state_q.running,
        keeps_running: state_q.running && (state_q.high || !awaited_i),
        high: state_q.high,
        from_pin: settings_q.from_pin,
        from_core: settings_q.from_core,
        divided: settings_q.divide.is_above_0,
        delayed: settings_q.rise_delay.is_above_0 || settings_q.fall_delay.is_above_0,
        source_port: settings_q.source_port
      };
    end
  end

  StoppedIsLow: assert property (@(posedge clk_i) disable iff (!rst_ni)
      state_q.high -> state_q.running);
  FallsAreApart: assert property (@(posedge clk_i) disable iff (!rst_ni)
      clock_o.next_falls -> !$past(clock_o.next_falls && rst_ni));
  CoreClockIsDivided: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (state_q.running && settings_q.from_core) -> settings_q.divide.is_above_0);
endmodule

// One clock block: a divided clock or a pin's, as edges for its ports. See docs/port-contract.md.
//
// Contract: commands are legal.
// Paths:    next_levels_i reaches clock_o, through the choice of source and of delay.
module weft_clock_block
  import weft_arch_pkg::*;
  import weft_port_pkg::*;
#(
  parameter bit Sleeps = 1'b0  // It stands still while it is off.
) (
  input logic clk_i,
  input logic rst_ni,

  input logic           selected_i,
  input clock_command_t command_i,
  input logic           awaited_i,  // a thread is paused in STOPR

  input logic                   reference_ticks_i,
  input logic [MaxPinPorts-1:0] next_levels_i,

  output clock_status_t status_o,
  output clock_t        clock_o
);
  typedef logic [8:0] length_t;

  typedef struct packed {
    logic       from_pin;
    logic       from_core;
    logic [3:0] source_port;
    logic [7:0] divide;
    logic       has_ready_port;
    logic [3:0] ready_port;
    length_t    rise_delay;
    length_t    fall_delay;
  } settings_t;

  // Measures a length in steps. It counts up, which needs no logic to load it, and compares a
  // step ahead.
  typedef struct packed {
    length_t next_step;
    logic    is_last;  // the length ends with this step
  } stopwatch_t;

  settings_t settings_q;
  logic in_use_q, running_q, high_q, was_high_q;
  logic divided_q, delays_rise_q, delays_fall_q;  // These settings are not 0.
  logic phase_q, phase_d;  // the level before the delays
  logic odd_tick_q, rise_waits_q, fall_waits_q;
  stopwatch_t half_period_q, rise_delay_q, fall_delay_q;

  logic awake, resets, starts, stops, runs, steps, source_rises, source_falls;

  function automatic stopwatch_t stepped(length_t step, length_t length, logic restarts);
    if (restarts) return '{next_step: length_t'(2), is_last: length <= length_t'(1)};
    return '{next_step: step + length_t'(1), is_last: step == length};
  endfunction

  assign awake  = in_use_q || !Sleeps;
  assign resets = selected_i && command_i.resets;
  assign starts = selected_i && command_i.starts;
  // A paused STOPR stops the block by itself, or it might find it high each time that it asks.
  assign stops  = !high_q && (awaited_i || (selected_i && command_i.stops));
  assign runs   = running_q && !stops && !resets && !starts;

  always_comb begin
    {steps, phase_d, source_rises, source_falls} = '0;
    clock_o = '{was_high: was_high_q, starts: starts, default: '0};
    if (awake) begin
      // A divided reference clock steps with its whole periods.
      steps = settings_q.from_core || (reference_ticks_i && (odd_tick_q || !divided_q));
      if (settings_q.from_pin) phase_d = next_levels_i[settings_q.source_port];
      else phase_d = !starts && (phase_q ^ (steps && half_period_q.is_last));
      source_rises = phase_d && !phase_q;
      source_falls = !phase_d && phase_q;

      clock_o.next_rises = runs &&
          (delays_rise_q ? rise_waits_q && rise_delay_q.is_last : source_rises);
      clock_o.next_falls = runs &&
          (delays_fall_q ? fall_waits_q && fall_delay_q.is_last : source_falls);
      clock_o.next_ready = !settings_q.has_ready_port || next_levels_i[settings_q.ready_port];
    end
  end

  always_ff @(posedge clk_i) begin
    was_high_q <= high_q;
    high_q     <= runs && !clock_o.next_falls && (high_q || clock_o.next_rises);
    running_q  <= rst_ni && (runs || starts);

    if (awake) begin
      divided_q     <= settings_q.divide != '0;
      delays_rise_q <= settings_q.rise_delay != '0;
      delays_fall_q <= settings_q.fall_delay != '0;

      phase_q <= phase_d;
      if (starts || reference_ticks_i) odd_tick_q <= !starts && !odd_tick_q;
      if (starts || steps) begin
        half_period_q <= stepped(half_period_q.next_step, length_t'(settings_q.divide),
                                 starts || half_period_q.is_last);
      end
      rise_delay_q <= stepped(rise_delay_q.next_step, settings_q.rise_delay, source_rises);
      fall_delay_q <= stepped(fall_delay_q.next_step, settings_q.fall_delay, source_falls);
      rise_waits_q <= runs && (source_rises || (rise_waits_q && !rise_delay_q.is_last));
      fall_waits_q <= runs && (source_falls || (fall_waits_q && !fall_delay_q.is_last));
    end

    if (selected_i) begin
      if (command_i.sets_divide) settings_q.divide <= command_i.data[7:0];
      if (command_i.sets_rise_delay) settings_q.rise_delay <= command_i.data[11:3];
      if (command_i.sets_fall_delay) settings_q.fall_delay <= command_i.data[11:3];
      if (command_i.sets_ready_port) begin
        settings_q.has_ready_port <= 1'b1;
        settings_q.ready_port     <= command_i.port;
      end
      if (command_i.sets_source) begin
        settings_q.from_pin    <= command_i.names_port;
        settings_q.from_core   <= !command_i.names_port && command_i.data[8] == ClockSourceCore[8];
        settings_q.source_port <= command_i.port;
      end
    end
    if (resets) begin
      in_use_q   <= command_i.data[3];
      settings_q <= '0;
    end
    if (!rst_ni) in_use_q <= 1'b0;
  end

  always_comb begin
    status_o = '0;
    if (awake) begin
      status_o = '{
        in_use: in_use_q,
        running: running_q,
        keeps_running: running_q && (high_q || !awaited_i),
        high: high_q,
        from_pin: settings_q.from_pin,
        from_core: settings_q.from_core,
        divided: settings_q.divide != '0,
        delayed: delays_rise_q || delays_fall_q,
        source_port: settings_q.source_port
      };
    end
  end

  StoppedIsLow: assert property (@(posedge clk_i) disable iff (!rst_ni) high_q -> running_q);
  CoreClockIsDivided: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (running_q && settings_q.from_core) -> settings_q.divide != '0);
endmodule

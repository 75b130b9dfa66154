// The ports of one width: their settings and counters, around their buffers and their pins.
//
// In any cycle a port's buffers take either an instruction or the edges of the clock, never both,
// which keeps the logic shallow. Edges that meet an instruction wait for the next cycle, with the
// levels that they would have seen, and the output register evens the delay out again:
//
//   cycle  0           1           2                       3                      5
//          the clock   the count   the buffers take that   ... or they do here,   the pins
//          falls       steps       edge and any rise ...   after an instruction   move
//
// The ports are loops and not instances, and each loop ends after the last port that concerns it.
// Synthesis unrolls them. Verilator cannot, so it compiles one port, and runs only those in use.
//
// Contract: commands for one port are at least 2 cycles apart.
// Latency:  3 cycles from a pin to the buffers, and 1 from a sample there to ready_o.
module weft_port_bank
  import weft_resource_trace_pkg::*;
  import weft_command_pkg::*;
  import weft_io_pkg::*;
#(
  parameter  int unsigned Width   = 1,
  parameter  int unsigned Count   = 16,
  parameter  int unsigned Clocks  = 6,
  localparam type         group_t = logic [Width-1:0],
  localparam type         bank_t  = logic [Count-1:0]
) (
  input logic clk_i,
  input logic rst_ni,

  input  bank_t          next_i,      // the command in M names it, and goes on
  input  port_preset_t   preset_i,
  input  bank_t          select_i,    // it is in A, and legal
  input  port_command_t  command_i,
  input  port_settings_t settings_i,  // as it leaves them
  input  port_limit_t    limit_i,
  input  bank_t          fired_i,
  output port_reply_t    reply_o,
  output logic [31:0]    word_o,

  input  bank_t armed_i,
  input  bank_t awaited_i,
  output bank_t in_use_o,
  output bank_t ready_o,
  output bank_t serves_o,  // its waiter would not pause
  output bank_t sending_o,

  input  clocks_t     clocks_i,
  input  logic        reference_runs_i,
  input  logic [31:0] ready_outs_i,  // of every port, by slot
  output bank_t       ready_outs_o,
  output bank_t       levels_o,      // of 1-bit ports, for the clock blocks

  input  group_t [Count-1:0] pins_i,
  output group_t [Count-1:0] pins_o,
  output group_t [Count-1:0] pins_oe_o,

  output port_trace_t [Count-1:0] trace_o,
  output group_t [Count-1:0]      trace_levels_o,
  output group_t [Count-1:0]      trace_groups_o
);
  localparam logic [5:0] TransferWidths = 6'(Width) | 6'(4 + 8 + 32) & ~6'(Width - 1);
  localparam logic [2:0] ClockMask = 3'((1 << $clog2(Clocks)) - 1);

  port_mode_t [Count-1:0] modes_q;
  port_options_t [Count-1:0] options_q;
  logic [Count-1:0][15:0] count_q, next_count_q;
  port_edges_t [Count-1:0] edges_q;
  group_t [Count-1:0] levels, samples_q, next_samples;
  bank_t resets_q, fell_q, fall_waits_q, sample_waits_q, fall_is_late_q, moved_early_q;
  bank_t awake, inverts, detaches, driving, ready_outs, has_reader;
  logic [Count-1:0][5:0] traced_q;

  assign awake    = in_use_o | resets_q;
  assign levels_o = Width == 1 ? bank_t'(levels) ^ inverts : '0;

  // What cannot be set at this width is made constant, so that it costs nothing.
  function automatic port_settings_t possible(port_settings_t settings);
    settings.mode.transfer_width &= TransferWidths;
    settings.options.clock &= ClockMask;
    if (Width > 1) begin
      settings.mode.role       = RoleData;
      settings.options.inverts = 1'b0;
    end
    return settings;
  endfunction

  for (genvar p = 0; p < Count; p++) begin : gen_ports
    assign inverts[p]      = options_q[p].inverts;
    assign next_samples[p] = sample_waits_q[p] ? samples_q[p] : levels[p] ^ group_t'(inverts[p]);
  end

  always_comb begin
    trace_o = '0;
    for (int unsigned p = 0; p < Count && in_use_o >> p != '0; p++)
      trace_o[p] = {ready_outs[p], driving[p], traced_q[p]};
  end

  always_ff @(posedge clk_i) begin
    resets_q <= !rst_ni ? '1 : preset_i.resets ? next_i : '0;
    in_use_o <= in_use_o & ~resets_q | (command_i.data[3] ? resets_q & select_i : '0);

    for (int unsigned p = 0; p < Count && awake >> p != '0; p++) begin
      if (awake[p]) begin : advance
        automatic logic [2:0] clock = options_q[p].clock;
        automatic logic is_data = modes_q[p].role == RoleData;
        automatic logic attaches = command_i.attaches && detaches[p];
        automatic logic zeroes = resets_q[p] || attaches || clocks_i[clock].starts;
        automatic logic counts = is_data && clocks_i[clock].fell;
        automatic logic falls = fall_waits_q[p] || fell_q[p];
        automatic logic samples = sample_waits_q[p] ||
            (options_q[p].late_sample ? fell_q[p] : is_data && clocks_i[clock].rose);

        if (zeroes) next_count_q[p] <= '0;
        else if (counts) next_count_q[p] <= next_count_q[p] + 16'd1;
        if (zeroes) begin
          {count_q[p], fell_q[p], fall_waits_q[p], sample_waits_q[p]} <= '0;
          {edges_q[p].falls, edges_q[p].samples} <= '0;
        end else begin
          {count_q[p], fell_q[p]} <= {next_count_q[p], counts};
          {edges_q[p].falls, fall_waits_q[p]} <= {falls && !next_i[p], falls && next_i[p]};
          {edges_q[p].samples, sample_waits_q[p]} <= {samples && !next_i[p], samples && next_i[p]};
        end
        if (!sample_waits_q[p]) edges_q[p].ready_in <= clocks_i[clock].ready_in;
        samples_q[p]      <= next_samples[p];
        fall_is_late_q[p] <= fall_waits_q[p];
        moved_early_q[p]  <= edges_q[p].falls && !fall_is_late_q[p];

        trace_levels_o[p] <= samples_q[p] ^ group_t'(inverts[p]);
        traced_q[p] <= resets_q[p] ? '0 : {
          edges_q[p].ready_in,
          has_reader[p],
          armed_i[p],
          fell_q[p] && !zeroes,
          edges_q[p].samples,
          edges_q[p].falls
        };

        if (resets_q[p]) {modes_q[p], options_q[p]} <= settings_after_reset(6'(Width));
        else if (detaches[p]) {modes_q[p], options_q[p]} <= possible(settings_i);
      end
    end
  end

  weft_port_buffers #(
    .Width(Width),
    .Count(Count)
  ) buffers (
    .clk_i,
    .resets_i           (resets_q),
    .in_use_i           (in_use_o),
    .modes_i            (modes_q),
    .options_i          (options_q),
    .preset_i,
    .command_i,
    .limit_i,
    .reference_runs_i,
    .next_i,
    .select_i,
    .fired_i,
    .detaches_o         (detaches),
    .reply_o,
    .word_o,
    .edges_i            (edges_q),
    .fall_is_late_i     (fall_is_late_q),
    .count_i            (count_q),
    .next_count_i       (next_count_q),
    .sample_i           (samples_q),
    .next_sample_i      (next_samples),
    .armed_i,
    .awaited_i,
    .has_reader_o       (has_reader),
    .ready_o,
    .serves_o,
    .sending_o,
    .group_o            (trace_groups_o),
    .driving_o          (driving),
    .ready_out_o        (ready_outs),
    .steady_ready_out_o (ready_outs_o)
  );

  weft_port_pins #(
    .Width(Width),
    .Count(Count)
  ) pins (
    .clk_i,
    .resets_i (resets_q),
    .in_use_i (in_use_o),
    .modes_i  (modes_q),
    .options_i(options_q),
    .clocks_i,
    .ready_outs_i,
    .holds_i  (moved_early_q),
    .driving_i(driving),
    .groups_i (trace_groups_o),
    .levels_o (levels),
    .pins_i,
    .pins_o,
    .pins_oe_o
  );
endmodule

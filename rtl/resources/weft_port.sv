// One port: its settings and its counter, around its buffers and its pins.
//
// In any cycle the buffers take either an instruction or the edges of the clock, never both, which
// keeps the logic shallow. Edges that meet an instruction wait for the next cycle, with the levels
// that they would have seen, and the output register evens the delay out again:
//
//   cycle   0                 1                      2                      4
//           the clock falls,  the buffers take that  ... or they do here,   the pins move
//           the count steps   edge and any rise ...  after an instruction
//
// Contract: commands are legal, and at least 2 cycles apart.
// Latency:  2 cycles from a pin to the level that a sampling edge sees, and 2 more to ready_o.
module weft_port
  import weft_request_pkg::*;
  import weft_resource_trace_pkg::*;
  import weft_command_pkg::*;
  import weft_io_pkg::*;
#(
  parameter int unsigned Width  = 1,
  parameter int unsigned Clocks = 6
) (
  input logic clk_i,
  input logic rst_ni,

  input  logic          select_i,
  input  port_command_t command_i,
  input  logic          crowded_i,  // so the command traps if it would pause
  input  logic          fires_i,
  output port_reply_t   reply_o,
  output port_mode_t    mode_o,

  input  logic armed_i,
  input  logic awaited_i,
  output logic ready_o,
  output logic serves_o,  // its waiter would not pause
  output logic sending_o,

  input  clocks_t     clocks_i,
  input  logic        reference_runs_i,
  input  logic [31:0] ready_outs_i,  // of every port, by slot
  output logic        ready_out_o,
  output logic        level_o,       // of pin 0, for the clock blocks

  input  logic [Width-1:0] pins_i,
  output logic [Width-1:0] pins_o,
  output logic [Width-1:0] pins_oe_o,

  output port_trace_t      trace_o,
  output logic [Width-1:0] trace_levels_o,
  output logic [Width-1:0] trace_group_o
);
  localparam logic [5:0] TransferWidths = 6'(Width) | 6'(4 + 8 + 32) & ~6'(Width - 1);
  localparam logic [2:0] ClockMask = 3'((1 << $clog2(Clocks)) - 1);

  typedef logic [Width-1:0] group_t;

  port_options_t options_q;
  logic [15:0] count_q;
  logic fell_q, moved_early_q;
  port_edges_t waiting_q, edges;
  group_t levels, waiting_levels_q, seen_levels;
  logic resets, counts, clock_starts, driving, ready_out, has_reader, special_level;
  logic [5:0] traced_q;

  assign resets  = !rst_ni || (select_i && command_i.setting == SetInuse);
  assign level_o = levels[0] ^ options_q.invert;
  assign trace_o = {ready_out, driving, traced_q};

  always_comb begin
    clock_t clock;
    {clock, edges, seen_levels, counts, clock_starts, special_level} = '0;
    if (mode_o.in_use) begin
      clock        = clocks_i[options_q.clock];
      clock_starts = clock.starts;
      seen_levels  = waiting_q.samples ? waiting_levels_q : levels;
      if (mode_o.role == RoleData) begin
        counts         = clock.fell;
        edges.falls    = waiting_q.falls || fell_q;
        edges.samples  = waiting_q.samples || (options_q.late_sample ? fell_q : clock.rose);
        edges.ready_in = waiting_q.samples ? waiting_q.ready_in : clock.ready_in;
      end else if (mode_o.role == RoleClock) begin
        special_level = clock.shown;
      end else begin
        special_level = options_q.has_ready_source && ready_outs_i[options_q.ready_source];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (resets) begin
      {mode_o, options_q, count_q, fell_q, moved_early_q, waiting_q, traced_q} <= '0;
      mode_o.in_use         <= rst_ni && command_i.data[3];
      mode_o.transfer_width <= 6'(Width);
    end else if (mode_o.in_use) begin : advance
      automatic logic attaches = select_i && command_i.op == OpSetclk && !reply_o.blocked;
      automatic logic zeroes = attaches || clock_starts;

      if (zeroes) count_q <= '0;
      else if (counts) count_q <= count_q + 16'd1;
      fell_q           <= counts;
      moved_early_q    <= fell_q && !select_i;
      waiting_q        <= select_i ? edges : '0;
      waiting_levels_q <= levels;

      trace_levels_o <= seen_levels;
      traced_q <= {
        edges.ready_in,
        has_reader,
        armed_i,
        counts && !zeroes,
        edges.samples && !select_i,
        edges.falls && !select_i
      };

      if (attaches) options_q.clock <= command_i.operand[2:0] & ClockMask;
      if (select_i) begin
        if (command_i.op == OpSettw) mode_o.transfer_width <= command_i.bit_count & TransferWidths;
        if (command_i.op == OpSetrdy && Width == 1)
          {options_q.has_ready_source, options_q.ready_source} <= {1'b1, command_i.operand};
        unique case (command_i.setting)
          SetBuffered:   mode_o.buffered <= command_i.data[3];
          SetHandshake:  mode_o.handshake <= handshake_e'(command_i.data[4:3]);
          SetDirection:  mode_o.direction <= direction_e'(command_i.data[4:3]);
          SetRole:       mode_o.role <= Width == 1 ? role_e'(command_i.data[4:3]) : RoleData;
          SetInvert:     options_q.invert <= Width == 1 && command_i.data[3];
          SetDrive:      options_q.drive <= drive_e'(command_i.data[4:3]);
          SetSlave:      options_q.slave <= command_i.data[3];
          SetSampleEdge: options_q.late_sample <= command_i.data[3];
          SetPinDelay:   options_q.pin_delay <= command_i.data[5:3];
          default:       ;
        endcase
      end
    end
  end

  weft_port_buffers #(.Width(Width)) buffers (
    .clk_i,
    .resets_i          (resets),
    .mode_i            (mode_o),
    .slave_i           (options_q.slave),
    .on_reference_i    (options_q.clock == '0 && reference_runs_i),
    .select_i,
    .command_i,
    .crowded_i,
    .fires_i,
    .reply_o,
    .edges_i           (edges),
    .fall_is_late_i    (waiting_q.falls),
    .count_i           (count_q),
    .sample_i          (seen_levels ^ group_t'(options_q.invert)),
    .armed_i,
    .awaited_i,
    .has_reader_o      (has_reader),
    .ready_o,
    .serves_o,
    .sending_o,
    .group_o           (trace_group_o),
    .driving_o         (driving),
    .ready_out_o       (ready_out),
    .steady_ready_out_o(ready_out_o)
  );

  weft_port_pins #(.Width(Width)) pins (
    .clk_i,
    .resets_i (resets),
    .in_use_i (mode_o.in_use),
    .drive_i  (options_q.drive),
    .delay_i  (options_q.pin_delay),
    .holds_i  (moved_early_q),
    .driving_i(driving || mode_o.role != RoleData),
    .group_i  ((mode_o.role == RoleData ? trace_group_o : group_t'(special_level)) ^
               group_t'(options_q.invert)),
    .levels_o (levels),
    .pins_i,
    .pins_o,
    .pins_oe_o
  );
endmodule

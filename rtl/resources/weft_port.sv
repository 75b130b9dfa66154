// One port: its settings and its counter, around its buffers and its pins.
//
// In any cycle the buffers take either an instruction or the edges of the clock, never both, which
// keeps the logic shallow. Edges that meet an instruction wait for the next cycle, with the levels
// that they would have seen, and the output register evens the delay out again:
//
//   cycle  0           1           2                       3                      5
//          the clock   the count   the buffers take that   ... or they do here,   the pins
//          falls       steps       edge and any rise ...   after an instruction   move
//
// Contract: commands are at least 2 cycles apart.
// Latency:  3 cycles from a pin to the buffers, and 1 from a sample there to ready_o.
module weft_port
  import weft_resource_trace_pkg::*;
  import weft_command_pkg::*;
  import weft_io_pkg::*;
#(
  parameter int unsigned Width  = 1,
  parameter int unsigned Clocks = 6
) (
  input logic clk_i,
  input logic rst_ni,

  input  logic          next_i,  // a command for this port is in M
  input  port_preset_t  preset_i,
  input  logic          select_i,  // it is in A, and legal
  input  port_command_t command_i,
  input  logic          fired_i,
  output port_reply_t   reply_o,
  output logic [31:0]   word_o,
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
  logic [15:0] count_q, next_count_q;
  port_edges_t edges_q;
  logic resets_q, fell_q, fall_waits_q, sample_waits_q, fall_is_late_q, moved_early_q;
  group_t levels, sample_q, shown;
  logic driving, ready_out, has_reader;
  logic [5:0] traced_q;

  assign level_o = levels[0] ^ options_q.invert;
  assign trace_o = {ready_out, driving, traced_q};

  always_comb begin
    shown = trace_group_o;
    if (Width == 1 && mode_o.role != RoleData) begin
      shown[0] = mode_o.role == RoleClock ? clocks_i[options_q.clock].shown :
          options_q.has_ready_source && ready_outs_i[options_q.ready_source];
    end
  end

  always_ff @(posedge clk_i) begin
    resets_q <= !rst_ni || (next_i && preset_i.resets);

    if (mode_o.in_use || resets_q) begin : advance
      automatic logic [2:0] clock = options_q.clock;
      automatic logic is_data = mode_o.role == RoleData;
      automatic logic attaches = select_i && command_i.attaches && !reply_o.blocked;
      automatic logic zeroes = resets_q || attaches || clocks_i[clock].starts;
      automatic logic counts = is_data && clocks_i[clock].fell;
      automatic logic falls = fall_waits_q || fell_q;
      automatic logic samples = sample_waits_q ||
          (options_q.late_sample ? fell_q : is_data && clocks_i[clock].rose);

      if (zeroes) next_count_q <= '0;
      else if (counts) next_count_q <= next_count_q + 16'd1;
      if (zeroes) begin
        {count_q, fell_q, fall_waits_q, sample_waits_q, edges_q.falls, edges_q.samples} <= '0;
      end else begin
        count_q                          <= next_count_q;
        fell_q                           <= counts;
        {edges_q.falls, fall_waits_q}     <= {falls && !next_i, falls && next_i};
        {edges_q.samples, sample_waits_q} <= {samples && !next_i, samples && next_i};
      end
      if (!sample_waits_q) begin
        sample_q         <= levels ^ group_t'(options_q.invert);
        edges_q.ready_in <= clocks_i[clock].ready_in;
      end
      fall_is_late_q <= fall_waits_q;
      moved_early_q  <= edges_q.falls && !fall_is_late_q;

      trace_levels_o <= sample_q ^ group_t'(options_q.invert);
      traced_q <= resets_q ? '0 :
          {edges_q.ready_in, has_reader, armed_i, fell_q && !zeroes, edges_q.samples, edges_q.falls};

      if (resets_q) begin
        {mode_o, options_q}   <= '0;
        mode_o.in_use         <= select_i && command_i.data[3];
        mode_o.transfer_width <= 6'(Width);
      end else if (select_i) begin
        if (attaches) options_q.clock <= command_i.operand[2:0] & ClockMask;
        if (command_i.sets_width) mode_o.transfer_width <= command_i.bit_count & TransferWidths;
        if (command_i.sets_source && Width == 1)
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
    .resets_i          (resets_q),
    .mode_i            (mode_o),
    .preset_i,
    .command_i,
    .uses_ready_in_i   (mode_o.handshake == Handshaken ||
                        (mode_o.handshake == Strobed && options_q.slave)),
    .uses_ready_out_i  (mode_o.handshake == Handshaken ||
                        (mode_o.handshake == Strobed && !options_q.slave)),
    .on_reference_i    (options_q.clock == '0 && reference_runs_i),
    .next_i,
    .select_i,
    .fired_i,
    .reply_o,
    .word_o,
    .edges_i           (edges_q),
    .fall_is_late_i    (fall_is_late_q),
    .count_i           (count_q),
    .next_count_i      (next_count_q),
    .sample_i          (sample_q),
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
    .resets_i (resets_q),
    .in_use_i (mode_o.in_use),
    .drive_i  (options_q.drive),
    .delay_i  (options_q.pin_delay),
    .holds_i  (moved_early_q),
    .driving_i(driving || mode_o.role != RoleData),
    .group_i  (shown ^ group_t'(options_q.invert)),
    .levels_o (levels),
    .pins_i,
    .pins_o,
    .pins_oe_o
  );
endmodule

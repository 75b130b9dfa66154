// The clock blocks. An instruction is judged once, in M, and reaches its block in A.
module weft_clocks
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
  import weft_port_pkg::*;
#(
  parameter  int unsigned Clocks   = 6,  // 1 to MaxClocks
  parameter  bit          Sleeps   = 1'b0,  // Blocks that are off stand still.
  localparam type         blocks_t = logic [Clocks-1:0]
) (
  input logic clk_i,
  input logic rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  command_t m_i,  // Each unit reads only some fields of a command.
  input  operand_t m_operand_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic     m_goes_on_i,
  input  logic     m_operand_in_use_i,  // the operand is a port, and is on
  output reply_t   a_reply_o,
  output blocks_t  a_pauses_o,

  input  blocks_t awaited_i,
  output blocks_t serves_o,  // its waiter would not pause

  input  logic                   reference_ticks_i,
  input  logic                   reference_next_ticks_i,
  input  logic                   reference_is_low_i,
  input  logic [MaxPinPorts-1:0] next_levels_i,
  output clocks_t                clocks_o,
  output logic                   reference_runs_o,  // block 0 is running

  // For the trace.
  output logic                   counting_o,   // a block does more than repeat the reference
  output logic [MaxPinPorts-1:0] clock_pins_o  // the sources of the blocks that are running
);
  localparam int unsigned IndexBits = Clocks > 1 ? $clog2(Clocks) : 1;

  clock_status_t statuses[2**IndexBits];
  clock_command_t command_q;
  blocks_t m_selected, selected_q;
  logic [IndexBits-1:0] m_number;

  assign m_number   = m_i.target.number[IndexBits-1:0];
  assign m_selected = m_goes_on_i && m_i.unit.clock ? blocks_t'(1) << m_number : '0;

  function automatic clock_length_t length_of(logic [8:0] steps);
    return '{steps: steps, is_above_0: steps != '0, is_above_1: steps[8:1] != '0};
  endfunction

  // The command asks for nothing if the instruction is not legal.
  // verilator lint_off UNUSEDSIGNAL
  function automatic clock_command_t command_for(clock_status_t block);  // Some is for the trace.
    // verilator lint_on UNUSEDSIGNAL
    logic names_pin = m_operand_in_use_i && m_operand_i.is_one_bit;
    logic is_stopped = block.in_use && !block.keeps_running;

    return '{
      does: '{
        resets: m_i.setting.in_use,
        starts: m_i.setting.start && block.in_use && (block.divided || !block.from_core),
        stops: m_i.setting.stop && block.in_use,
        sets_source: m_i.op == OpSetclk && is_stopped &&
            (m_operand_i.is_internal_source || (names_pin && !block.divided)),
        sets_divide: m_i.op == OpSetd && is_stopped && !block.from_pin,
        sets_ready_port: m_i.op == OpSetrdy && block.in_use && names_pin,
        sets_rise_delay: m_i.setting.rise_delay && is_stopped,
        sets_fall_delay: m_i.setting.fall_delay && is_stopped
      },
      names_port: m_operand_i.is_port,
      port: m_operand_i.number,
      is_on: m_i.data[3],
      names_core: !m_operand_i.is_port && m_i.data[8] == ClockSourceCore[8],
      divide: length_of(9'(m_i.data[7:0])),
      delay: length_of(m_i.data[11:3])
    };
  endfunction

  always_ff @(posedge clk_i) begin
    selected_q <= rst_ni ? m_selected : '0;
    if (m_i.unit.clock || !Sleeps) command_q <= command_for(statuses[m_number]);
  end

  assign reference_runs_o = statuses[0].running;
  assign a_pauses_o       = command_q.does.stops ? selected_q & ~serves_o : '0;
  assign a_reply_o        = '{
    illegal: selected_q != '0 && command_q.does == '0,
    pauses: a_pauses_o != '0,
    result: '0
  };

  always_comb begin
    {counting_o, clock_pins_o} = '0;
    for (int unsigned i = 0; i < Clocks; i++) begin
      serves_o[i] = !statuses[i].high;
      if (statuses[i].running) begin
        counting_o |= statuses[i].divided || statuses[i].from_pin || statuses[i].delayed;
        if (statuses[i].from_pin) clock_pins_o[statuses[i].source_port] = 1'b1;
      end
    end
  end

  for (genvar i = 0; i < MaxClocks; i++) begin : g_blocks
    if (i < Clocks) begin : g_present
      weft_clock_block #(.Sleeps(Sleeps)) u_block (
        .clk_i,
        .rst_ni,
        .m_halts_i (m_selected[i] && (m_i.setting.in_use || m_i.setting.start)),
        .m_stops_i (m_selected[i] && m_i.setting.stop),
        .selected_i(selected_q[i]),
        .command_i (command_q),
        .awaited_i (awaited_i[i]),
        .reference_ticks_i,
        .reference_next_ticks_i,
        .reference_is_low_i,
        .next_levels_i,
        .status_o  (statuses[i]),
        .clock_o   (clocks_o[i])
      );
    end else begin : g_absent
      assign clocks_o[i] = '0;
      if (i < 2 ** IndexBits) begin : g_status
        assign statuses[i] = '0;
      end
    end
  end
endmodule

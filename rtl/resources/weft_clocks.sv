// The clock blocks. An instruction is judged once, in M, and reaches its block in A if it is legal.
module weft_clocks
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
  import weft_io_pkg::*;
#(
  parameter int unsigned Clocks = 6  // 1 to 8
) (
  input logic clk_i,
  input logic rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input command_t m_i,  // Each unit reads only some fields of a command.
  input target_t  m_operand_i,
  input command_t a_i,
  // verilator lint_on UNUSEDSIGNAL
  input logic m_goes_on_i,
  input logic m_operand_on_i,  // the operand is a port that is in use

  input logic [Clocks-1:0] awaited_i,
  input logic [15:0]       port_levels_i,

  output reply_t            reply_o,
  output logic [Clocks-1:0] high_o,
  output logic              reference_runs_o,
  output logic              counting_o,  // some block does more than repeat the reference clock
  output clocks_t           clocks_o
);
  typedef logic [Clocks-1:0] blocks_t;

  blocks_t in_use, running, external, core_source, divided, delayed, select_q;
  logic illegal_q, names_port_q;
  logic [3:0] port_q;

  function automatic logic holds(blocks_t property_of_each);
    return (property_of_each & blocks_t'(1) << m_i.target.number) != '0;
  endfunction

  function automatic logic is_legal();
    logic names_pin = m_operand_on_i && m_operand_i.width[0];
    logic is_internal = m_i.data inside {32'(ClockSourceRef), 32'(ClockSourceCore)};
    if (m_i.setting == SetInuse) return 1'b1;
    if (!holds(in_use)) return 1'b0;
    unique case (m_i.op)
      OpSetclk: return !holds(running) && (is_internal || (names_pin && !holds(divided)));
      OpSetd:   return !holds(running | external);
      OpSetrdy: return names_pin;
      default:
      unique case (m_i.setting)
        SetStop:                    return 1'b1;
        SetStart:                   return !holds(core_source & ~divided);
        SetRiseDelay, SetFallDelay: return !holds(running);
        default:                    return 1'b0;
      endcase
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    {select_q, illegal_q} <= '0;
    if (m_goes_on_i && m_i.target.kind == KindClock && rst_ni) begin
      if (is_legal()) select_q <= blocks_t'(1) << m_i.target.number;
      else illegal_q <= 1'b1;
    end
    names_port_q <= m_operand_i.kind == KindPort;
    port_q       <= m_operand_i.number;
  end

  assign reference_runs_o = running[0];
  assign counting_o = (running & (divided | external | delayed)) != '0;
  assign reply_o = '{
    illegal: illegal_q,
    pauses: a_i.setting == SetStop && (select_q & high_o) != '0,
    result: '0
  };

  for (genvar i = 0; i < ClockNumbers; i++) begin : gen_blocks
    if (i < Clocks) begin : gen_present
      weft_clock_block block (
        .clk_i,
        .rst_ni,
        .select_i     (select_q[i]),
        .op_i         (a_i.op),
        .setting_i    (a_i.setting),
        .data_i       (a_i.data[11:0]),
        .names_port_i (names_port_q),
        .port_i       (port_q),
        .awaited_i    (awaited_i[i]),
        .port_levels_i,
        .in_use_o     (in_use[i]),
        .running_o    (running[i]),
        .external_o   (external[i]),
        .core_source_o(core_source[i]),
        .divided_o    (divided[i]),
        .delayed_o    (delayed[i]),
        .high_o       (high_o[i]),
        .clock_o      (clocks_o[i])
      );
    end else begin : gen_absent
      assign clocks_o[i] = '0;
    end
  end
endmodule

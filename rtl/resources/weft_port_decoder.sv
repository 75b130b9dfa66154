// Turns the port instruction in M into the signals that every port obeys, and judges it against
// the settings of the port that it names.
module weft_port_decoder
  import weft_request_pkg::*;
  import weft_command_pkg::*;
  import weft_io_pkg::*;
(
  input logic clk_i,
  // verilator lint_off UNUSEDSIGNAL
  input command_t   m_i,  // Each unit reads only some fields of a command.
  input target_t    operand_i,
  // verilator lint_on UNUSEDSIGNAL
  input logic       operand_on_i,
  input logic [5:0] bit_count_i,
  input logic       crowded_i,
  input logic       in_use_i,
  input port_mode_t mode_i,

  output port_preset_t  preset_o,  // in M
  output logic          legal_o,
  output port_command_t command_o, // This and the rest are for A.
  output logic [5:0]    transfer_width_o,
  output logic          is_data_o
);
  function automatic logic is_narrow();
    return m_i.target.width[0];
  endfunction

  function automatic logic condition_applies();
    return m_i.data[5:3] inside {CondNone, CondEqual, CondNotEqual} || (is_narrow() ?
        m_i.data[5:3] == CondTransition : m_i.data[5:3] inside {CondGreater, CondLess});
  endfunction

  function automatic logic setting_applies();
    unique case (m_i.setting)
      SetNothing, SetStop, SetStart, SetFallDelay, SetRiseDelay: return 1'b0;
      SetCondition: return condition_applies();
      SetInvert, SetRole: return is_narrow() || m_i.data[4:3] == '0;
      SetPinDelay: return m_i.data[5:3] <= 3'(MaxPinDelay);
      default: return 1'b1;
    endcase
  endfunction

  // Whatever the port's settings are.
  function automatic logic applies();
    logic [5:2] width = m_i.target.width[5:2];
    logic [5:0] below_width = {1'b0, width[5], |width[5:4], |width[5:3], {2{|width}}};
    logic is_whole_groups = bit_count_i != '0 && (bit_count_i & below_width) == '0;

    unique case (m_i.op)
      OpSetv, OpSetev, OpEet, OpEef, OpSetd, OpGetd, OpIn, OpInshr, OpOut, OpOutshr, OpPeek,
          OpSetpt, OpClrpt, OpGetts, OpSyncr, OpEndin:
      return 1'b1;
      OpSetc: return setting_applies();
      OpInpw, OpOutpw, OpSetpsc: return is_whole_groups;
      OpSettw:
      return bit_count_i == m_i.target.width ||
          (is_whole_groups && bit_count_i inside {6'd4, 6'd8, 6'd32});
      OpSetclk: return operand_i.kind == KindClock;
      OpSetrdy: return is_narrow() && operand_on_i;
      default: return 1'b0;
    endcase
  endfunction

  function automatic logic suits_settings();
    logic is_partial = m_i.op inside {OpInpw, OpOutpw, OpSetpsc};
    logic needs_buffers = is_partial || m_i.op == OpEndin ||
        (m_i.op == OpSettw && bit_count_i != m_i.target.width) ||
        (m_i.setting == SetHandshake && m_i.data[4:3] != NoReady);
    logic uses_buffers = (mode_i.transfer_width & m_i.target.width) == '0 ||
        mode_i.handshake != NoReady;
    logic [5:0] too_narrow;
    for (int unsigned b = 0; b < 6; b++) too_narrow[b] = bit_count_i > 6'(1 << b);

    return (in_use_i || m_i.setting == SetInuse) && !(needs_buffers && !mode_i.buffered) &&
        !(is_partial && (too_narrow & mode_i.transfer_width) != '0) &&
        !(m_i.setting == SetBuffered && !m_i.data[3] && uses_buffers) &&
        !(m_i.op inside {OpOut, OpOutshr, OpOutpw} && mode_i.direction == DirectionIn);
  endfunction

  always_comb begin
    preset_o = '{data: m_i.data, default: '0};
    if (m_i.valid && m_i.target.kind == KindPort) begin
      preset_o.resets         = m_i.setting == SetInuse;
      preset_o.sets_time      = m_i.op == OpSetpt;
      preset_o.sets_data      = m_i.op == OpSetd;
      preset_o.sets_condition = m_i.setting == SetCondition && condition_applies();
      preset_o.accepts = '{
        less: m_i.data[5:3] inside {CondNotEqual, CondLess},
        equal: m_i.data[5:3] inside {CondEqual, CondTransition},
        greater: m_i.data[5:3] inside {CondNotEqual, CondGreater},
        only_new: m_i.data[5:3] == CondTransition
      };
    end
  end

  always_comb begin
    legal_o = 1'b0;
    if (m_i.valid && m_i.target.kind == KindPort) legal_o = applies() && suits_settings();
  end

  always_ff @(posedge clk_i) begin
    if (m_i.valid && m_i.target.kind == KindPort) begin : decode
      automatic logic is_data = mode_i.role == RoleData;
      automatic logic inputs = is_data && m_i.op inside {OpIn, OpInshr, OpInpw};
      automatic logic outputs = is_data && m_i.op inside {OpOut, OpOutshr, OpOutpw};
      automatic logic reads = inputs && mode_i.direction != DirectionOut;

      command_o <= '{
        setting: m_i.setting,
        need: '{
          word: inputs,
          room: outputs || (is_data && m_i.op inside {OpSetpsc, OpSetpt}),
          drained: is_data && m_i.op == OpSyncr,
          on_pins: is_data && m_i.op == OpSetclk
        },
        crowded: crowded_i,
        reads: reads,
        peeks: m_i.op == OpPeek || (inputs && !reads),
        hopes_for_part: reads && m_i.op == OpInpw && !crowded_i,
        writes: outputs,
        ends_input: is_data && m_i.op == OpEndin,
        sets_limit: m_i.op inside {OpSetpsc, OpSettw} || (is_data && m_i.op == OpOutpw),
        sets_width: m_i.op == OpSettw,
        sets_time: m_i.op == OpSetpt,
        clears_time: m_i.op == OpClrpt,
        clears_buffer: m_i.setting == SetClearBuffer,
        fixes_direction: m_i.setting == SetDirection && m_i.data[4:3] != DirectionAuto,
        drops_word: mode_i.direction == DirectionIn && m_i.op inside {OpSetc, OpSetd, OpSetv},
        attaches: m_i.op == OpSetclk,
        sets_source: m_i.op == OpSetrdy,
        gets_data: m_i.op == OpGetd,
        gets_timestamp: m_i.op == OpGetts,
        bit_count: bit_count_i,
        bits_but_one: bit_count_i - m_i.target.width,
        operand: m_i.op == OpSetclk ? 5'(operand_i.number) : operand_i.slot[4:0],
        data: m_i.data
      };

      {transfer_width_o, is_data_o} <= {mode_i.transfer_width, is_data};
    end
  end
endmodule

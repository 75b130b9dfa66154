// Turns the port instruction in M into the signals that every port obeys, and judges it against
// the settings of the port that it names.
module weft_port_decoder
  import weft_request_pkg::*;
  import weft_command_pkg::*;
  import weft_port_pkg::*;
(
  input logic clk_i,
  input logic m_awake_i,  // high at least while the command in M names a port
  // verilator lint_off UNUSEDSIGNAL
  input command_t       m_i,  // Each unit reads only some fields of a command.
  input operand_t       m_operand_i,
  input port_settings_t m_settings_i,
  // verilator lint_on UNUSEDSIGNAL
  input logic           m_serialises_i,
  input logic           m_operand_in_use_i,

  output logic          m_legal_o,  // if the port is on, and any that it names
  output port_preview_t m_preview_o,
  output port_command_t a_command_o
);
  function automatic logic is_one_bit();
    return !m_i.target.last_bit[0];
  endfunction

  function automatic logic condition_is_legal();
    unique case (m_i.data[5:3])
      CondNone, CondEqual, CondNotEqual: return 1'b1;
      CondTransition:                    return is_one_bit();
      CondGreater, CondLess:             return !is_one_bit();
      default:                           return 1'b0;
    endcase
  endfunction

  function automatic logic setting_is_legal();
    logic is_default = m_i.data[4:3] == '0;
    logic uses_buffers = m_settings_i.word_last_bit != m_i.target.last_bit ||
        m_settings_i.strobed || m_settings_i.handshaken;
    logic suits_width = is_default || is_one_bit();
    logic is_condition = condition_is_legal();
    setting_t allowed = '{
      stop: 1'b0,
      start: 1'b0,
      fall_delay: 1'b0,
      rise_delay: 1'b0,
      condition: is_condition,
      invert: suits_width,
      role: suits_width,
      pin_delay: m_i.data[5:3] <= 3'(MaxPinDelay),
      handshake: is_default || m_settings_i.buffered,
      buffered: m_i.data[3] ? m_serialises_i : !uses_buffers,
      default: 1'b1
    };

    return (m_i.setting & allowed) != '0;
  endfunction

  function automatic logic is_legal();
    last_bit_t last_bit = m_operand_i.last_bit;
    logic is_groups = m_operand_i.is_bit_count && (~last_bit & m_i.target.last_bit) == '0;
    logic is_part = m_settings_i.buffered && is_groups &&
        (last_bit & ~m_settings_i.word_last_bit) == '0;
    logic may_output = !m_settings_i.fixed_input;

    unique case (m_i.op)
      OpSetv, OpSetev, OpEet, OpEef, OpSetd, OpGetd, OpIn, OpInshr, OpPeek, OpSetpt, OpClrpt,
          OpGetts, OpSyncr:
      return 1'b1;
      OpSetc:           return setting_is_legal();
      OpOut, OpOutshr:  return may_output;
      OpOutpw:          return may_output && is_part;
      OpInpw, OpSetpsc: return is_part;
      OpEndin:          return m_settings_i.buffered;
      OpSettw:
      return is_groups && (last_bit == m_i.target.last_bit ||
                           (m_settings_i.buffered && last_bit inside {5'd3, 5'd7, 5'd31}));
      OpSetclk:         return m_operand_i.is_clock;
      OpSetrdy:         return is_one_bit();
      default:          return 1'b0;
    endcase
  endfunction

  always_comb begin
    m_legal_o   = 1'b0;
    m_preview_o = '{data: m_i.data, default: '0};
    if (m_awake_i) begin
      m_legal_o = is_legal();
      m_preview_o.ends_input = m_i.op == OpEndin;
      m_preview_o.sets_data = m_i.op == OpSetd;
      if (m_i.setting.condition) m_preview_o.sets_test = condition_is_legal();
      m_preview_o.test = '{
        less: m_i.data[5:3] inside {CondNotEqual, CondLess},
        equal: m_i.data[5:3] inside {CondEqual, CondTransition},
        greater: m_i.data[5:3] inside {CondNotEqual, CondGreater},
        only_new: m_i.data[5:3] == CondTransition
      };
    end
  end

  always_ff @(posedge clk_i) begin
    if (m_awake_i) begin : decode
      // A clock or ready port moves no data, and nothing pauses on it.
      automatic logic is_data = m_settings_i.moves_data;
      automatic logic reads = is_data && m_i.op inside {OpIn, OpInshr, OpInpw};
      automatic logic writes = is_data && m_i.op inside {OpOut, OpOutshr, OpOutpw};

      a_command_o <= '{
        need: '{
          word: reads,
          room: writes || (is_data && m_i.op inside {OpSetpsc, OpSetpt}),
          drained: is_data && m_i.op == OpSyncr,
          on_pins: is_data && m_i.op == OpSetclk && m_settings_i.clock == '0
        },
        lacks_operand: m_i.op == OpSetrdy && !m_operand_in_use_i,
        reads: reads,
        gets_level: m_i.op == OpPeek,
        gets_data: m_i.op == OpGetd,
        writes: writes,
        ends_input: is_data && m_i.op == OpEndin,
        limits_input: m_i.op == OpSetpsc,
        limits_output: m_i.op == OpSetpsc || (is_data && m_i.op == OpOutpw),
        limits_if_paused: reads && m_i.op == OpInpw,
        sets_width: m_i.op == OpSettw,
        sets_time: m_i.op == OpSetpt,
        clears_time: m_i.op == OpClrpt,
        sets_clock: m_i.op == OpSetclk,
        sets_source: m_i.op == OpSetrdy && m_operand_in_use_i,
        sets_condition: m_i.setting.condition,
        clears_buffer: m_i.setting.clear_buffer,
        fixes_direction: m_i.setting.direction && m_i.data[4:3] != '0,
        drops_word: m_settings_i.fixed_input && m_i.op inside {OpSetc, OpSetd, OpSetv},
        last_bit: m_operand_i.last_bit,
        operand: m_i.op == OpSetclk ? 5'(m_operand_i.number) : m_operand_i.slot[4:0],
        data: m_i.data
      };
    end
  end
endmodule

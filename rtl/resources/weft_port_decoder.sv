// Turns the port instruction in M into the signals that a port obeys, once for all ports. One that
// is not legal with the settings of its port asks for nothing.
module weft_port_decoder
  import weft_request_pkg::*;
  import weft_command_pkg::*;
  import weft_port_modes_pkg::*;
  import weft_port_pkg::*;
(
  input logic m_awake_i,  // high at least while the command in M names a port
  // verilator lint_off UNUSEDSIGNAL
  input command_t       m_i,  // Each unit reads only some fields of these.
  input operand_t       m_operand_i,
  input port_settings_t m_settings_i,
  // verilator lint_on UNUSEDSIGNAL
  input logic           m_is_legal_mode_i,
  input logic           m_operand_in_use_i,

  output port_command_t m_command_o
);
  localparam port_command_t Legal = '{effects: '{acts: 1'b1, default: '0}, default: '0};

  // The operand is a number of bits that makes whole groups.
  function automatic logic counts_groups();
    return m_operand_i.is_bit_count && (~m_operand_i.last_bit & m_i.target.last_bit) == '0;
  endfunction

  function automatic logic counts_part_of_word();
    return m_settings_i.buffered && counts_groups() &&
        (m_operand_i.last_bit & ~m_settings_i.word_last_bit) == '0;
  endfunction

  function automatic logic is_transfer_width();
    return counts_groups() && (m_operand_i.last_bit == m_i.target.last_bit ||
        (m_settings_i.buffered && m_operand_i.last_bit inside {5'd3, 5'd7, 5'd31}));
  endfunction

  // A clock or ready port moves no data, and nothing pauses on it.
  function automatic port_command_t input_command(logic is_partial);
    port_command_t c = Legal;

    if (m_settings_i.moves_data) {c.need.word, c.effects.limits_if_paused} = {1'b1, is_partial};
    c.effects.may_peek = m_settings_i.fixed_input && !m_settings_i.buffered;
    return c;
  endfunction

  function automatic port_command_t output_command(logic is_partial);
    port_command_t c = Legal;

    if (m_settings_i.fixed_input) return '0;
    if (m_settings_i.moves_data) begin
      c.need.room              = 1'b1;
      c.effects.writes         = 1'b1;
      c.effects.limits_output  = is_partial;
      c.effects.unlimits_input = 1'b1;
      c.effects.drops_gathered = 1'b1;
      c.effects.drops_received = 1'b1;
    end
    return c;
  endfunction

  // Some modes change more than a setting. An effect that does not test legality belongs to a mode
  // that is always legal.
  function automatic port_command_t mode_command();
    port_command_t c = '0;
    logic clears_buffer = m_i.setting.clear_buffer;
    logic fixes_direction = m_i.setting.direction && m_i.data[4:3] != '0;
    logic empties = m_i.setting.in_use || clears_buffer || fixes_direction;

    c.effects.acts            = m_is_legal_mode_i;
    c.effects.clears_buffer   = clears_buffer;
    c.effects.fixes_direction = fixes_direction;
    c.effects.sets_condition  =
        m_i.setting.condition && has_condition(!m_i.target.last_bit[0], m_i.data[5:3]);
    c.effects.sets_clock      = m_i.setting.in_use;
    c.effects.empties         = empties;
    c.effects.unlimits_input  = m_i.setting.in_use;
    c.effects.unlimits_output = m_i.setting.in_use || clears_buffer;
    c.effects.drops_gathered  = empties;
    c.effects.drops_received  = empties || (m_is_legal_mode_i && m_settings_i.fixed_input);
    return c;
  endfunction

  function automatic port_command_t command();
    port_command_t c = Legal;
    logic is_data = m_settings_i.moves_data;

    unique case (m_i.op)
      OpSetev, OpEet, OpEef, OpGetd, OpPeek, OpGetts: ;
      OpSetv, OpSetd:  c.effects.drops_received = m_settings_i.fixed_input;
      OpSetc:          c = mode_command();
      OpIn, OpInshr:   c = input_command(1'b0);
      OpInpw:          c = counts_part_of_word() ? input_command(1'b1) : '0;
      OpOut, OpOutshr: c = output_command(1'b0);
      OpOutpw:         c = counts_part_of_word() ? output_command(1'b1) : '0;
      OpSyncr:         c.need.drained = is_data;
      OpSetpt:         {c.need.room, c.effects.sets_time} = {is_data, 1'b1};
      OpClrpt:         c.effects.clears_time = 1'b1;
      OpSetpsc: begin
        {c.need.room, c.effects.limits_input, c.effects.limits_output} = {is_data, 2'b11};
        if (!counts_part_of_word()) c = '0;
      end
      OpEndin: begin
        c.effects.ends_input = is_data;
        if (!m_settings_i.buffered) c = '0;
      end
      OpSettw: begin
        {c.effects.unlimits_input, c.effects.unlimits_output} = '1;
        if (!is_transfer_width()) c = '0;
      end
      OpSetclk: begin
        {c.need.on_pins, c.effects.sets_clock} = {is_data && m_settings_i.clock == '0, 1'b1};
        if (!m_operand_i.is_clock) c = '0;
      end
      OpSetrdy: if (m_i.target.last_bit[0] || !m_operand_in_use_i) c = '0;
      default:  c = '0;
    endcase
    c.may_need_room = m_i.op inside {OpOut, OpOutshr, OpOutpw, OpSetpt, OpSetpsc};
    return c;
  endfunction

  always_comb begin
    m_command_o = '0;
    if (m_awake_i) m_command_o = command();
  end
endmodule

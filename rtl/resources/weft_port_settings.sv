// The settings of all ports, and the data of their conditions, in RAM. The instruction in M reads
// and changes them, and in A the port takes a copy. So a port has no logic to decode a setting.
//
// Contract: commands for one port are at least 2 cycles apart. A port is reset before it is used.
module weft_port_settings
  import weft_request_pkg::*;
  import weft_command_pkg::*;
  import weft_port_modes_pkg::*;
  import weft_port_pkg::*;
#(
  parameter int unsigned Ports      = 32,
  parameter int unsigned Clocks     = 6,
  parameter int unsigned Widest     = 32,   // the width of the widest port
  parameter bit          Serialises = 1'b1  // some port does
) (
  input logic clk_i,
  input logic rst_ni,

  input logic m_awake_i,  // high at least while the command in M names a port
  input logic m_goes_on_i,
  // verilator lint_off UNUSEDSIGNAL
  input command_t m_i,  // Each unit reads only some fields of a command.
  input operand_t m_operand_i,
  input command_t a_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic            m_serialises_i,
  output port_settings_t  m_settings_o,  // as the command finds them
  output logic            m_is_legal_mode_o,
  output port_condition_t m_condition_o,  // This and a_settings_o are as it leaves them.

  input  logic           a_acts_i,  // it is legal, and is no SETCLK that pauses
  output logic [31:0]    a_data_o,  // what GETD gives, or else 0
  output port_settings_t a_settings_o
);
  localparam int unsigned IndexBits = Ports > 1 ? $clog2(Ports) : 1;
  localparam logic [2:0] ClockMask = 3'((1 << $clog2(Clocks)) - 1);
  typedef logic [IndexBits-1:0] index_t;
  typedef logic [Widest-1:0] group_t;

  logic [$bits(port_settings_t)-1:0] all_settings[2**IndexBits];
  group_t all_data[2**IndexBits];
  port_settings_t settings_q, settings_d;
  group_t data_q, data_d, read_data_q;

  // What no port of this core can have is a constant, so that it costs nothing.
  function automatic port_settings_t possible(port_settings_t wanted);
    wanted.clock &= ClockMask;
    wanted.ready_source = 5'(index_t'(wanted.ready_source));
    // A word has 1, 4, 8, 16 or 32 bits.
    wanted.word_last_bit[0] = wanted.word_last_bit[1];
    if (Widest < 16) wanted.word_last_bit[3] = wanted.word_last_bit[4];
    if (Widest == 1) wanted.test.less = 1'b0;
    if (!Serialises) begin
      {wanted.word_last_bit, wanted.buffered, wanted.strobed, wanted.handshaken, wanted.slave} = '0;
      {wanted.has_ready_source, wanted.ready_source} = '0;
    end
    return wanted;
  endfunction

  always_comb begin
    mode_change_t mode;

    {m_settings_o, mode, settings_d, data_d} = '0;
    if (m_awake_i) begin
      m_settings_o = possible(all_settings[index_t'(m_i.target.slot)]);
      // A plain port's word is its group.
      if (!Serialises) m_settings_o.word_last_bit = m_i.target.last_bit;

      mode = with_mode(m_settings_o, {m_i.target.last_bit, m_serialises_i}, m_i.setting,
                       m_i.data[5:3]);
      settings_d = mode.settings;
      if (m_i.op == OpSettw) settings_d.word_last_bit = m_operand_i.last_bit;
      if (m_i.op == OpSetclk) settings_d.clock = m_operand_i.number[2:0];
      if (m_i.op == OpSetrdy)
        {settings_d.has_ready_source, settings_d.ready_source} = {1'b1, m_operand_i.slot[4:0]};

      data_d = all_data[index_t'(m_i.target.slot)];
      if (m_i.op == OpSetd) data_d = group_t'(m_i.data & low_bits(m_i.target.last_bit));
    end
    m_is_legal_mode_o = mode.is_legal;
  end

  assign m_condition_o = '{test: settings_d.test, data: 32'(data_d)};
  assign a_settings_o  = settings_q;
  assign a_data_o      = 32'(read_data_q);

  always_ff @(posedge clk_i) begin
    if (m_awake_i) begin
      {settings_q, data_q} <= {possible(settings_d), data_d};
      if (m_i.setting.in_use) begin
        settings_q <= possible('{word_last_bit: m_i.target.last_bit, moves_data: m_i.data[3],
                                 default: '0});
        data_q     <= '0;
      end
    end
    read_data_q <= '0;
    if (m_i.unit.port && m_goes_on_i && m_i.op == OpGetd) read_data_q <= data_d;
    // Every port takes these, and so is off.
    if (!rst_ni) settings_q <= '0;

    if (a_acts_i) begin
      all_settings[index_t'(a_i.target.slot)] <= settings_q;
      all_data[index_t'(a_i.target.slot)]     <= data_q;
    end
  end
endmodule

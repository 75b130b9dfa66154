// The settings of all ports in one RAM: read for the instruction in M, and changed by it in A.
// The port takes a copy of the result, so it needs no logic of its own to decode a setting.
//
// Contract: commands for one port are at least 2 cycles apart. A port is reset before it is used.
module weft_port_settings
  import weft_command_pkg::*;
  import weft_port_pkg::*;
#(
  parameter int unsigned Ports      = 32,
  parameter int unsigned Clocks     = 6,
  parameter bit          Serialises = 1'b1  // some port does
) (
  input  logic           clk_i,
  input  logic           m_awake_i,  // high at least while the command in M names a port
  input  logic           a_awake_i,
  // verilator lint_off UNUSEDSIGNAL
  input  command_t       m_i,       // Each unit reads only some fields of a command.
  input  command_t       a_i,
  input  port_command_t  a_command_i,
  // verilator lint_on UNUSEDSIGNAL
  output port_settings_t m_settings_o,
  input  logic           a_acts_i,  // it is legal, and does not pause
  output port_settings_t a_settings_o
);
  localparam int unsigned IndexBits = Ports > 1 ? $clog2(Ports) : 1;
  localparam logic [2:0] ClockMask = 3'((1 << $clog2(Clocks)) - 1);
  typedef logic [IndexBits-1:0] index_t;

  logic [$bits(port_settings_t)-1:0] settings[2**IndexBits];
  port_settings_t before_q;

  // What no port of this core can have is a constant, so that it costs nothing.
  function automatic port_settings_t possible(port_settings_t wanted);
    wanted.clock &= ClockMask;
    wanted.ready_source = 5'(index_t'(wanted.ready_source));
    if (!Serialises) begin
      {wanted.word_last_bit, wanted.buffered, wanted.strobed, wanted.handshaken, wanted.slave} = '0;
      {wanted.has_ready_source, wanted.ready_source} = '0;
    end
    wanted.uses_ready_in  = wanted.handshaken || (wanted.strobed && wanted.slave);
    wanted.uses_ready_out = wanted.handshaken || (wanted.strobed && !wanted.slave);
    return wanted;
  endfunction

  function automatic port_settings_t changed();
    port_settings_t next = before_q;
    logic [2:0] value = a_i.data[5:3];

    if (a_command_i.sets_clock) next.clock = a_command_i.operand[2:0];
    if (a_command_i.sets_width) next.word_last_bit = a_command_i.last_bit;
    if (a_command_i.sets_source)
      {next.has_ready_source, next.ready_source} = {1'b1, a_command_i.operand};
    if (a_i.setting.buffered) next.buffered = value[0];
    if (a_i.setting.handshake) {next.handshaken, next.strobed} = value[1:0];
    if (a_i.setting.slave) next.slave = value[0];
    if (a_i.setting.direction) {next.fixed_output, next.fixed_input} = value[1:0];
    if (a_i.setting.role) {next.drives_ready, next.drives_clock} = value[1:0];
    if (a_i.setting.role) next.moves_data = value[1:0] == '0;
    if (a_i.setting.drive) {next.floats_ones, next.floats_zeros} = value[1:0];
    if (a_i.setting.invert) next.inverts = value[0];
    if (a_i.setting.sample_edge) next.samples_late = value[0];
    if (a_i.setting.pin_delay) next.pin_delay = value;
    if (a_i.setting.in_use) {next.word_last_bit, next.moves_data} = {a_i.target.last_bit, value[0]};
    return next;
  endfunction

  always_comb begin
    m_settings_o = '0;
    if (m_awake_i) m_settings_o = possible(settings[index_t'(m_i.target.slot)]);
    // A plain port's word is its group.
    if (!Serialises) m_settings_o.word_last_bit = m_i.target.last_bit;
  end

  always_comb begin
    a_settings_o = '0;
    if (a_awake_i) a_settings_o = possible(changed());
  end

  always_ff @(posedge clk_i) begin
    before_q <= m_i.setting.in_use ? '0 : m_settings_o;
    if (a_acts_i) settings[index_t'(a_i.target.slot)] <= a_settings_o;
  end
endmodule

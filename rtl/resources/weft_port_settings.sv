// The settings of all ports in one RAM: read for the instruction in M, and changed by it in A.
// Each port takes a copy of the result, so it needs no logic to decode a setting.
//
// Contract: commands for one port are at least 2 cycles apart. A port is reset before it is used.
module weft_port_settings
  import weft_command_pkg::*;
  import weft_io_pkg::*;
#(
  parameter int unsigned Ports = 32
) (
  input  logic           clk_i,
  // verilator lint_off UNUSEDSIGNAL
  input  command_t       m_i,  // Each unit reads only some fields of a command.
  input  command_t       a_i,
  input  port_command_t  command_i,
  // verilator lint_on UNUSEDSIGNAL
  output port_mode_t     m_mode_o,
  input  logic           a_acts_i,  // it is legal, and does not pause
  output port_settings_t a_settings_o
);
  localparam int unsigned IndexWidth = Ports > 1 ? $clog2(Ports) : 1;
  typedef logic [IndexWidth-1:0] index_t;

  logic [$bits(port_settings_t)-1:0] settings[2**IndexWidth];
  port_settings_t named, before_q;

  assign named    = settings[index_t'(m_i.target.slot)];
  assign m_mode_o = named.mode;

  always_comb begin
    port_mode_t    mode;
    port_options_t options;
    logic [2:0]    value;
    logic          is_handshaken, is_strobed;

    {mode, options} = before_q;
    value           = command_i.data[5:3];
    if (command_i.attaches) options.clock = command_i.operand[2:0];
    if (command_i.sets_width) mode.transfer_width = command_i.bit_count;
    if (command_i.sets_source)
      {options.has_ready_source, options.ready_source} = {1'b1, command_i.operand};
    unique case (command_i.setting)
      SetInuse:      {mode, options} = settings_after_reset(a_i.target.width);
      SetBuffered:   mode.buffered = value[0];
      SetHandshake:  mode.handshake = handshake_e'(value[1:0]);
      SetDirection:  mode.direction = direction_e'(value[1:0]);
      SetRole:       mode.role = role_e'(value[1:0]);
      SetInvert:     options.inverts = value[0];
      SetDrive:      options.drive = drive_e'(value[1:0]);
      SetSlave:      options.slave = value[0];
      SetSampleEdge: options.late_sample = value[0];
      SetPinDelay:   options.pin_delay = value;
      default:       ;
    endcase
    {is_handshaken, is_strobed} = {mode.handshake == Handshaken, mode.handshake == Strobed};
    options.leaves_reference = options.clock != '0;
    options.uses_ready_in    = is_handshaken || (is_strobed && options.slave);
    options.uses_ready_out   = is_handshaken || (is_strobed && !options.slave);
    a_settings_o = {mode, options};
  end

  always_ff @(posedge clk_i) begin
    if (m_i.valid) before_q <= named;
    if (a_acts_i) settings[index_t'(a_i.target.slot)] <= a_settings_o;
  end
endmodule

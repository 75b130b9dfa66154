// The ULX3S with one node: its ports on header J1 and the LEDs, and its links on header J2.
module weft_ulx3s
  import weft_link_pkg::*;
  import weft_board_pkg::*;
#(
  parameter int unsigned ClockMhz = 80,
  parameter int unsigned Baud     = weft_serial_pkg::SerialBaud,
  parameter bit          Small    = 1'b0,
  parameter              RamImage = ""
) (
  input  logic       oscillator_i,
  input  logic       button_ni,
  inout  wire        shared_reset_nio,
  input  logic       uart_i,
  output logic       uart_o,

  input  logic [4:0] link0_i,
  output logic [4:0] link0_o,
  input  logic [4:0] link1_i,
  output logic [4:0] link1_o,

  inout  wire  [7:0] ports_1_io,
  inout  wire  [7:0] ports_4_io,
  output logic [7:0] leds_o
);
  board_pins_t levels, enables;
  wires_t      link_out[BoardLinks];
  logic        pull_shared_reset;

  assign shared_reset_nio   = pull_shared_reset ? 1'b0 : 1'bz;
  assign {link0_o, link1_o} = {link_out[0], link_out[1]};
  assign leds_o             = levels.ports_8 & enables.ports_8;

  for (genvar i = 0; i < 8; i++) begin : g_pad
    assign ports_1_io[i] = enables.ports_1[i] ? levels.ports_1[i] : 1'bz;
    assign ports_4_io[i] = enables.ports_4[i] ? levels.ports_4[i] : 1'bz;
  end

  weft_board #(
    .OscillatorMhz(25), .ClockMhz(ClockMhz), .Baud(Baud), .Small(Small), .RamImage(RamImage)
  ) u_board (
    .oscillator_i, .button_ni, .uart_i, .uart_o,
    .shared_reset_ni(shared_reset_nio), .pull_shared_reset_o(pull_shared_reset),
    .link_i('{link0_i, link1_i}), .link_o(link_out),
    .pins_i({ports_1_io, ports_4_io, leds_o}), .pins_o(levels), .pins_oe_o(enables)
  );
endmodule

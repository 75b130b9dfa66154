// The OrangeCrab r0.2 with one standard node. Its headers have room for link 0 and seven 1-bit
// ports; the low three bits of the 8-bit port light the LED.
module weft_orangecrab
  import weft_link_pkg::*;
  import weft_board_pkg::*;
#(
  parameter int unsigned ClockMhz = 90,
  parameter              RamImage = ""
) (
  input  logic       oscillator_i,
  input  logic       button_ni,
  inout  wire        shared_reset_nio,
  input  logic       uart_i,
  output logic       uart_o,

  input  logic [4:0] link0_i,
  output logic [4:0] link0_o,

  inout  wire  [6:0] ports_1_io,
  output logic [2:0] leds_no  // red, green, blue from bit 0
);
  board_pins_t levels, enables;
  wires_t      link_out[BoardLinks];
  logic        pull_shared_reset, unused;

  assign shared_reset_nio = pull_shared_reset ? 1'b0 : 1'bz;
  assign link0_o          = link_out[0];
  assign leds_no          = ~(levels.ports_8[2:0] & enables.ports_8[2:0]);
  assign unused           = ^{levels, enables, link_out[1]};

  for (genvar i = 0; i < 7; i++) begin : g_pad
    assign ports_1_io[i] = enables.ports_1[i] ? levels.ports_1[i] : 1'bz;
  end

  weft_board #(.OscillatorMhz(48), .ClockMhz(ClockMhz), .RamImage(RamImage)) u_board (
    .oscillator_i, .button_ni, .uart_i, .uart_o,
    .shared_reset_ni(shared_reset_nio), .pull_shared_reset_o(pull_shared_reset),
    .link_i('{link0_i, '0}), .link_o(link_out),
    .pins_i({8'(ports_1_io), 16'h0000}), .pins_o(levels), .pins_oe_o(enables)
  );
endmodule

// A board with one node, short of its pads.
module weft_board
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_board_pkg::*;
#(
  parameter int unsigned OscillatorMhz = 25,
  parameter int unsigned ClockMhz      = 80,
  parameter int unsigned Baud          = weft_serial_pkg::SerialBaud,
  parameter bit          Small         = 1'b0,
  parameter              RamImage      = ""
) (
  input  logic        oscillator_i,
  input  logic        button_ni,
  input  logic        shared_reset_ni,
  output logic        pull_shared_reset_o,
  input  logic        uart_i,
  output logic        uart_o,

  input  wires_t      link_i[BoardLinks],
  output wires_t      link_o[BoardLinks],

  input  board_pins_t pins_i,
  output board_pins_t pins_o,
  output board_pins_t pins_oe_o
);
  logic   clk, rst_n, boot_link, host_valid, host_ready, node_valid, node_ready;
  token_t host_token, node_token;

  weft_board_support #(
    .OscillatorMhz(OscillatorMhz), .ClockMhz(ClockMhz), .Baud(Baud), .HasProgram(RamImage != "")
  ) u_support (
    .clk_o(clk), .rst_no(rst_n), .boot_link_o(boot_link),
    .host_valid_o(host_valid), .host_ready_i(host_ready), .host_token_o(host_token),
    .node_valid_i(node_valid), .node_ready_o(node_ready), .node_token_i(node_token),
    .*
  );

  weft_board_node #(.Small(Small), .RamImage(RamImage)) u_node (
    .clk_i(clk), .rst_ni(rst_n), .boot_link_i(boot_link),
    .host_valid_i(host_valid), .host_ready_o(host_ready), .host_token_i(host_token),
    .host_valid_o(node_valid), .host_ready_i(node_ready), .host_token_o(node_token),
    .*
  );
endmodule

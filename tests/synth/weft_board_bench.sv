// The ULX3S top module, with pull-ups for its two-way pins. A bit on its serial line takes only
// 10 clocks, so that a boot is quick to simulate.
module weft_board_bench #(
  parameter RamImage = ""
) (
  input  logic       clk_i,
  input  logic       pull_reset_i,  // another board pulls the shared reset wire low
  output logic       reset_no,
  input  logic       uart_i,
  output logic       uart_o,
  input  logic [4:0] link_i,
  output logic [4:0] link_o,
  output logic [7:0] leds_o
);
  tri1       shared_reset_n;
  tri1 [7:0] ports_1, ports_4;
  wire [4:0] unused_link;

  assign shared_reset_n = pull_reset_i ? 1'b0 : 1'bz;
  assign reset_no       = shared_reset_n;

`ifdef NETLIST
  weft_ulx3s u_board (
`else
  weft_ulx3s #(.ClockMhz(100), .Baud(10_000_000), .RamImage(RamImage)) u_board (
`endif
    .oscillator_i(clk_i), .button_ni(1'b1), .shared_reset_nio(shared_reset_n), .uart_i, .uart_o,
    .link0_i(link_i), .link0_o(link_o), .link1_i('0), .link1_o(unused_link),
    .ports_1_io(ports_1), .ports_4_io(ports_4), .leds_o
  );
endmodule

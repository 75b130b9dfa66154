// The top module that `weft synth` writes for bench.toml, with pull-ups for its two-way pins. Its
// ports are named after the FPGA's sites, which constraints/ulx3s.lpf lists. MINIMAL is for
// bench-minimal.toml, which has no link and no LEDs.
module weft_board_bench (
  input  logic       clk_i,
  input  logic       pull_reset_i,  // another board pulls the shared reset wire low
  output logic       reset_no,
  input  logic       uart_i,
  output logic       uart_o,
  input  logic [4:0] link_i,
  output logic [4:0] link_o,
  output logic [7:0] leds_o,
  output logic       wifi_gpio0_o
);
  tri1 shared_reset_n, gp0, gp1, gp2, gp3;
  wire newer_wifi_gpio0, older_wifi_gpio0;

  assign shared_reset_n = pull_reset_i ? 1'b0 : 1'bz;
  assign reset_no       = shared_reset_n;
  assign wifi_gpio0_o   = newer_wifi_gpio0 && older_wifi_gpio0;

  weft_board u_board (
    .pad_G2(clk_i), .pad_D6(1'b1), .pad_D13(shared_reset_n), .pad_M1(uart_i), .pad_L4(uart_o),
    .pad_F1(newer_wifi_gpio0), .pad_L2(older_wifi_gpio0),
`ifndef MINIMAL
    .pad_U18(link_o[0]), .pad_N17(link_o[1]), .pad_N16(link_o[2]), .pad_L16(link_o[3]), .pad_H18(link_o[4]),
    .pad_U17(link_i[0]), .pad_P16(link_i[1]), .pad_M17(link_i[2]), .pad_L17(link_i[3]), .pad_H17(link_i[4]),
    .pad_B2(leds_o[0]), .pad_C2(leds_o[1]), .pad_C1(leds_o[2]), .pad_D2(leds_o[3]),
    .pad_D1(leds_o[4]), .pad_E2(leds_o[5]), .pad_E1(leds_o[6]), .pad_H3(leds_o[7]),
`endif
    .pad_B11(gp0), .pad_A10(gp1), .pad_A9(gp2), .pad_B9(gp3)
  );
endmodule

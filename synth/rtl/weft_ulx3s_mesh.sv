// The ULX3S 85F with a 2x2 mesh of small nodes, joined on the chip by 5-wire links. Of each node's
// four 1-bit ports, the first two light LEDs and the others are on header J1.
module weft_ulx3s_mesh
  import weft_token_pkg::*;
  import weft_resource_pkg::*;
  import weft_board_pkg::*;
#(
  parameter int unsigned ClockMhz = 65
) (
  input  logic       oscillator_i,
  input  logic       button_ni,
  inout  wire        shared_reset_nio,
  input  logic       uart_i,
  output logic       uart_o,

  inout  wire  [7:0] ports_1_io,
  output logic [7:0] leds_o
);
  localparam int unsigned Nodes = 4;

  logic   clk, rst_n, boot_link, pull_shared_reset, unused_idle;
  logic   host_valid, host_ready, node_valid, node_ready;
  token_t host_token, node_token;
  pins_t  pins[Nodes], levels[Nodes], enables[Nodes];

  assign shared_reset_nio = pull_shared_reset ? 1'b0 : 1'bz;

  for (genvar n = 0; n < Nodes; n++) begin : g_node
    assign pins[n] = pins_t'({ports_1_io[2*n+:2], leds_o[2*n+:2]}) << FirstPin1;
    for (genvar i = 0; i < 2; i++) begin : g_pad
      assign leds_o[2*n+i]     = levels[n][FirstPin1+i] && enables[n][FirstPin1+i];
      assign ports_1_io[2*n+i] = enables[n][FirstPin1+2+i] ? levels[n][FirstPin1+2+i] : 1'bz;
    end
  end

  weft_board_support #(.OscillatorMhz(25), .ClockMhz(ClockMhz)) u_support (
    .oscillator_i, .button_ni, .uart_i, .uart_o,
    .shared_reset_ni(shared_reset_nio), .pull_shared_reset_o(pull_shared_reset),
    .clk_o(clk), .rst_no(rst_n), .boot_link_o(boot_link),
    .host_valid_o(host_valid), .host_ready_i(host_ready), .host_token_o(host_token),
    .node_valid_i(node_valid), .node_ready_o(node_ready), .node_token_i(node_token)
  );

  weft_mesh #(
    .Width(2), .Height(2), .RamBytes(SmallNode.ram_bytes), .Threads(SmallNode.threads),
    .Chanends(SmallNode.chanends), .Timers(SmallNode.timers), .Clocks(SmallNode.clocks),
    .Ports1(SmallNode.ports_1)
  ) u_mesh (
    .clk_i(clk), .rst_ni(rst_n), .boot_link_i(boot_link), .idle_o(unused_idle),
    .host_valid_i(host_valid), .host_ready_o(host_ready), .host_token_i(host_token),
    .host_valid_o(node_valid), .host_ready_i(node_ready), .host_token_o(node_token),
    .pins_i(pins), .pins_o(levels), .pins_oe_o(enables)
  );
endmodule

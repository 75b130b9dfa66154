// The standard or the small node, with its links ready to be booted through and its host port.
//
// The files in synth/boards give the same counts to the tools.
module weft_board_node
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_resource_pkg::*;
  import weft_board_pkg::*;
#(
  parameter  bit    Small    = 1'b0,
  parameter         RamImage = "",
  localparam size_t Size     = Small ? SmallNode : StandardNode
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        boot_link_i,

  input  wires_t      link_i[BoardLinks],
  output wires_t      link_o[BoardLinks],

  input  logic        host_valid_i,
  output logic        host_ready_o,
  input  token_t      host_token_i,
  output logic        host_valid_o,
  input  logic        host_ready_i,
  output token_t      host_token_o,

  input  board_pins_t pins_i,
  output board_pins_t pins_o,
  output board_pins_t pins_oe_o
);
  localparam int unsigned Links = Size.links;

  logic [15:0] slink[Links+1];
  logic [31:0] xlink[Links+1];
  wires_t      link_in[Links], link_out[Links];

  for (genvar n = 0; n < BoardLinks; n++) begin : g_link
    if (n < Links) begin : g_present
      assign {slink[n], xlink[n]} = {BootSlink, BootXlink};
      assign link_in[n] = link_i[n];
      assign link_o[n]  = link_out[n];
    end else begin : g_absent
      wires_t unused;
      assign unused    = link_i[n];
      assign link_o[n] = '0;
    end
  end
  assign {slink[Links], xlink[Links]} = {HostSlink, HostXlink};

  logic   in_ready[1], out_valid[1];
  token_t out_token[1];
  pins_t  levels[1], enables[1];

  assign host_ready_o = in_ready[0];
  assign host_valid_o = out_valid[0];
  assign host_token_o = out_token[0];
  assign pins_o       = to_board(levels[0]);
  assign pins_oe_o    = to_board(enables[0]);

  // verilator lint_off PINCONNECTEMPTY
  // A board has no Wishbone slave, never stops its clock, and nothing on it reads the traces.
  weft_node #(
    .Links   (Links),
    .Codes   (BoardCodes),
    .RamBytes(Size.ram_bytes),
    .RamImage(RamImage),
    .Threads (Size.threads),
    .Syncs   (Size.threads - 1),
    .Timers  (Size.timers),
    .Clocks  (Size.clocks),
    .Chanends(Size.chanends),
    .Ports1  (Size.ports_1),
    .Ports4  (Size.ports_4),
    .Ports8  (Size.ports_8),
    .Ports16 (0),
    .Ports32 (0)
  ) u_node (
    .clk_i,
    .rst_ni,
    .idle_o(),
    .wake_o(),
    .strap_node_id_i('0),
    .strap_dir_i(BootDirections),
    .strap_slink_i(slink),
    .strap_xlink_i(xlink),
    .strap_boot_link_i(boot_link_i),
    .link_i(link_in),
    .link_o(link_out),
    .parallel_in_valid_i('{host_valid_i}),
    .parallel_in_ready_o(in_ready),
    .parallel_in_token_i('{host_token_i}),
    .parallel_out_valid_o(out_valid),
    .parallel_out_ready_i('{host_ready_i}),
    .parallel_out_token_o(out_token),
    .pins_i('{from_board(pins_i)}),
    .pins_o(levels),
    .pins_oe_o(enables),
    .wb_cyc_o(), .wb_stb_o(), .wb_we_o(), .wb_adr_o(), .wb_sel_o(), .wb_dat_o(),
    .wb_dat_i('{'0}), .wb_ack_i('{'0}), .wb_err_i('{'0}),
    .core_trace_o(), .resource_trace_o(), .chanend_trace_o(), .server_trace_o(),
    .switch_trace_o(), .port_trace_o(), .link_trace_o()
  );
  // verilator lint_on PINCONNECTEMPTY
endmodule

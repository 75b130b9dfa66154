// A mesh of one-core nodes on one chip and one clock, joined by parallel or NRZ links.
//
// Node y * Width + x has x in the low bits of its identifier and y above. Its system links lead to
// those of x - 1, x + 1, y - 1 and y + 1 that exist, in that order. The host takes node 0's first
// parallel link, ahead of any others.
//
// With boot_link_i, the nodes wait with no identifiers or routes, as a loader expects. Without it
// they start from their RAM, with routes set and links greeted.
module weft_mesh
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_resource_pkg::*;
#(
  parameter  int unsigned Width    = 2,
  parameter  int unsigned Height   = 2,
  parameter  bit          Nrz      = 1'b1,
  parameter  logic [4:0]  Codes    = 5'b01000,       // of NRZ links: a codes_t
  parameter  logic [31:0] Xlink    = 32'hC000_0800,  // enabled, 5 wires, 2 cycles a symbol

  // For every node.
  parameter  int unsigned RamBytes = 16384,
  parameter               RamImage = "",
  parameter  int unsigned Threads  = 4,
  parameter  bit          Burst    = 1'b1,
  parameter  bit          Divider  = 1'b1,
  parameter  bit          Crc      = 1'b1,
  parameter  bit          Fpu      = 1'b0,
  parameter  int unsigned Syncs    = Threads - 1,
  parameter  int unsigned Locks    = 4,
  parameter  int unsigned Timers   = 2,
  parameter  int unsigned Clocks   = 1,
  parameter  int unsigned Chanends = 8,
  parameter  int unsigned Ports1   = 4,
  parameter  int unsigned Ports4   = 0,
  parameter  int unsigned Ports8   = 0,
  parameter  int unsigned Ports16  = 0,
  parameter  int unsigned Ports32  = 0,

  localparam int unsigned Nodes    = Width * Height
) (
  input  logic   clk_i,
  input  logic   rst_ni,
  input  logic   boot_link_i,
  output logic   idle_o,

  input  logic   host_valid_i,
  output logic   host_ready_o,
  input  token_t host_token_i,
  output logic   host_valid_o,
  input  logic   host_ready_i,
  output token_t host_token_o,

  input  pins_t  pins_i[Nodes],
  output pins_t  pins_o[Nodes],
  output pins_t  pins_oe_o[Nodes]
);
  // The ways out of a node, which are also its directions. A way's opposite differs in bit 0.
  localparam int unsigned West = 0, East = 1, South = 2, North = 3, Host = 4, Ways = 5;
  localparam int unsigned XBits = $clog2(Width), YBits = $clog2(Height);

  if (Width < 1 || Height < 1 || XBits + YBits > $clog2(HostCoreId)) begin : g_size
    $error("Width is %0d and Height %0d, but each must be 1 or more, and they must fit in 15 bits",
           Width, Height);
  end

  function automatic logic leads_on(int unsigned node, int unsigned way);
    case (way)
      West:    return node % Width != 0;
      East:    return node % Width != Width - 1;
      South:   return node / Width != 0;
      North:   return node / Width != Height - 1;
      default: return node == 0;
    endcase
  endfunction

  function automatic int unsigned links_before(int unsigned node, int unsigned way);
    links_before = 0;
    for (int unsigned earlier = 0; earlier < way; earlier++) begin
      if (leads_on(node, earlier)) links_before++;
    end
  endfunction

  function automatic int unsigned neighbour(int unsigned node, int unsigned way);
    int unsigned stride = way < South ? 1 : Width;
    return way % 2 == 0 ? node - stride : node + stride;
  endfunction

  function automatic logic [15:0] identifier(int unsigned node);
    return 16'(node / Width << XBits | node % Width);
  endfunction

  // Y first, then X, which cannot deadlock. The host is reached as node 0 is.
  function automatic logic [63:0] directions(int unsigned node);
    logic [15:0] id = identifier(node);
    directions = '1;
    for (int unsigned m = 0; m < 16; m++) begin
      if (m + 1 <= XBits) directions[4*m+:4] = 4'(id[m] ? West : East);
      else if (m + 1 <= XBits + YBits) directions[4*m+:4] = 4'(id[m] ? South : North);
    end
    directions[4*$clog2(HostCoreId)+:4] = 4'(node >= Width ? South : node > 0 ? West : Host);
  endfunction

  // What each node sends each way. Only one kind is used, and not at the edges.
  // verilator lint_off UNUSEDSIGNAL
  // verilator lint_off UNDRIVEN
  wires_t wires[Nodes][Host];
  logic   valid[Nodes][Host], ready[Nodes][Host];
  token_t token[Nodes][Host];
  // verilator lint_on UNDRIVEN
  // verilator lint_on UNUSEDSIGNAL

  logic [Nodes-1:0] idle, wake;

  assign idle_o = idle == '1 && wake == '0;

  for (genvar n = 0; n < Nodes; n++) begin : g_node
    localparam int unsigned SystemLinks   = links_before(n, Ways);
    localparam int unsigned Links         = Nrz ? links_before(n, Host) : 0;
    localparam int unsigned ParallelLinks = SystemLinks - Links;
    localparam int unsigned HostFirst     = n == 0 && !Nrz ? 1 : 0;
    localparam int unsigned LinkSlots     = Links > 0 ? Links : 1;
    localparam int unsigned ParallelSlots = ParallelLinks > 0 ? ParallelLinks : 1;

    logic [15:0] slink[SystemLinks];
    logic [31:0] xlink[SystemLinks];
    wires_t      link_in[LinkSlots], link_out[LinkSlots];
    logic        in_valid[ParallelSlots], in_ready[ParallelSlots];
    logic        out_valid[ParallelSlots], out_ready[ParallelSlots];
    token_t      in_token[ParallelSlots], out_token[ParallelSlots];

    for (genvar way = 0; way < Ways; way++) begin : g_way
      if (leads_on(n, way)) begin : g_present
        localparam int unsigned Link = way == Host ? Links : links_before(n, way) + HostFirst;

        assign slink[Link] = boot_link_i ? '0 : 16'(way << SlinkDirection);
        assign xlink[Link] = Xlink | 32'(!boot_link_i) << XlinkHello;

        if (way == Host) begin : g_host
          assign in_valid[0]  = host_valid_i;
          assign in_token[0]  = host_token_i;
          assign out_ready[0] = host_ready_i;
          assign host_ready_o = in_ready[0];
          assign host_valid_o = out_valid[0];
          assign host_token_o = out_token[0];
        end else if (Nrz) begin : g_nrz
          assign wires[n][way] = link_out[Link];
          assign link_in[Link] = wires[neighbour(n, way)][way^1];
        end else begin : g_parallel
          assign valid[n][way]   = out_valid[Link];
          assign token[n][way]   = out_token[Link];
          assign out_ready[Link] = ready[n][way];

          // So that no path runs from one node's logic into another's.
          weft_skid_buffer #(.Width($bits(token_t))) u_buffer (
            .clk_i,
            .rst_ni,
            .in_valid_i (valid[neighbour(n, way)][way^1]),
            .in_ready_o (ready[neighbour(n, way)][way^1]),
            .in_data_i  (token[neighbour(n, way)][way^1]),
            .out_valid_o(in_valid[Link]),
            .out_ready_i(in_ready[Link]),
            .out_data_o (in_token[Link])
          );
        end
      end
    end

    if (Links == 0) begin : g_no_links
      wires_t unused_wires;

      assign unused_wires = link_out[0];
      assign link_in[0]   = '0;
    end

    if (ParallelLinks == 0) begin : g_no_parallel_links
      logic unused_outputs;

      assign unused_outputs = ^{in_ready[0], out_valid[0], out_token[0]};
      assign in_valid[0]    = 1'b0;
      assign in_token[0]    = '0;
      assign out_ready[0]   = 1'b0;
    end

    pins_t pins_in[1], pins_out[1], pins_enabled[1];

    assign pins_in[0]   = pins_i[n];
    assign pins_o[n]    = pins_out[0];
    assign pins_oe_o[n] = pins_enabled[0];

    // verilator lint_off PINCONNECTEMPTY
    // These nodes have no Wishbone slaves, and nothing reads their traces.
    weft_node #(
      .Links(Links), .ParallelLinks(ParallelLinks), .Codes(Codes),
      .RamBytes(RamBytes), .RamImage(RamImage), .Threads(Threads), .Syncs(Syncs), .Locks(Locks),
      .Burst(Burst), .Divider(Divider), .Crc(Crc), .Fpu(Fpu),
      .Timers(Timers), .Clocks(Clocks), .Chanends(Chanends),
      .Ports1(Ports1), .Ports4(Ports4), .Ports8(Ports8), .Ports16(Ports16), .Ports32(Ports32)
    ) u_node (
      .clk_i,
      .rst_ni,
      .idle_o              (idle[n]),
      .wake_o              (wake[n]),
      .strap_node_id_i     (boot_link_i ? '0 : identifier(n)),
      .strap_dir_i         (boot_link_i ? '0 : directions(n)),
      .strap_slink_i       (slink),
      .strap_xlink_i       (xlink),
      .strap_boot_link_i   (boot_link_i),
      .link_i              (link_in),
      .link_o              (link_out),
      .parallel_in_valid_i (in_valid),
      .parallel_in_ready_o (in_ready),
      .parallel_in_token_i (in_token),
      .parallel_out_valid_o(out_valid),
      .parallel_out_ready_i(out_ready),
      .parallel_out_token_o(out_token),
      .pins_i              (pins_in),
      .pins_o              (pins_out),
      .pins_oe_o           (pins_enabled),
      .wb_cyc_o(), .wb_stb_o(), .wb_we_o(), .wb_adr_o(), .wb_sel_o(), .wb_dat_o(),
      .wb_dat_i('{'0}), .wb_ack_i('{'0}), .wb_err_i('{'0}),
      .core_trace_o(), .resource_trace_o(), .chanend_trace_o(), .server_trace_o(),
      .switch_trace_o(), .port_trace_o(), .link_trace_o()
    );
    // verilator lint_on PINCONNECTEMPTY
  end
endmodule

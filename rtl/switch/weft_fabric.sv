// All of a node but its cores: the system switch and its NRZ links.
//
// System links are numbered NRZ first, then parallel. A parallel link carries tokens and headers
// as they are, by valid/ready. An array for a count of 0 has one unused entry.
module weft_fabric
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_switch_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter  int unsigned Processors    = 1,
  parameter  int unsigned ProcessorBits = $clog2(Processors),
  parameter  int unsigned LinksPerCore  = ProcessorLinks,
  parameter  int unsigned Links         = 2,
  parameter  int unsigned ParallelLinks = 1,
  parameter  logic [4:0]  Codes         = '1,
  parameter  int unsigned RxDepth       = 128,
  parameter  int unsigned RxTimeout     = 8192,
  parameter  bit          FastCores     = 1'b1,  // a processor link can take a token every cycle
  parameter  bit          GateClocks    = 1'b0,  // of each link and the switch, while it is idle
  localparam int unsigned LinkSlots     = Links > 0 ? Links : 1,
  localparam int unsigned ParallelSlots = ParallelLinks > 0 ? ParallelLinks : 1,
  localparam int unsigned SystemLinks   = Links + ParallelLinks,
  localparam int unsigned InnerLinks    = Processors * LinksPerCore,
  localparam int unsigned OuterPorts    = SystemLinks + InnerLinks
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  output logic                  idle_o,
  output logic                  wake_o,

  input  logic [15:0]           strap_node_id_i,
  input  logic [63:0]           strap_dir_i,
  input  logic [15:0]           strap_slink_i[SystemLinks],
  input  logic [31:0]           strap_xlink_i[SystemLinks],

  input  wires_t                link_i[LinkSlots],
  output wires_t                link_o[LinkSlots],

  input  logic                  parallel_in_valid_i[ParallelSlots],
  output logic                  parallel_in_ready_o[ParallelSlots],
  input  token_t                parallel_in_token_i[ParallelSlots],
  output logic                  parallel_out_valid_o[ParallelSlots],
  input  logic                  parallel_out_ready_i[ParallelSlots],
  output token_t                parallel_out_token_o[ParallelSlots],

  // Processor links, each processor's in turn.
  input  logic                  up_valid_i[InnerLinks],
  output logic                  up_ready_o[InnerLinks],
  input  token_t                up_token_i[InnerLinks],
  output logic                  down_valid_o[InnerLinks],
  input  logic                  down_ready_i[InnerLinks],
  output token_t                down_token_o[InnerLinks],
  output network_t              network_o[InnerLinks],
  output logic [15:0]           node_id_o,
  output logic [15:0]           reference_divider_o,
  output logic [Processors-1:0] processor_stopped_o,

  output switch_trace_t         switch_trace_o,
  output port_trace_t           port_trace_o[OuterPorts+1],
  output link_trace_t           link_trace_o[LinkSlots]
);
  typedef logic [SystemLinks-1:0] link_set_t;

  logic [OuterPorts-1:0]   in_valid, in_ready, out_valid, out_ready;
  token_t [OuterPorts-1:0] in_token;

  token_t      out_token[OuterPorts];
  network_t    network[OuterPorts];
  logic [31:0] xlink[SystemLinks];
  link_set_t   strap_enable, enabled, recovering, backlog, link_idle, link_wake;
  logic        switch_idle;

  // verilator lint_off UNUSEDSIGNAL
  // Parallel links have no use for these.
  link_set_t   xlink_write, compat, side_by_side;
  logic [31:0] xlink_value;
  // verilator lint_on UNUSEDSIGNAL

  assign idle_o = switch_idle && link_idle == '1;
  assign wake_o = link_wake != '0;

  weft_switch #(
    .SystemLinks   (SystemLinks),
    .NrzLinks      (Links),
    .Processors    (Processors),
    .LinksPerCore  (LinksPerCore),
    .ProcessorBits (ProcessorBits),
    .FastProcessors(FastCores),
    .GateClock     (GateClocks)
  ) u_switch (
    .clk_i,
    .rst_ni,
    .idle_o           (switch_idle),
    .strap_node_id_i,
    .strap_dir_i,
    .strap_slink_i,
    .strap_enable_i   (strap_enable),
    .in_valid_i       (in_valid),
    .in_ready_o       (in_ready),
    .in_token_i       (in_token),
    .out_valid_o      (out_valid),
    .out_ready_i      (out_ready),
    .out_token_o      (out_token),
    .xlink_write_o    (xlink_write),
    .xlink_value_o    (xlink_value),
    .compat_o         (compat),
    .side_by_side_o   (side_by_side),
    .xlink_i          (xlink),
    .link_enabled_i   (enabled),
    .link_recovering_i(recovering),
    .link_backlog_i   (backlog),
    .node_id_o,
    .reference_divider_o,
    .processor_stopped_o,
    .network_o        (network),
    .trace_o          (switch_trace_o),
    .port_trace_o
  );

  for (genvar n = 0; n < Links; n++) begin : g_link
    assign strap_enable[n] = 1'b0;

    weft_link #(
      .Codes    (Codes),
      .RxDepth  (RxDepth),
      .RxTimeout(RxTimeout),
      .GateClock(GateClocks)
    ) u_link (
      .clk_i,
      .rst_ni,
      .idle_o         (link_idle[n]),
      .wake_o         (link_wake[n]),
      .strap_xlink_i  (strap_xlink_i[n]),
      .write_i        (xlink_write[n]),
      .value_i        (xlink_value),
      .xlink_o        (xlink[n]),
      .compat_i       (compat[n]),
      .enabled_o      (enabled[n]),
      .recovering_o   (recovering[n]),
      .side_by_side_i (side_by_side[n]),
      .backlog_o      (backlog[n]),
      .send_valid_i   (out_valid[n]),
      .send_ready_o   (out_ready[n]),
      .send_token_i   (out_token[n]),
      .receive_valid_o(in_valid[n]),
      .receive_ready_i(in_ready[n]),
      .receive_token_o(in_token[n]),
      .wires_i        (link_i[n]),
      .wires_o        (link_o[n]),
      .trace_o        (link_trace_o[n])
    );
  end

  for (genvar n = 0; n < ParallelLinks; n++) begin : g_parallel
    localparam int unsigned Port = Links + n;

    assign strap_enable[Port]      = strap_xlink_i[Port][XlinkEnable];
    assign xlink[Port]             = '0;
    assign enabled[Port]           = 1'b0;
    assign recovering[Port]        = 1'b0;
    assign backlog[Port]           = 1'b0;
    assign link_idle[Port]         = 1'b1;
    assign link_wake[Port]         = 1'b0;
    assign in_valid[Port]          = parallel_in_valid_i[n];
    assign in_token[Port]          = parallel_in_token_i[n];
    assign out_ready[Port]         = parallel_out_ready_i[n];
    assign parallel_in_ready_o[n]  = in_ready[Port];
    assign parallel_out_valid_o[n] = out_valid[Port];
    assign parallel_out_token_o[n] = out_token[Port];
  end

  for (genvar n = 0; n < InnerLinks; n++) begin : g_inner
    localparam int unsigned Port = SystemLinks + n;

    assign in_valid[Port]  = up_valid_i[n];
    assign in_token[Port]  = up_token_i[n];
    assign out_ready[Port] = down_ready_i[n];
    assign up_ready_o[n]   = in_ready[Port];
    assign down_valid_o[n] = out_valid[Port];
    assign down_token_o[n] = out_token[Port];
    assign network_o[n]    = network[Port];
  end

  if (Links == 0) begin : g_no_links
    wires_t unused_wires;

    assign unused_wires    = link_i[0];
    assign link_o[0]       = '0;
    assign link_trace_o[0] = '0;
  end

  if (ParallelLinks == 0) begin : g_no_parallel_links
    logic unused;

    assign unused = ^{parallel_in_valid_i[0], parallel_in_token_i[0], parallel_out_ready_i[0]};

    assign parallel_in_ready_o[0]  = 1'b0;
    assign parallel_out_valid_o[0] = 1'b0;
    assign parallel_out_token_o[0] = '0;
  end
endmodule

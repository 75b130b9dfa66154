// The system switch on its own, with AXI4-Stream token ports.
//
// A transfer is one token: TDATA is its byte and TUSER its control flag. Ports 0 to Links - 1 lead
// to other switches, directly or through weft_axis_link. Each port after them is one endpoint,
// whose address is NodeId plus its number. An endpoint starts a packet with the 3-token header, and
// receives packets with only the last of those tokens.
module weft_axis_switch
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter  int unsigned Links      = 2,   // 1 to 16
  parameter  int unsigned Endpoints  = 1,   // 1 to 16
  parameter  logic [15:0] NodeId     = '0,  // a multiple of Endpoints, rounded up to a power of 2
  parameter  logic [63:0] Directions = '0,  // {DIR1, DIR0}. Link n has direction n.
  localparam int unsigned Ports      = Links + Endpoints
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  output logic                  idle_o,

  input  logic [Ports-1:0]      s_axis_tvalid,
  output logic [Ports-1:0]      s_axis_tready,
  input  logic [Ports-1:0][7:0] s_axis_tdata,
  input  logic [Ports-1:0]      s_axis_tuser,

  output logic [Ports-1:0]      m_axis_tvalid,
  input  logic [Ports-1:0]      m_axis_tready,
  output logic [Ports-1:0][7:0] m_axis_tdata,
  output logic [Ports-1:0]      m_axis_tuser,
  output logic [Ports-1:0]      m_axis_tlast  // the token is a closer
);
  if (32'(NodeId) % (1 << $clog2(Endpoints)) != 0) begin : g_node_id
    $error("NodeId is %0d, but its low bits, which number the endpoints, must be 0", NodeId);
  end

  token_t [Ports-1:0] in_token;

  token_t      out_token[Ports];
  logic [15:0] slink[Links];
  logic [31:0] xlink[Links];

  logic [Links-1:0]     unused_xlink_write, unused_compat, unused_side_by_side;
  logic [31:0]          unused_xlink_value;
  logic [15:0]          unused_node_id, unused_divider;
  logic [Endpoints-1:0] unused_stopped;
  network_t             unused_network[Ports];
  switch_trace_t        unused_trace;
  port_trace_t          unused_port_trace[Ports+1];

  for (genvar n = 0; n < Links; n++) begin : g_link
    assign slink[n] = 16'(n << SlinkDirection);
    assign xlink[n] = '0;
  end

  for (genvar n = 0; n < Ports; n++) begin : g_port
    assign in_token[n]     = {s_axis_tuser[n], s_axis_tdata[n]};
    assign m_axis_tdata[n] = out_token[n].value;
    assign m_axis_tuser[n] = out_token[n].is_ctrl;
    assign m_axis_tlast[n] = is_closer(out_token[n]);
  end

  weft_switch #(
    .SystemLinks (Links),
    .NrzLinks    (0),
    .Processors  (Endpoints),
    .LinksPerCore(1)
  ) u_switch (
    .clk_i,
    .rst_ni,
    .idle_o,
    .strap_node_id_i    (NodeId),
    .strap_dir_i        (Directions),
    .strap_slink_i      (slink),
    .strap_enable_i     ('1),
    .in_valid_i         (s_axis_tvalid),
    .in_ready_o         (s_axis_tready),
    .in_token_i         (in_token),
    .out_valid_o        (m_axis_tvalid),
    .out_ready_i        (m_axis_tready),
    .out_token_o        (out_token),
    .xlink_write_o      (unused_xlink_write),
    .xlink_value_o      (unused_xlink_value),
    .compat_o           (unused_compat),
    .side_by_side_o     (unused_side_by_side),
    .xlink_i            (xlink),
    .link_enabled_i     ('0),
    .link_recovering_i  ('0),
    .link_backlog_i     ('0),
    .node_id_o          (unused_node_id),
    .reference_divider_o(unused_divider),
    .processor_stopped_o(unused_stopped),
    .network_o          (unused_network),
    .trace_o            (unused_trace),
    .port_trace_o       (unused_port_trace)
  );
endmodule

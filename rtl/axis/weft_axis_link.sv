// A link on its own, with AXI4-Stream token ports.
//
// A transfer is one token: TDATA is its byte and TUSER its control flag. As reset ends the link
// takes the value Xlink, which by default brings it up in 5-wire code with no software at all.
module weft_axis_link
  import weft_token_pkg::*;
#(
  parameter logic [4:0]  Codes     = 5'b01001,  // 5w-patent, 5w, 3w, 2w-patent, 2w
  parameter logic [31:0] Xlink     = 32'hC100_1001,
  parameter bit          Compat    = 1'b0,
  parameter int unsigned RxDepth   = 128,
  parameter int unsigned RxTimeout = 8192
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  output logic        idle_o,
  output logic        wake_o,

  input  logic        xlink_write_i,
  input  logic [31:0] xlink_i,
  output logic [31:0] xlink_o,

  input  logic        s_axis_tvalid,
  output logic        s_axis_tready,
  input  logic [7:0]  s_axis_tdata,
  input  logic        s_axis_tuser,

  output logic        m_axis_tvalid,
  input  logic        m_axis_tready,
  output logic [7:0]  m_axis_tdata,
  output logic        m_axis_tuser,
  output logic        m_axis_tlast,  // the token is a closer

  input  logic [4:0]  wires_i,
  output logic [4:0]  wires_o
);
  logic                               unused_enabled, unused_recovering, unused_backlog;
  weft_fabric_trace_pkg::link_trace_t unused_trace;

  assign m_axis_tlast = is_closer({m_axis_tuser, m_axis_tdata});

  weft_link #(.Codes(Codes), .RxDepth(RxDepth), .RxTimeout(RxTimeout)) u_link (
    .clk_i,
    .rst_ni,
    .idle_o,
    .wake_o,
    .strap_xlink_i  (Xlink),
    .write_i        (xlink_write_i),
    .value_i        (xlink_i),
    .xlink_o,
    .compat_i       (Compat),
    .enabled_o      (unused_enabled),
    .recovering_o   (unused_recovering),
    .side_by_side_i (1'b0),
    .backlog_o      (unused_backlog),
    .send_valid_i   (s_axis_tvalid),
    .send_ready_o   (s_axis_tready),
    .send_token_i   ({s_axis_tuser, s_axis_tdata}),
    .receive_valid_o(m_axis_tvalid),
    .receive_ready_i(m_axis_tready),
    .receive_token_o({m_axis_tuser, m_axis_tdata}),
    .wires_i,
    .wires_o,
    .trace_o        (unused_trace)
  );
endmodule

// One endpoint's way onto a network, with no processor: a switch and one 5-wire link.
module weft_station #(
  parameter logic [15:0] Address = '0
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       s_axis_tvalid,
  output logic       s_axis_tready,
  input  logic [7:0] s_axis_tdata,
  input  logic       s_axis_tuser,

  output logic       m_axis_tvalid,
  input  logic       m_axis_tready,
  output logic [7:0] m_axis_tdata,
  output logic       m_axis_tuser,
  output logic       m_axis_tlast,

  input  logic [4:0] wires_i,
  output logic [4:0] wires_o
);
  logic        to_link_valid, to_link_ready, to_link_user;
  logic        from_link_valid, from_link_ready, from_link_user;
  logic [7:0]  to_link_data, from_link_data;
  logic        unused_switch_idle, unused_link_idle, unused_wake, unused_to_last, unused_from_last;
  logic [31:0] unused_xlink;

  // Every direction is 0, so all other addresses lie beyond link 0.
  weft_axis_switch #(.Links(1), .Endpoints(1), .NodeId(Address), .Directions('0)) u_switch (
    .clk_i,
    .rst_ni,
    .idle_o       (unused_switch_idle),
    .s_axis_tvalid({s_axis_tvalid, from_link_valid}),
    .s_axis_tready({s_axis_tready, from_link_ready}),
    .s_axis_tdata ({s_axis_tdata, from_link_data}),
    .s_axis_tuser ({s_axis_tuser, from_link_user}),
    .m_axis_tvalid({m_axis_tvalid, to_link_valid}),
    .m_axis_tready({m_axis_tready, to_link_ready}),
    .m_axis_tdata ({m_axis_tdata, to_link_data}),
    .m_axis_tuser ({m_axis_tuser, to_link_user}),
    .m_axis_tlast ({m_axis_tlast, unused_to_last})
  );

  weft_axis_link u_link (
    .clk_i,
    .rst_ni,
    .idle_o       (unused_link_idle),
    .wake_o       (unused_wake),
    .xlink_write_i(1'b0),
    .xlink_i      ('0),
    .xlink_o      (unused_xlink),
    .s_axis_tvalid(to_link_valid),
    .s_axis_tready(to_link_ready),
    .s_axis_tdata (to_link_data),
    .s_axis_tuser (to_link_user),
    .m_axis_tvalid(from_link_valid),
    .m_axis_tready(from_link_ready),
    .m_axis_tdata (from_link_data),
    .m_axis_tuser (from_link_user),
    .m_axis_tlast (unused_from_last),
    .wires_i,
    .wires_o
  );
endmodule

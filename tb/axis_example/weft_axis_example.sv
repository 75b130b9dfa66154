// Two stations on unrelated clocks. Station 1 returns each packet to station 0 in capitals.
module weft_axis_example (
  input  logic       near_clk_i,
  input  logic       far_clk_i,
  input  logic       rst_ni,

  // Station 0's endpoint.
  input  logic       s_axis_tvalid,
  output logic       s_axis_tready,
  input  logic [7:0] s_axis_tdata,
  input  logic       s_axis_tuser,
  output logic       m_axis_tvalid,
  input  logic       m_axis_tready,
  output logic [7:0] m_axis_tdata,
  output logic       m_axis_tuser,
  output logic       m_axis_tlast
);
  logic [4:0] outward, homeward;
  logic       far_rst_n;
  logic       heard_valid, heard_control, heard_last, reply_ready;
  logic [7:0] heard, capital;
  logic [1:0] header_sent_q;
  logic       in_header;

  weft_station #(.Address(0)) u_near (
    .clk_i  (near_clk_i),
    .wires_i(homeward),
    .wires_o(outward),
    .*
  );

  weft_sync u_far_reset (.clk_i(far_clk_i), .async_i(rst_ni), .sync_o(far_rst_n));

  // A packet arrives as its channel number and then its payload. Two zero bytes in front of that
  // make it a packet for the same channel of station 0.
  assign in_header = header_sent_q < 2'd2;
  assign capital   = header_sent_q == 2'd3 && !heard_control && heard inside {["a" : "z"]}
                   ? heard - ("a" - "A") : heard;

  always_ff @(posedge far_clk_i) begin
    if (!far_rst_n) header_sent_q <= '0;
    else if (heard_valid && reply_ready) begin
      if (!in_header && heard_last) header_sent_q <= '0;
      else if (header_sent_q != 2'd3) header_sent_q <= header_sent_q + 1'b1;
    end
  end

  weft_station #(.Address(1)) u_far (
    .clk_i        (far_clk_i),
    .rst_ni       (far_rst_n),
    .s_axis_tvalid(heard_valid),
    .s_axis_tready(reply_ready),
    .s_axis_tdata (in_header ? '0 : capital),
    .s_axis_tuser (!in_header && heard_control),
    .m_axis_tvalid(heard_valid),
    .m_axis_tready(!in_header && reply_ready),
    .m_axis_tdata (heard),
    .m_axis_tuser (heard_control),
    .m_axis_tlast (heard_last),
    .wires_i      (outward),
    .wires_o      (homeward)
  );
endmodule

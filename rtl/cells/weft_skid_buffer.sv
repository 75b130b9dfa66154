// Cuts every path through a valid/ready stream, at the cost of one multiplexer a bit.
//
// Contract: an item moves on an edge where valid and ready are both high. It holds two.
// Latency:  1 cycle, 1 item per cycle.
// Paths:    every output is a register.
module weft_skid_buffer #(
  parameter int unsigned Width = 9
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             in_valid_i,
  output logic             in_ready_o,
  input  logic [Width-1:0] in_data_i,
  output logic             out_valid_o,
  input  logic             out_ready_i,
  output logic [Width-1:0] out_data_o
);
  logic [Width-1:0] data_q, spare_q;
  logic             valid_q, spare_is_free_q, advances;

  assign in_ready_o  = spare_is_free_q;
  assign out_valid_o = valid_q;
  assign out_data_o  = data_q;
  assign advances    = !valid_q || out_ready_i;

  always_ff @(posedge clk_i) begin
    if (advances) begin
      data_q  <= spare_is_free_q ? in_data_i : spare_q;
      valid_q <= in_valid_i || !spare_is_free_q;
    end
    if (spare_is_free_q) spare_q <= in_data_i;
    spare_is_free_q <= !rst_ni || advances || spare_is_free_q && !in_valid_i;
    if (!rst_ni) valid_q <= 1'b0;
  end

  SpareFillsLast: assert property (@(posedge clk_i) disable iff (!rst_ni)
      !spare_is_free_q -> valid_q);
  StallHolds: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(rst_ni && !advances) -> (valid_q && data_q == $past(data_q)));
endmodule

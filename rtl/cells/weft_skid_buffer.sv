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
  logic [Width-1:0] spare_q;  // holds an item while in_ready_o is low

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      in_ready_o  <= 1'b1;
      out_valid_o <= 1'b0;
    end else if (in_valid_i || out_valid_o) begin
      if (!out_valid_o || out_ready_i) begin
        out_data_o  <= in_ready_o ? in_data_i : spare_q;
        out_valid_o <= in_valid_i || !in_ready_o;
        in_ready_o  <= 1'b1;
      end else if (in_valid_i) begin
        in_ready_o <= 1'b0;
      end
    end
    if (in_ready_o) spare_q <= in_data_i;
  end
endmodule

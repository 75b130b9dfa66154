// Holds reset for the first cycles of a proof. Every other register starts with any value.
module formal_reset #(
  parameter int unsigned Cycles = 1
) (
  input  logic clk_i,
  output logic rst_no
);
  logic [$clog2(Cycles+1)-1:0] passed_q = '0;

  assign rst_no = passed_q >= Cycles;

  always_ff @(posedge clk_i) if (!rst_no) passed_q <= passed_q + 1'b1;
endmodule

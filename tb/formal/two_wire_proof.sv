// The 2-wire code in xCONNECT's order.
// Induction depth: 28
module two_wire_proof (
  input logic       clk_i, slow_i, tidy_i, valid_i,
  input logic [8:0] token_i
);
  formal_code #(.Bits(3'b000)) u_code (.*);
endmodule

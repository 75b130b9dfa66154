// The 3-wire code.
// Induction depth: 20
module three_wire_proof (
  input logic       clk_i, slow_i, tidy_i, valid_i,
  input logic [8:0] token_i
);
  formal_code #(.Bits(3'b010)) u_code (.*);
endmodule

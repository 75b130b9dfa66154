// The 5-wire code with the patent's closers.
// Induction depth: 16
module five_wire_patent_proof (
  input logic       clk_i, slow_i, tidy_i, valid_i,
  input logic [8:0] token_i
);
  formal_code #(.Bits(3'b101)) u_code (.*);
endmodule

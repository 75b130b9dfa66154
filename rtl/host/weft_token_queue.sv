// A first-in, first-out queue of tokens, small enough for LUT RAM.
//
// Contract: a token moves on an edge where valid and ready are both high.
// Latency:  1 cycle, 1 token per cycle.
// Paths:    no output depends on an input.
module weft_token_queue
  import weft_token_pkg::*;
#(
  parameter  int unsigned Depth     = 16,  // a power of two
  localparam int unsigned IndexBits = $clog2(Depth)
) (
  input  logic               clk_i,
  input  logic               rst_ni,
  input  logic               in_valid_i,
  output logic               in_ready_o,
  input  token_t             in_token_i,
  output logic               out_valid_o,
  input  logic               out_ready_i,
  output token_t             out_token_o,
  output logic [IndexBits:0] count_o
);
  token_t               tokens[Depth];
  logic [IndexBits-1:0] head_q, tail_q;
  logic [IndexBits:0]   count_q;
  logic                 enters, leaves;

  assign in_ready_o  = !count_q[IndexBits];
  assign out_valid_o = count_q != '0;
  assign out_token_o = tokens[head_q];
  assign count_o     = count_q;
  assign enters      = in_valid_i && in_ready_o;
  assign leaves      = out_valid_o && out_ready_i;

  always_ff @(posedge clk_i) begin
    if (enters) tokens[tail_q] <= in_token_i;
    if (rst_ni) begin
      tail_q  <= tail_q + IndexBits'(enters);
      head_q  <= head_q + IndexBits'(leaves);
      count_q <= count_q + (IndexBits + 1)'(enters) - (IndexBits + 1)'(leaves);
    end else begin
      {head_q, tail_q, count_q} <= '0;
    end
  end

  CountBounded: assert property (@(posedge clk_i) disable iff (!rst_ni) 32'(count_q) <= Depth);
endmodule

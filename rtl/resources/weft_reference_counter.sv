// Counts the periods of the reference clock, and the times that this count has wrapped.
//
// The wraps change so seldom that the next number of them is worked out one bit in each period.
module weft_reference_counter #(
  parameter  int unsigned Bits       = 32,  // a power of two
  parameter  int unsigned ResetCount = 0,   // a multiple of Bits
  localparam type         count_t    = logic [Bits-1:0]
) (
  input  logic   clk_i,
  input  logic   rst_ni,
  input  logic   steps_i,
  output count_t count_o,
  output count_t wraps_o
);
  count_t count_q, count_d, wraps_q;
  // This turns by one bit in each step, through a one-bit adder, so it is upright at every wrap.
  count_t next_wraps_q, next_wraps_d;
  logic carry_q, wraps;

  assign {wraps, count_d} = {1'b0, count_q} + 1'b1;
  assign next_wraps_d     = {next_wraps_q[0] ^ carry_q, next_wraps_q[Bits-1:1]};
  assign count_o          = count_q;
  assign wraps_o          = wraps_q;

  always_ff @(posedge clk_i) begin
    if (steps_i) begin
      count_q      <= count_d;
      next_wraps_q <= next_wraps_d;
      carry_q      <= wraps || (carry_q && next_wraps_q[0]);
      if (wraps) wraps_q <= next_wraps_d;
    end
    if (!rst_ni) begin
      count_q <= count_t'(ResetCount);
      carry_q <= 1'b1;
      {wraps_q, next_wraps_q} <= '0;
    end
  end
endmodule

// Says when a fixed number of cycles have passed.
//
// It counts in a linear-feedback shift register, which needs one gate where a binary counter needs
// one for each bit. The register holds x to the power of the count, modulo a primitive polynomial
// x^Width + x^Tap + 1, so no value comes twice in 2^Width - 1 steps.
//
// Contract: expired_o rises on edge number Cycles after the last one with restart_i, and stays.
//           Restart it in reset.
module weft_countdown #(
  parameter int unsigned Cycles = 16
) (
  input  logic clk_i,
  input  logic restart_i,
  output logic expired_o
);
  if (Cycles < 1 || Cycles >= 2 ** 31) begin : g_cycles
    $error("Cycles is %0d, but must be 1 or more, and fit in 31 bits", Cycles);
  end

  localparam int unsigned Width = Cycles < 2 ** 15 ? 15 : Cycles < 2 ** 18 ? 18 : 31;
  localparam int unsigned Tap   = Width == 15 ? 1 : Width == 18 ? 7 : 3;

  typedef logic [Width-1:0] polynomial_t;

  function automatic polynomial_t times_x(polynomial_t value);
    return value << 1 ^ (value[Width-1] ? polynomial_t'(2 ** Tap + 1) : '0);
  endfunction

  function automatic polynomial_t squared(polynomial_t value);
    squared = '0;
    for (int n = Width - 1; n >= 0; n--) squared = times_x(squared) ^ (value[n] ? value : '0);
  endfunction

  function automatic polynomial_t x_to_the(int unsigned count);
    x_to_the = 1;
    for (int n = Width - 1; n >= 0; n--) begin
      x_to_the = count[n] ? times_x(squared(x_to_the)) : squared(x_to_the);
    end
  endfunction

  localparam polynomial_t Last = x_to_the(Cycles - 1);

  polynomial_t count_q;
  logic        expired_q;

  assign expired_o = expired_q;

  always_ff @(posedge clk_i) begin
    if (restart_i) begin
      count_q   <= 1;
      expired_q <= 1'b0;
    end else if (!expired_q) begin
      count_q   <= times_x(count_q);
      expired_q <= count_q == Last;
    end
  end
endmodule

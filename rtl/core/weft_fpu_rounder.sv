// Turns an exact result into a float: cycles 3 to 5 of the floating-point unit.
//
// Cycle 3 counts the magnitude's leading zeros, cycle 4 shifts its first 1 to the place of the hidden
// bit, and cycle 5 rounds. The shift stops short, or even goes down, for a subnormal result.
module weft_fpu_rounder
  import weft_bits_pkg::*;
  import weft_fpu_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        valid_i,  // cycle 2
  input  fpu_exact_t  exact_i,
  output logic [31:0] result_o  // cycle 5
);
  localparam int SpecialExponent = 255;
  localparam logic [30:0] Infinity = 31'h7F80_0000;
  localparam logic [31:0] Nan = 32'h7FC0_0000;

  logic [5:3] valid_q;  // by cycle

  always_ff @(posedge clk_i) valid_q <= rst_ni ? {valid_q[4:3], valid_i} : '0;

  // ---- Cycle 3 ----

  fpu_exact_t exact_q;

  always_ff @(posedge clk_i) if (valid_i) exact_q <= exact_i;

  // Only a product of two subnormals can have its first 1 below these bits, and that rounds to zero.
  logic       is_zero;
  logic [4:0] zeros;

  assign {is_zero, zeros} = leading_zeros(exact_q.magnitude[47:16]);

  // Cycle 4 puts bit 47 at bit 55, which is 31 above the place of a significand's first 1. So a
  // normal result moves down by 31 - zeros, which is ~zeros. A subnormal one moves down by a further
  // place for each by which its exponent is below 1: by 32 - exponent in all.
  logic       is_near_underflow, is_subnormal;
  logic [5:0] subnormal_shift;

  assign is_near_underflow = exact_q.exponent[9:5] == '0;
  assign is_subnormal = exact_q.exponent[9] || (is_near_underflow && exact_q.exponent[4:0] <= zeros);
  assign subnormal_shift = exact_q.exponent < -10'sd31 ? '1 : 6'(10'sd32 - exact_q.exponent);

  fpu_exact_t counted_q;
  logic [5:0] shift_q;
  logic       is_normal_q;

  always_ff @(posedge clk_i) begin
    if (valid_q[3]) begin
      counted_q   <= exact_q;
      shift_q     <= is_subnormal ? subnormal_shift : {1'b0, ~zeros};
      is_normal_q <= !is_subnormal && !is_zero;
    end
  end

  // ---- Cycle 4 ----

  logic [55:0] shifted;  // The significand ends in bits 24:1, above the bit that is worth half a place.
  logic        has_more;  // than that half

  always_comb begin
    shifted  = {counted_q.magnitude, 8'b0};
    has_more = 1'b0;
    for (int step = 5; step >= 0; step--) begin
      if (shift_q[step]) begin
        has_more |= (shifted & ~('1 << (1 << step))) != '0;
        shifted >>= 1 << step;
      end
    end
  end

  logic [4:0]  places_up;
  logic [8:0]  exponent;
  logic        overflows;
  logic [31:0] truncated, truncated_q;
  logic        rounds_up_q;

  assign places_up = ~shift_q[4:0];
  assign exponent  = is_normal_q ? counted_q.exponent[8:0] - 9'(places_up) : '0;
  assign overflows = exponent >= 9'(SpecialExponent);

  always_comb begin
    truncated[31] = counted_q.top_bit;
    case (counted_q.gives)
      GivesRounded:  truncated[30:0] = overflows ? Infinity : {exponent[7:0], shifted[23:1]};
      GivesInteger:  truncated = counted_q.magnitude[46:15];
      GivesZeros:    truncated[30:0] = '0;
      GivesOnes:     truncated[30:0] = '1;
      GivesInfinity: truncated[30:0] = Infinity;
      default:       truncated = Nan;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (valid_q[4]) begin
      truncated_q <= truncated;
      rounds_up_q <= counted_q.gives == GivesRounded && !overflows && shifted[0]
                     && (has_more || shifted[1]);
    end
  end

  // ---- Cycle 5 ----

  // A carry out of the fraction raises the exponent, from a subnormal's 0 or up to an infinity's.
  assign result_o = {truncated_q[31], truncated_q[30:0] + 31'(rounds_up_q)};

  HiddenBitMarksNormal: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (valid_q[4] && counted_q.gives == GivesRounded) -> shifted[55:24] == 32'(is_normal_q));
  RoundsOnlyFiniteNumbers: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (valid_q[5] && rounds_up_q) -> truncated_q[30:0] < Infinity);
endmodule

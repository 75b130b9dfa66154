// The floating-point unit: IEEE 754 single precision, rounded to nearest even, with subnormals.
//
// Contract: an operation may start in every cycle, and nothing stops it. Its first cycle is the one
//           in which start_i is high.
// Latency:  compare_o holds a comparison's result in the second cycle, and result_o any other in the
//           fifth.
// Paths:    compare_o is a register. result_o is one carry chain behind registers.
//
// Cycle 1 orders the operands, finds the special cases and multiplies. Cycle 2 lines the smaller
// operand up with the larger and adds them, or adds the partial products. weft_fpu_rounder has the
// other three. A conversion is a sum too: the operand is the smaller term, and the larger is zero.
module weft_fpu
  import weft_fpu_pkg::*;
(
  input  logic           clk_i,
  input  logic           rst_ni,
  input  logic           start_i,
  input  fpu_operation_e operation_i,
  input  logic [31:0]    a_i,
  input  logic [31:0]    b_i,  // A conversion ignores it.
  output logic           compare_o,
  output logic [31:0]    result_o
);
  localparam int Bias = 127;
  localparam int WordExponent = Bias + 31;  // that of the top bit of an integer

  // ---- Cycle 1 ----

  typedef struct packed {
    logic        sign;
    logic [7:0]  exponent;  // A subnormal has the scale of exponent 1.
    logic [23:0] significand;
    logic        is_zero, is_infinite, is_nan;
  } number_t;

  function automatic number_t number_of(logic [31:0] word);
    logic is_subnormal = word[30:23] == '0;
    logic is_special = word[30:23] == '1;
    logic has_fraction = word[22:0] != '0;
    return '{
      sign: word[31],
      exponent: word[30:23] | 8'(is_subnormal),
      significand: {!is_subnormal, word[22:0]},
      is_zero: is_subnormal && !has_fraction,
      is_infinite: is_special && !has_fraction,
      is_nan: is_special && has_fraction
    };
  endfunction

  number_t a, b;
  logic    multiplies, from_integer, to_integer, adds;
  logic    a_is_smaller, same_magnitude, has_nan, is_equal, is_less;

  assign a            = number_of(a_i);
  assign b            = number_of(b_i);
  assign multiplies   = operation_i == FpuMultiply;
  assign adds         = operation_i inside {FpuAdd, FpuSubtract};
  assign from_integer = operation_i inside {FpuFromSigned, FpuFromUnsigned};
  assign to_integer   = operation_i inside {FpuToSigned, FpuToUnsigned};

  assign a_is_smaller   = a_i[30:0] < b_i[30:0];
  assign same_magnitude = a_i[30:0] == b_i[30:0];
  assign has_nan        = a.is_nan || b.is_nan;
  assign is_equal       = same_magnitude && (a.sign == b.sign || a.is_zero);
  assign is_less        = !is_equal && (a.sign == b.sign ? a_is_smaller != a.sign : a.sign);

  always_ff @(posedge clk_i) begin
    case (operation_i)
      FpuEqual:       compare_o <= !has_nan && is_equal;
      FpuLess:        compare_o <= !has_nan && is_less;
      FpuLessOrEqual: compare_o <= !has_nan && (is_less || is_equal);
      default:        compare_o <= has_nan;
    endcase
  end

  // The kind of result, and its top bit.
  fpu_gives_e gives;
  logic       top_bit, b_term_sign, subtracts;

  // A negative number is converted by subtracting it from a larger term of 0.
  assign b_term_sign = b.sign != (operation_i == FpuSubtract);
  assign subtracts   = adds ? a.sign != b_term_sign : a.sign && operation_i != FpuFromUnsigned;

  always_comb begin
    gives   = GivesRounded;
    top_bit = 1'b0;
    case (operation_i)
      FpuAdd, FpuSubtract: begin
        if (has_nan || (a.is_infinite && b.is_infinite && subtracts)) gives = GivesNan;
        else if (a.is_infinite || b.is_infinite) gives = GivesInfinity;
        // The sign is the larger term's, but x - x is +0.
        top_bit = a_is_smaller ? b_term_sign : a.sign && !(subtracts && same_magnitude);
      end
      FpuMultiply: begin
        if (has_nan || (a.is_infinite && b.is_zero) || (a.is_zero && b.is_infinite))
          gives = GivesNan;
        else if (a.is_infinite || b.is_infinite) gives = GivesInfinity;
        top_bit = a.sign != b.sign;
      end
      FpuFromSigned: top_bit = a.sign;
      FpuToSigned: begin
        if (a.is_nan || a.exponent < 8'(Bias)) gives = GivesZeros;
        else if (a.exponent < 8'(WordExponent)) gives = GivesInteger;
        else {gives, top_bit} = a.sign ? {GivesZeros, 1'b1} : {GivesOnes, 1'b0};
      end
      FpuToUnsigned: begin
        if (a.is_nan || a.sign || a.exponent < 8'(Bias)) gives = GivesZeros;
        else if (a.exponent <= 8'(WordExponent)) gives = GivesInteger;
        else {gives, top_bit} = {GivesOnes, 1'b1};
      end
      default: ;
    endcase
  end

  // Every result passes through a magnitude of 48 bits, whose exponent is that of its top bit.
  //
  //   bit          47     46 ....... 23   22 .... 15   14       13 ... 0
  //   sum          carry  significand     shifted out  inexact  0
  //   product      48 bits, with the point after bit 46
  //   from integer 32 bits, in 47:16; the subtraction wraps round to the absolute value
  //   to integer          32 bits, in 46:15
  //
  // A conversion is a sum whose only term is the smaller one.
  typedef struct packed {
    logic        multiplies, subtracts, truncates;
    fpu_gives_e  gives;
    logic        top_bit;
    logic [7:0]  larger_exponent;
    logic [8:0]  exponent_sum;
    logic [23:0] larger;
    logic [32:0] smaller;
    logic [4:0]  distance;  // how far the smaller moves down
    logic [31:0] low_product;
    logic [23:0] low_high_product, high_low_product;
    logic [15:0] high_product;
  } terms_t;

  terms_t     terms, terms_q;
  logic       swaps;
  logic [7:0] other_exponent, distance;

  assign swaps          = a_is_smaller || !adds;
  assign other_exponent = to_integer ? 8'(WordExponent) : b.exponent;
  assign distance       = swaps ? other_exponent - a.exponent : a.exponent - other_exponent;

  always_comb begin
    terms.multiplies      = multiplies;
    terms.subtracts       = subtracts;
    terms.truncates       = to_integer;
    terms.gives           = gives;
    terms.top_bit         = top_bit;
    terms.larger_exponent = swaps ? b.exponent : a.exponent;
    terms.exponent_sum    = 9'(a.exponent) + 9'(b.exponent);
    terms.larger          = !adds ? '0 : swaps ? b.significand : a.significand;
    terms.smaller         = {1'b0, swaps ? a.significand : b.significand, 8'b0};
    // From 31 places on, the smaller term only decides which way an inexact sum is rounded.
    terms.distance        = distance[7:5] != '0 ? '1 : distance[4:0];
    if (from_integer) begin
      terms.larger_exponent = 8'(WordExponent - 1);  // that of bit 46
      terms.smaller         = {a_i, 1'b0};
      terms.distance        = '0;
    end

    // Each of these fits one DSP block.
    terms.low_product      = a.significand[15:0] * b.significand[15:0];
    terms.low_high_product = a.significand[15:0] * b.significand[23:16];
    terms.high_low_product = a.significand[23:16] * b.significand[15:0];
    terms.high_product     = a.significand[23:16] * b.significand[23:16];
  end

  logic has_terms_q;

  always_ff @(posedge clk_i) begin
    has_terms_q <= rst_ni && start_i && (adds || multiplies || from_integer || to_integer);
    if (start_i) terms_q <= terms;
  end

  // ---- Cycle 2 ----

  logic [32:0] aligned;
  logic        is_inexact;

  always_comb begin
    aligned    = terms_q.smaller;
    is_inexact = 1'b0;
    for (int step = 4; step >= 0; step--) begin
      if (terms_q.distance[step]) begin
        is_inexact |= (aligned & ~('1 << (1 << step))) != '0;
        aligned >>= 1 << step;
      end
    end
  end

  logic [33:0] larger, smaller, sum;
  logic [24:0] middle_product;
  logic [47:0] product;
  fpu_exact_t  exact;

  assign larger  = {1'b0, terms_q.larger, 9'b0};
  assign smaller = {aligned, is_inexact && !terms_q.truncates};
  // To subtract is to add the complement and 1. The extra low bit brings that 1 in as a carry.
  assign sum = 34'(({larger, 1'b1} + ({smaller, 1'b0} ^ {35{terms_q.subtracts}})) >> 1);

  assign middle_product = 25'(terms_q.low_high_product) + 25'(terms_q.high_low_product);
  assign product = {{terms_q.high_product, terms_q.low_product[31:16]} + 32'(middle_product),
                    terms_q.low_product[15:0]};

  assign exact = '{
    gives: terms_q.gives,
    top_bit: terms_q.top_bit,
    exponent: terms_q.multiplies ? 10'(terms_q.exponent_sum) - 10'(Bias - 1)
                                 : 10'(terms_q.larger_exponent) + 10'd1,
    magnitude: terms_q.multiplies ? product : {sum, 14'b0}
  };

  weft_fpu_rounder u_rounder (.clk_i, .rst_ni, .valid_i(has_terms_q), .exact_i(exact), .result_o);

  OperationIsKnown: assert property (@(posedge clk_i) disable iff (!rst_ni)
      start_i -> (adds || multiplies || from_integer || to_integer
                  || operation_i inside {FpuEqual, FpuLess, FpuLessOrEqual, FpuUnordered}));
  DifferenceIsNotNegative: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (has_terms_q && terms_q.larger != '0) -> larger >= smaller);
endmodule

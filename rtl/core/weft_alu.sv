// The instructions of latency 0, which all go through one adder in X.
module weft_alu
  import weft_core_pkg::*;
(
  input  logic        clk_i,
  input  control_t    control_i,  // R, so that X starts with every choice made
  input  logic [31:0] r_b_i,
  input  logic [31:0] a_i,        // X
  input  logic [31:0] b_i,
  input  logic [31:0] c_i,
  output logic [31:0] scaled_b_o,
  output logic [31:0] sum_o,
  output logic [31:0] result_o,   // or the word that the shifter is to mask, or else 0
  output logic        carry_o     // M: or borrow
);
  // What the adder takes in place of a. OR is (a & ~b) + b, and a equals b if (a ^ b) - 1 < 0.
  typedef enum logic [1:0] {
    Plain,
    AAndB,
    AXorB,
    AAndNotB
  } mix_e;

  typedef struct packed {
    mix_e   mix;
    logic   invert;
    carry_e carry;
    logic   is_signed;
    logic   gives_sum, gives_c, gives_sign;
  } choices_t;

  choices_t    x_q;
  first_e      op;
  logic [31:0] b_q, twice_b_q, four_times_b_q;  // Two at least are 0.
  logic        is_bitwise, is_masked, adds_b, decrements;

  assign op         = control_i.first;
  assign is_bitwise = op inside {FirstAnd, FirstOr, FirstXor, FirstAndNot};
  assign is_masked  = op inside {FirstZext, FirstSext, FirstMask};
  assign adds_b     = op inside {FirstSum, FirstC, FirstLess, FirstOr};
  assign decrements = op inside {FirstEqual, FirstMask};

  always_ff @(posedge clk_i) begin
    x_q <= '{
      mix: op == FirstAnd ? AAndB : op inside {FirstXor, FirstEqual} ? AXorB
           : op inside {FirstOr, FirstAndNot} ? AAndNotB : Plain,
      invert: control_i.invert || decrements,
      carry: decrements ? CarryNone : control_i.carry,
      is_signed: control_i.is_signed,
      gives_sum: (op == FirstSum && control_i.second != SecondC) || is_bitwise || is_masked,
      gives_c: op == FirstC || control_i.second == SecondC,
      gives_sign: op inside {FirstLess, FirstEqual}
    };
    b_q            <= adds_b && control_i.scale == 2'd0 ? r_b_i : '0;
    twice_b_q      <= adds_b && control_i.scale == 2'd1 ? r_b_i << 1 : '0;
    four_times_b_q <= adds_b && control_i.scale == 2'd2 ? r_b_i << 2 : '0;
  end

  logic [31:0] mixed, addend;
  logic        carry_in, a_sign, b_sign, carry;

  always_comb begin
    unique case (x_q.mix)
      Plain:  mixed = a_i;
      AAndB:    mixed = a_i & b_i;
      AXorB:    mixed = a_i ^ b_i;
      AAndNotB: mixed = a_i & ~b_i;
    endcase
  end

  assign scaled_b_o = b_q | twice_b_q | four_times_b_q;
  assign addend     = scaled_b_o ^ {32{x_q.invert}};
  assign carry_in   = x_q.carry != CarryNone && x_q.invert != (x_q.carry == CarryC && c_i[0]);

  // The extra low bit brings the carry in without a second adder. The extra high bit is the carry
  // of a sum, and says of a difference that a is less than b.
  assign a_sign         = x_q.is_signed && a_i[31];
  assign b_sign         = (x_q.is_signed && b_i[31]) != x_q.invert;
  assign {carry, sum_o} = 33'(({a_sign, mixed, 1'b1} + {b_sign, addend, carry_in}) >> 1);

  assign result_o = only_if(x_q.gives_sum, sum_o) | only_if(x_q.gives_c, c_i)
                    | {31'b0, x_q.gives_sign && carry};

  logic carry_q;

  always_ff @(posedge clk_i) carry_q <= carry;
  assign carry_o = carry_q;
endmodule

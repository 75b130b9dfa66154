// Stages X and M of the instructions of latency 0 and 1.
//
// A shift is a rotation in X and a mask in M. SEXT, ZEXT and MKMSK only mask.
module weft_alu
  import weft_core_pkg::*;
(
  input  logic        clk_i,
  input  control_t    control_i,  // R, so that X starts with every choice decoded
  input  logic [31:0] a_i,        // X
  input  logic [31:0] b_i,
  input  logic [31:0] c_i,
  output logic [31:0] sum_o,
  output logic        is_sum_o,   // That is the result.
  output logic [31:0] quick_o,    // the result of any other instruction of latency 0, or else 0
  output logic [31:0] result_o,   // M: the result of either kind
  output logic        carry_o     // M: or borrow
);
  logic [FirstDropByte:0] is_q;  // by first_e
  logic [2:0]             scale_q;
  logic                   invert_q, signed_q, bitwise_q;
  logic                   rotates_q, extends_q, rightward_q, leftward_q;
  logic [1:0]             function_q;
  carry_e                 carry_q;

  always_ff @(posedge clk_i) begin
    is_q    <= $bits(is_q)'(1) << control_i.first;
    scale_q <= 3'b001 << control_i.scale;
    {invert_q, signed_q, carry_q} <= {control_i.invert, control_i.is_signed, control_i.carry};
    rotates_q   <= control_i.first inside {FirstShl, FirstShr, FirstAshr, FirstSext, FirstZext};
    extends_q   <= control_i.first inside {FirstSext, FirstZext};
    rightward_q <= control_i.first inside {FirstShr, FirstAshr};
    leftward_q  <= control_i.first inside {FirstShl, FirstMask};
    bitwise_q   <= control_i.first inside {FirstAnd, FirstOr, FirstXor, FirstAndNot};
    function_q  <= 2'(control_i.first);
  end

  function automatic logic is(first_e op);
    return 1'(is_q >> op);
  endfunction

  function automatic logic [31:0] only_if(logic condition, logic [31:0] value);
    return value & {32{condition}};
  endfunction

  logic [31:0] addend, flip;
  logic        carry_in, carry;

  assign addend = (only_if(scale_q[0], b_i) | only_if(scale_q[1], b_i << 1)
                   | only_if(scale_q[2], b_i << 2)) ^ {32{invert_q}};
  assign flip = {signed_q, 31'b0};  // makes the carry a signed comparison

  always_comb begin
    unique case (carry_q)
      CarryZero: carry_in = 1'b0;
      CarryOne:  carry_in = 1'b1;
      CarryC:    carry_in = c_i[0];
      CarryNotC: carry_in = !c_i[0];
    endcase
  end

  // The extra low bit brings the carry in without a second adder.
  assign {carry, sum_o} = 33'(({1'b0, a_i ^ flip, 1'b1} + {1'b0, addend ^ flip, carry_in}) >> 1);

  logic [31:0] bitwise;

  always_comb begin
    unique case (function_q)
      2'(FirstAnd):    bitwise = a_i & b_i;
      2'(FirstOr):     bitwise = a_i | b_i;
      2'(FirstXor):    bitwise = a_i ^ b_i;
      2'(FirstAndNot): bitwise = a_i & ~b_i;
    endcase
  end

  assign is_sum_o = is(FirstSum);
  assign quick_o = only_if(bitwise_q, bitwise) | only_if(is(FirstC), c_i)
                   | {31'b0, (is(FirstEqual) && a_i == b_i) || (is(FirstLess) && !carry)};

  function automatic logic [31:0] reversed(logic [31:0] word);
    for (int i = 0; i < 32; i++) reversed[i] = word[31-i];
  endfunction

  // By halving, which keeps the logic shallow. Each step counts within groups twice as wide.
  function automatic logic [5:0] leading_zeros(logic [31:0] word);
    logic [4:0] counts[32];
    counts = '{default: '0};
    for (int step = 0; step < 5; step++) begin
      for (int i = 0; i < 16 >> step; i++) begin
        counts[i] = word[2*i+1] ? counts[2*i+1] : counts[2*i] | 5'(1 << step);
        word[i]   = word[2*i+1] || word[2*i];
      end
    end
    return word[0] ? 6'(counts[0]) : 6'd32;
  endfunction

  // As logic, because a carry chain is slower at this size.
  function automatic logic [4:0] negated(logic [4:0] n);
    return n ^ {n[3:0] != '0, n[2:0] != '0, n[1:0] != '0, n[0], 1'b0};
  endfunction

  function automatic logic [31:0] rotated(logic [31:0] word, logic [4:0] count);
    for (int step = 0; step < 5; step++)
      if (count[step]) word = word >> (1 << step) | word << (32 - (1 << step));
    return word;
  endfunction

  logic [31:0] sign_at_width, value_q, keep_q;
  logic        is_large, fill_q;

  assign sign_at_width = a_i << 1;
  assign is_large      = b_i[31:5] != '0;

  // The bits below the count, or below 32 less it, or all of the others.
  function automatic logic [31:0] kept();
    logic [31:0] low_bits = ~(32'hFFFF_FFFF << (rightward_q ? negated(b_i[4:0]) : b_i[4:0]));
    if (b_i[4:0] == '0 || (is_large && extends_q)) return {32{!is_large || extends_q}};
    return is_large ? '0 : low_bits ^ {32{leftward_q}};
  endfunction

  always_ff @(posedge clk_i) begin
    logic [31:0] slow;
    slow = only_if(is(FirstByterev), {a_i[7:0], a_i[15:8], a_i[23:16], a_i[31:24]})
           | only_if(is(FirstDropByte), a_i >> 8);
    if (is(FirstBitrev)) slow |= reversed(a_i);
    if (is(FirstClz)) slow |= 32'(leading_zeros(a_i));
    value_q <= only_if(is_sum_o, sum_o) | quick_o | slow;
    keep_q  <= '1;
    if (rotates_q)
      value_q <= rotated(a_i, leftward_q ? negated(b_i[4:0]) : extends_q ? '0 : b_i[4:0]);
    if (rotates_q || leftward_q) keep_q <= kept();
    fill_q  <= is(FirstSext) ? sign_at_width[b_i[4:0]]
               : is(FirstMask) || (is(FirstAshr) && a_i[31]);
    carry_o <= carry != invert_q;
  end

  assign result_o = value_q & keep_q | only_if(fill_q, ~keep_q);
endmodule

// Stages X and M of the instructions of latency 0 and 1.
//
// A shift is a rotation in X and a mask in M. SEXT is the same with no rotation.
module weft_alu
  import weft_core_pkg::*;
(
  input  logic        clk_i,
  input  control_t    control_i,  // X
  input  logic [31:0] a_i,
  input  logic [31:0] b_i,
  input  logic [31:0] c_i,
  output logic [31:0] offset_o,   // b, scaled
  output logic [31:0] sum_o,
  output logic [31:0] quick_o,    // the result of an instruction of latency 0
  output logic [31:0] result_o,   // M: the result of either kind
  output logic        carry_o     // M: or borrow
);
  first_e      op;
  logic [31:0] addend, flip;
  logic        carry_in, carry;

  assign op       = control_i.first;
  assign offset_o = control_i.scale[1] ? b_i << 2 : control_i.scale[0] ? b_i << 1 : b_i;
  assign addend   = control_i.invert ? ~offset_o : offset_o;
  assign flip     = {control_i.is_signed, 31'b0};  // makes the carry a signed comparison

  always_comb begin
    unique case (control_i.carry)
      CarryZero: carry_in = 1'b0;
      CarryOne:  carry_in = 1'b1;
      CarryC:    carry_in = c_i[0];
      CarryNotC: carry_in = !c_i[0];
    endcase
  end

  assign {carry, sum_o} = {1'b0, a_i ^ flip} + {1'b0, addend ^ flip} + 33'(carry_in);

  logic [31:0] low_bits, kept_bits, other;

  assign low_bits  = b_i[31:5] != '0 ? '1 : ~(32'hFFFF_FFFF << b_i[4:0]);
  assign kept_bits = b_i[4:0] == '0 ? '1 : low_bits;

  always_comb begin
    unique case (op)
      FirstAnd:    other = a_i & b_i;
      FirstOr:     other = a_i | b_i;
      FirstXor:    other = a_i ^ b_i;
      FirstAndNot: other = a_i & ~b_i;
      FirstC:      other = c_i;
      FirstMask:   other = low_bits;
      FirstZext:   other = a_i & kept_bits;
      FirstEqual:  other = 32'(a_i == b_i);
      default:     other = '0;
    endcase
  end

  assign quick_o = op == FirstSum ? sum_o : other | 32'(op == FirstLess && !carry);

  function automatic logic [31:0] reversed(logic [31:0] word);
    for (int i = 0; i < 32; i++) reversed[i] = word[31-i];
  endfunction

  function automatic logic [5:0] leading_zeros(logic [31:0] word);
    logic [2:0] nibble;
    logic [1:0] in_nibble;
    {nibble, in_nibble} = '0;
    for (int i = 0; i < 8; i++) begin
      if (word[4*i+:4] != '0) begin
        nibble    = 3'(7 - i);
        in_nibble = word[4*i+3] ? 2'd0 : word[4*i+2] ? 2'd1 : word[4*i+1] ? 2'd2 : 2'd3;
      end
    end
    return {word == '0, nibble, in_nibble};
  endfunction

  // As logic, because a carry chain is slower at this size.
  function automatic logic [4:0] negated(logic [4:0] n);
    return n ^ {n[3:0] != '0, n[2:0] != '0, n[1:0] != '0, n[0], 1'b0};
  endfunction

  logic [4:0]  rotation;
  logic [31:0] sign_at_width, value_q, keep_q;
  logic        fill_q;

  assign rotation      = op == FirstShl ? negated(b_i[4:0]) : op == FirstSext ? '0 : b_i[4:0];
  assign sign_at_width = a_i << 1;

  always_ff @(posedge clk_i) begin
    unique case (op)
      FirstShl, FirstShr, FirstAshr, FirstSext: value_q <= 32'({a_i, a_i} >> rotation);
      FirstBitrev:   value_q <= reversed(a_i);
      FirstByterev:  value_q <= {a_i[7:0], a_i[15:8], a_i[23:16], a_i[31:24]};
      FirstClz:      value_q <= 32'(leading_zeros(a_i));
      FirstDropByte: value_q <= a_i >> 8;
      default:       value_q <= quick_o;
    endcase
    unique case (op)
      FirstShl:            keep_q <= ~low_bits;
      FirstShr, FirstAshr: keep_q <= reversed(~low_bits);
      FirstSext:           keep_q <= kept_bits;
      default:             keep_q <= '1;
    endcase
    fill_q  <= op == FirstSext ? sign_at_width[b_i[4:0]] : op == FirstAshr && a_i[31];
    carry_o <= carry != control_i.invert;
  end

  assign result_o = value_q & keep_q | (fill_q ? ~keep_q : '0);
endmodule

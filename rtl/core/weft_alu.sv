// Stages X and M of the instructions of latency 0 and 1.
//
// Everything of latency 0 goes through the adder. A shift is a rotation in X and a mask in M, and
// SEXT, ZEXT and MKMSK only mask.
module weft_alu
  import weft_bits_pkg::*;
  import weft_core_pkg::*;
(
  input  logic        clk_i,
  input  control_t    control_i,  // R, so that X starts with every choice decoded
  input  logic [31:0] a_i,        // X
  input  logic [31:0] b_i,
  input  logic [31:0] c_i,
  output logic [31:0] sum_o,
  output logic [31:0] quick_o,    // X: the result, if the latency is 0
  output logic [31:0] result_o,   // M: the result of either kind
  output logic        carry_o     // M: or borrow
);
  // What the adder takes in place of a. OR is (a & ~b) + b.
  typedef enum logic [1:0] {
    Plain,
    Both,
    Either,
    OnlyA
  } mix_e;

  typedef struct packed {
    mix_e       mix;
    logic [2:0] scale;  // one-hot, or none to leave b out of the sum
    logic       invert;
    carry_e     carry;
    logic       is_signed;
    logic       gives_sum, gives_c, gives_less, gives_equal;
    logic       rotates, leftward, rightward, drops_byte, swaps_bytes, rearranges, counts;
    logic       extends_a, is_mask, is_sext, is_ashr;
  } choices_t;

  choices_t x_q;
  first_e   op;
  logic     is_bitwise;

  assign op         = control_i.first;
  assign is_bitwise = op inside {FirstAnd, FirstOr, FirstXor, FirstAndNot};

  always_ff @(posedge clk_i) begin
    x_q <= '{
      mix: op == FirstAnd ? Both : op == FirstXor ? Either
           : op inside {FirstOr, FirstAndNot} ? OnlyA : Plain,
      scale: is_bitwise && op != FirstOr ? '0 : 3'b001 << control_i.scale,
      invert: control_i.invert,
      carry: control_i.carry,
      is_signed: control_i.is_signed,
      gives_sum: (op == FirstSum && control_i.second != SecondC) || is_bitwise,
      gives_c: op == FirstC || control_i.second == SecondC,
      gives_less: op == FirstLess,
      gives_equal: op == FirstEqual,
      rotates: op inside {FirstShl, FirstShr, FirstAshr, FirstSext, FirstZext, FirstByterev,
                          FirstDropByte},
      leftward: op inside {FirstShl, FirstMask},
      rightward: op inside {FirstShr, FirstAshr},
      drops_byte: op == FirstDropByte,
      swaps_bytes: op == FirstByterev,
      rearranges: op inside {FirstBitrev, FirstClz},
      counts: op == FirstClz,
      extends_a: op inside {FirstSext, FirstZext},
      is_mask: op == FirstMask,
      is_sext: op == FirstSext,
      is_ashr: op == FirstAshr
    };
  end

  // ---- Latency 0 ----

  logic [31:0] mixed, addend;
  logic        carry_in, a_sign, b_sign, carry;

  always_comb begin
    unique case (x_q.mix)
      Plain:  mixed = a_i;
      Both:   mixed = a_i & b_i;
      Either: mixed = a_i ^ b_i;
      OnlyA:  mixed = a_i & ~b_i;
    endcase
  end

  assign addend = (only_if(x_q.scale[0], b_i) | only_if(x_q.scale[1], b_i << 1)
                   | only_if(x_q.scale[2], b_i << 2)) ^ {32{x_q.invert}};
  assign carry_in = x_q.carry != CarryNone && x_q.invert != (x_q.carry == CarryC && c_i[0]);

  // The extra low bit brings the carry in without a second adder. The extra high bit is the carry
  // of a sum, and says of a difference that a is less than b.
  assign a_sign         = x_q.is_signed && a_i[31];
  assign b_sign         = (x_q.is_signed && b_i[31]) != x_q.invert;
  assign {carry, sum_o} = 33'(({a_sign, mixed, 1'b1} + {b_sign, addend, carry_in}) >> 1);

  assign quick_o = only_if(x_q.gives_sum, sum_o) | only_if(x_q.gives_c, c_i)
                   | {31'b0, (x_q.gives_equal && a_i == b_i) || (x_q.gives_less && carry)};

  // ---- Latency 1 ----

  function automatic logic [31:0] reversed(logic [31:0] word);
    for (int i = 0; i < 32; i++) reversed[i] = word[31-i];
  endfunction

  // Rightwards, by an even count. Bytes move first, and the even and odd ones by different counts
  // for BYTEREV.
  function automatic logic [31:0] rotated(logic [31:0] word, logic [4:1] count, logic swaps_bytes);
    logic [3:0][7:0] bytes = word, moved;
    for (int i = 0; i < 4; i++) begin
      logic [1:0] distance = {count[4] || (swaps_bytes && i % 2 == 0), count[3]};
      logic [7:0] near = distance[0] ? bytes[(i+1)%4] : bytes[i];
      logic [7:0] far = distance[0] ? bytes[(i+3)%4] : bytes[(i+2)%4];
      moved[i] = distance[1] ? far : near;
    end
    word = moved;
    for (int step = 1; step < 3; step++)
      if (count[step]) word = word >> (1 << step) | word << (32 - (1 << step));
    return word;
  endfunction

  logic [4:0]  width, negated_width, rotation;
  logic [31:0] sign_at_width, value_q, keep_q;
  logic        is_large, fill_q, carry_q;

  // The negation is logic, because a carry chain is slower at this size.
  assign width         = b_i[4:0];
  assign negated_width = width ^ {width[3:0] != '0, width[2:0] != '0, width[1:0] != '0, width[0],
                          1'b0};
  assign is_large      = b_i[31:5] != '0;
  assign sign_at_width = a_i << 1;
  assign rotation      = (x_q.leftward ? negated_width : '0) | (x_q.rightward ? width : '0)
                         | (x_q.drops_byte || x_q.swaps_bytes ? 5'd8 : '0);

  // The bits below the width, or below 32 less it, or all of the others.
  function automatic logic [31:0] kept();
    logic [31:0] low_bits = ~(32'hFFFF_FFFF << (x_q.rightward ? negated_width : width));
    if (width == '0 || (is_large && x_q.extends_a)) return {32{!is_large || x_q.extends_a}};
    return is_large ? '0 : low_bits ^ {32{x_q.leftward}};
  endfunction

  // For BITREV, and for CLZ, whose count is all that the mask keeps. With the call under the `if`,
  // version 5.032 of Verilator gives a wrong count.
  function automatic logic [31:0] rearranged();
    logic [5:0] zeros = leading_zeros(a_i);
    rearranged = reversed(a_i);
    if (x_q.counts) rearranged[5:0] = zeros;
  endfunction

  // One signal makes the choice within each pair of results, so all four fit one multiplexer.
  logic takes_other;
  assign takes_other = x_q.rotates ? rotation[0] : x_q.rearranges;

  always_ff @(posedge clk_i) begin
    if (x_q.rotates) begin
      logic [31:0] turned;
      turned = rotated(a_i, rotation[4:1], x_q.swaps_bytes);
      value_q <= takes_other ? {turned[0], turned[31:1]} : turned;
    end else begin
      value_q <= takes_other ? rearranged() : quick_o;
    end

    if (x_q.counts) keep_q <= 32'h3F;
    else if (x_q.leftward || x_q.rightward || x_q.extends_a) keep_q <= kept();
    else keep_q <= {{8{!x_q.drops_byte}}, 24'hFF_FFFF};

    fill_q  <= x_q.is_sext ? sign_at_width[width] : x_q.is_mask || (x_q.is_ashr && a_i[31]);
    carry_q <= carry;
  end

  assign result_o = value_q & keep_q | only_if(fill_q, ~keep_q);
  assign carry_o  = carry_q;
endmodule

// Stages X and M of the instructions of latency 1: shifts, masks, reversals and CLZ.
//
// X puts each way of moving bits into a register of its own, which is 0 unless it is wanted. M ORs
// those together, keeps some low bits, and fills the rest. A shift by less than 16 is a product
// with a power of two, because an FPGA has multipliers to spare.
module weft_shifter
  import weft_bits_pkg::*;
  import weft_core_pkg::*;
(
  input  logic        clk_i,
  input  first_e      op_i,          // R
  input  logic [31:0] a_i,           // X
  input  logic [31:0] b_i,           // the count or width
  input  logic [31:0] alu_result_i,
  output logic [31:0] result_o       // M: of either unit
);
  typedef logic [1:0][15:0] halves_t;

  function automatic logic [31:0] reversed(logic [31:0] word);
    for (int i = 0; i < 32; i++) reversed[i] = word[31-i];
  endfunction

  typedef struct packed {
    logic goes_left, goes_right, is_ashr;
    logic is_bitrev, is_byterev, is_clz;
    logic is_mask, is_sext, extends_a;
  } choices_t;

  choices_t x_q;
  logic     is_far, is_large, is_negative;

  always_ff @(posedge clk_i) begin
    x_q <= '{
      goes_left: op_i == FirstShl,
      goes_right: op_i inside {FirstShr, FirstAshr},
      is_ashr: op_i == FirstAshr,
      is_bitrev: op_i == FirstBitrev,
      is_byterev: op_i == FirstByterev,
      is_clz: op_i == FirstClz,
      is_mask: op_i == FirstMask,
      is_sext: op_i == FirstSext,
      extends_a: op_i inside {FirstSext, FirstZext}
    };
  end

  // A far shift moves one half into the other, and a large one, of 32 or more, leaves no bit.
  assign is_far      = b_i[4];
  assign is_large    = b_i[31:5] != '0;
  assign is_negative = x_q.is_ashr && a_i[31];

  // ---- Moving bits ----

  // Each half of a is shifted by the count modulo 16, together with the half that it spills into.
  // x >> n is x * 2^(15 - n), without its low 15 bits.
  logic [15:0]        left_factor, right_factor;
  logic signed [16:0] signed_high;
  halves_t            low_left, high_right;
  logic [15:0]        high_left, low_right;

  assign left_factor  = 16'h0001 << b_i[3:0];
  assign right_factor = 16'h8000 >> b_i[3:0];
  assign signed_high  = {is_negative, a_i[31:16]};
  assign low_left     = 32'(a_i[15:0]) * 32'(left_factor);
  assign high_left    = a_i[31:16] * left_factor;
  assign low_right    = 16'((31'(a_i[15:0]) * 31'(right_factor)) >> 15);
  assign high_right   = {31'(signed_high * $signed({1'b0, right_factor})), 1'b0};

  logic [31:0] unmoved_q, low_left_q, high_right_q, bits_reversed_q, bytes_reversed_q;
  logic [15:0] high_left_q, low_right_q, far_left_q, far_right_q;
  logic [5:0]  zeros_q;
  logic [31:0] moved;

  always_ff @(posedge clk_i) begin
    unmoved_q        <= alu_result_i;
    low_left_q       <= x_q.goes_left && !is_far ? low_left : '0;
    high_left_q      <= x_q.goes_left && !is_far ? high_left : '0;
    far_left_q       <= x_q.goes_left && is_far ? low_left[0] : '0;
    high_right_q     <= x_q.goes_right && !is_far ? high_right : '0;
    low_right_q      <= x_q.goes_right && !is_far ? low_right : '0;
    far_right_q      <= x_q.goes_right && is_far ? high_right[1] : '0;
    bytes_reversed_q <= x_q.is_byterev ? {a_i[7:0], a_i[15:8], a_i[23:16], a_i[31:24]} : '0;

    bits_reversed_q <= '0;
    zeros_q         <= '0;
    if (x_q.is_bitrev || x_q.is_clz) begin
      logic [5:0] zeros;

      // Version 5.032 of Verilator miscounts if this call is under the `if` that uses it.
      zeros = leading_zeros(a_i);
      if (x_q.is_clz) zeros_q <= zeros;
      if (x_q.is_bitrev) bits_reversed_q <= reversed(a_i);
    end
  end

  assign moved = unmoved_q | low_left_q | high_right_q | {high_left_q, low_right_q}
                 | {far_left_q, far_right_q} | bits_reversed_q | bytes_reversed_q | 32'(zeros_q);

  // ---- Keeping and filling ----

  // For SEXT and ZEXT the ALU gives a, and for MKMSK all ones.
  halves_t     kept_bits_q, kept;
  logic [15:0] below_width;
  logic [31:0] sign_at_width;
  logic [1:0]  kept_halves_q;
  logic        cuts, fill_q;

  assign below_width   = ~(16'hFFFF << b_i[3:0]);
  assign sign_at_width = a_i << 1;  // Bit n is the sign of a's low n bits.
  assign cuts          = !is_large && (x_q.is_mask || (x_q.extends_a && b_i[4:0] != '0));

  always_ff @(posedge clk_i) begin
    kept_bits_q[0] <= cuts ? below_width : '0;
    kept_bits_q[1] <= cuts && is_far ? below_width : '0;

    if ((x_q.goes_left || x_q.goes_right) && is_large) kept_halves_q <= 2'b00;
    else if (cuts) kept_halves_q <= {1'b0, is_far};
    else kept_halves_q <= {!(x_q.goes_right && is_far), 1'b1};

    fill_q <= x_q.is_sext ? sign_at_width[b_i[4:0]] : is_negative;
  end

  assign kept     = kept_bits_q | {{16{kept_halves_q[1]}}, {16{kept_halves_q[0]}}};
  assign result_o = moved & kept | only_if(fill_q, ~kept);
endmodule

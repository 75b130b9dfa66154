// The first step of decoding, done in I: finds the opcode halfword and unpacks the base-3 operands.
// It is combinational.
module weft_unpack
  import weft_core_pkg::*;
(
  input  logic [15:0] h0_i,
  input  logic [15:0] h1_i,
  output unpacked_t   unpacked_o
);
  // The high parts of the operands are the digits of a base-3 number in bits 10:5.
  typedef logic [5:0] digits_t[64];

  function automatic digits_t digit_table();
    for (int key = 0; key < 64; key++) begin
      int number = key / 2 < 27 ? key / 2 : key / 2 - 27 + 5 * (key % 2);
      digit_table[key] = {2'(number / 9), 2'(number / 3 % 3), 2'(number % 3)};
    end
  endfunction
  localparam digits_t Digits = digit_table();

  function automatic fields_t unpack(logic [10:0] bits);
    logic [5:0] high = Digits[bits[10:5]];
    logic       three = bits[10:9] != 2'b11 || (!bits[8] && bits[7:6] != 2'b11);
    fields_t fields;
    fields.x = {high[1:0], three ? bits[5:4] : bits[3:2]};
    fields.y = {high[3:2], three ? bits[3:2] : bits[1:0]};
    fields.z = {high[5:4], bits[1:0]};
    if (three) fields.arity = Three;
    else if (bits[10:5] != '1) fields.arity = Two;
    else fields.arity = bits[3:2] != 2'b11 ? One : Zero;
    return fields;
  endfunction

  logic prefixed, long_form;

  assign prefixed  = h0_i[15:10] == 6'b1111_00;
  assign long_form = h0_i[15:11] == 5'b1111_1;

  assign unpacked_o = '{
    is_32_bit: h0_i[15:12] == '1,
    long_form: long_form,
    short_form: h0_i[15:12] inside {4'b00??, 4'b0100, 4'b10??, 4'b1100},
    bits: prefixed || long_form ? h1_i : h0_i,
    prefix: prefixed ? h0_i[9:0] : '0,
    variant: h0_i[4],
    fields: unpack(h0_i[10:0]),
    more: unpack(h1_i[10:0])
  };
endmodule

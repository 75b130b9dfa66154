// What the decoders of the three instruction lengths share.
package weft_decode_pkg;
  import weft_arch_pkg::*;
  import weft_core_pkg::*;

  localparam logic [3:0] A = 4'b1000, B = 4'b0100, C = 4'b0010, D = 4'b0001;
  localparam register_t R11 = 5'(RegR11), Cp = 5'(RegCp), Dp = 5'(RegDp), Sp = 5'(RegSp);
  localparam register_t Lr = 5'(RegLr);
  localparam condition_t IfSet = 2'b10, IfClear = 2'b01, Always = 2'b11;

  // How many operands a halfword packs.
  typedef enum logic [1:0] {
    Three,
    Two,
    One,
    Zero
  } arity_e;

  typedef struct packed {
    arity_e    arity;
    register_t x, y, z;
  } fields_t;

  // The high parts of the operands are the digits of a base-3 number in bits 10:5.
  function automatic logic [63:0][5:0] digit_table();
    for (int key = 0; key < 64; key++) begin
      int number = key / 2 < 27 ? key / 2 : key / 2 - 27 + 5 * (key % 2);
      digit_table[key] = {2'(number / 9), 2'(number / 3 % 3), 2'(number % 3)};
    end
  endfunction
  localparam logic [63:0][5:0] Digits = digit_table();

  function automatic fields_t unpack(logic [10:0] bits);
    logic [5:0] high  = Digits[bits[10:5]];
    logic       three = bits[10:9] != 2'b11 || (!bits[8] && bits[7:6] != 2'b11);
    fields_t    fields;
    fields.x = {1'b0, high[1:0], three ? bits[5:4] : bits[3:2]};
    fields.y = {1'b0, high[3:2], three ? bits[3:2] : bits[1:0]};
    fields.z = {1'b0, high[5:4], bits[1:0]};
    if (three) fields.arity = Three;
    else if (bits[10:5] != '1) fields.arity = Two;
    else fields.arity = bits[3:2] != 2'b11 ? One : Zero;
    return fields;
  endfunction

  function automatic logic [19:0] bit_position(register_t index);
    case (index)
      5'd0, 5'd11: return 20'd32;
      5'd9:        return 20'd16;
      5'd10:       return 20'd24;
      default:     return 20'(index);
    endcase
  endfunction
endpackage

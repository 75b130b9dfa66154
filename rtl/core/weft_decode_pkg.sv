// What the decoders of the three instruction lengths share.
package weft_decode_pkg;
  import weft_arch_pkg::*;
  import weft_core_pkg::*;

  localparam logic [3:0] A = 4'b1000, B = 4'b0100, C = 4'b0010, D = 4'b0001;
  localparam register_t R11 = 5'(RegR11), Cp = 5'(RegCp), Dp = 5'(RegDp), Sp = 5'(RegSp);
  localparam register_t Lr = 5'(RegLr);
  localparam condition_t IfSet = 2'b10, IfClear = 2'b01, Always = 2'b11;

  function automatic logic [19:0] bit_position(register_t index);
    case (index)
      5'd0, 5'd11: return 20'd32;
      5'd9:        return 20'd16;
      5'd10:       return 20'd24;
      default:     return 20'(index);
    endcase
  endfunction
endpackage

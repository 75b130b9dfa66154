// Turns an XS1 instruction into operand numbers and controls. It is combinational.
// For an unassigned encoding, control.system is SysIllegal and nothing else has a meaning.
module weft_decoder
  import weft_core_pkg::*;
#(
  parameter bit Divider = 1'b1,
  parameter bit Crc     = 1'b1,
  parameter bit Fpu     = 1'b0
) (
  input  unpacked_t unpacked_i,
  input  logic      bank_i,  // of the thread's SPC and ED
  output decoded_t  decoded_o
);
  decoded_t short_form, immediate_form, long_form, chosen;

  weft_decode_short u_short (
    .is_short_i(unpacked_i.short_form),
    .bits_i    (unpacked_i.bits),
    .fields_i  (unpacked_i.fields),
    .bank_i,
    .decoded_o (short_form)
  );

  weft_decode_immediate u_immediate (
    .is_immediate_i(!unpacked_i.short_form && !unpacked_i.long_form),
    .bits_i        (unpacked_i.bits),
    .prefix_i      (unpacked_i.prefix),
    .decoded_o     (immediate_form)
  );

  weft_decode_long #(
    .Divider(Divider),
    .Crc    (Crc),
    .Fpu    (Fpu)
  ) u_long (
    .unpacked_i,
    .decoded_o(long_form)
  );

  assign chosen = short_form | immediate_form | long_form;

  function automatic logic [5:0] bit_position(logic [3:0] index);
    unique case (index)
      4'd0, 4'd11: return 6'd32;
      4'd9:        return 6'd16;
      4'd10:       return 6'd24;
      default:     return 6'(index);
    endcase
  endfunction

  always_comb begin
    decoded_o = chosen;
    if (chosen.is_bit_position)
      decoded_o.constants.immediate[5:0] = bit_position(chosen.constants.immediate[3:0]);
  end
endmodule

// Turns an XS1 instruction into operand numbers and controls. It is combinational.
// For an unassigned encoding, control.system is SysIllegal and nothing else has a meaning.
module weft_decoder
  import weft_arch_pkg::*;
  import weft_core_pkg::*;
(
  input  unpacked_t unpacked_i,
  input  logic      ed_bank_i,  // which register of the pair is ED
  output decoded_t  decoded_o,
  output latency_t  latency_o
);
  decoded_t short_form, immediate_form, long_form;
  control_t control;

  weft_decode_short u_short (
    .bits_i   (unpacked_i.bits),
    .fields_i (unpacked_i.fields),
    .ed_bank_i,
    .decoded_o(short_form)
  );

  weft_decode_immediate u_immediate (
    .bits_i   (unpacked_i.bits),
    .prefix_i (unpacked_i.prefix),
    .decoded_o(immediate_form)
  );

  weft_decode_long u_long (
    .unpacked_i,
    .decoded_o(long_form)
  );

  assign decoded_o = unpacked_i.short_form ? short_form
                     : unpacked_i.long_form ? long_form : immediate_form;
  assign control = decoded_o.control;

  always_comb begin
    if (control.second == SecondCrc32) latency_o = latency_t'(LatencyCrc);
    else if (control.load) latency_o = latency_t'(LatencyLoad);
    else if (control.first == FirstProduct || control.second != SecondAddress)
      latency_o = latency_t'(LatencyMultiply);
    else if (control.first inside {FirstShl, FirstShr, FirstAshr, FirstSext, FirstZext, FirstMask,
                                   FirstBitrev, FirstByterev, FirstClz})
      latency_o = latency_t'(LatencyShift);
    else latency_o = '0;
  end
endmodule

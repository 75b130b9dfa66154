// Turns an XS1 instruction into operand numbers and controls. It is combinational.
// For an unassigned encoding, control.system is SysIllegal and nothing else has a meaning.
module weft_decoder
  import weft_arch_pkg::*;
  import weft_core_pkg::*;
  import weft_decode_pkg::*;
(
  input  logic [15:0] h0_i,
  input  logic [15:0] h1_i,
  input  logic        ed_bank_i,  // which register of the pair is ED
  output decoded_t    decoded_o,
  output latency_t    latency_o,
  output logic        ends_burst_o  // what follows it is always fetched afresh
);
  fields_t  fields;
  decoded_t short_form, immediate_form, long_form;
  control_t control;
  logic     prefixed;

  assign fields   = unpack(h0_i[10:0]);
  assign prefixed = h0_i[15:10] == 6'b1111_00;

  weft_decode_short u_short (
    .bits_i   (h0_i),
    .fields_i (fields),
    .ed_bank_i,
    .decoded_o(short_form)
  );

  weft_decode_immediate u_immediate (
    .bits_i   (prefixed ? h1_i : h0_i),
    .prefix_i (prefixed ? h0_i[9:0] : '0),
    .decoded_o(immediate_form)
  );

  weft_decode_long u_long (
    .fields_i (fields),
    .variant_i(h0_i[4]),
    .h1_i,
    .decoded_o(long_form)
  );

  always_comb begin
    unique casez (h0_i[15:11])
      5'b00???, 5'b0100?, 5'b10???, 5'b1100?: decoded_o = short_form;
      5'b11111:                               decoded_o = long_form;
      default:                                decoded_o = immediate_form;
    endcase
  end

  assign control = decoded_o.control;

  always_comb begin
    if (control.second == SecondCrc32) latency_o = latency_t'(LatencyCrc);
    else if (control.load) latency_o = latency_t'(LatencyLoad);
    else if (control.first == FirstProduct || control.second != SecondAddress)
      latency_o = latency_t'(LatencyMultiply);
    else if (control.first inside {FirstShl, FirstShr, FirstAshr, FirstSext, FirstBitrev,
                                   FirstByterev, FirstClz})
      latency_o = latency_t'(LatencyShift);
    else latency_o = '0;
  end

  assign ends_burst_o = !(control.system inside {SysNone, SysEcall})
                        || control.jump inside {JumpComputed, JumpLoaded};
endmodule

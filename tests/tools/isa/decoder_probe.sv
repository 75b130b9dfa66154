// Shows what the decoder makes of an instruction, in terms that a test can hold against its text.
module decoder_probe
  import weft_core_pkg::*;
(
  input  logic [15:0] h0_i,
  input  logic [15:0] h1_i,
  output logic        legal_o,
  output logic [15:0] reads_o,  // a bit for each of the operand registers
  output logic [15:0] writes_o,
  output logic [19:0] immediate_o,
  output latency_t    latency_o,
  output logic        ends_burst_o
);
  unpacked_t unpacked;
  decoded_t  d;

  function automatic logic [15:0] bit_of(operand_t operand);
    return 16'(operand.valid) << operand.number;
  endfunction

  weft_unpack u_unpack (.h0_i, .h1_i, .unpacked_o(unpacked));

  weft_decoder #(
    .Fpu(1'b1)
  ) u_decoder (
    .unpacked_i(unpacked),
    .bank_i    (1'b0),
    .decoded_o (d)
  );

  assign legal_o      = d.control.system != SysIllegal;
  assign reads_o      = bit_of(d.a) | bit_of(d.b) | bit_of(d.c) | bit_of(d.d);
  assign writes_o     = bit_of(d.first) | bit_of(d.second);
  assign immediate_o  = d.constants.immediate;
  assign latency_o    = d.latency;
  assign ends_burst_o = ends_burst(d.control);
endmodule

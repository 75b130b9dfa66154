// What the decoders of the three instruction lengths share.
package weft_decode_pkg;
  import weft_arch_pkg::*;
  import weft_core_pkg::*;

  localparam register_t R11 = 5'(RegR11), Cp = 5'(RegCp), Dp = 5'(RegDp), Sp = 5'(RegSp);
  localparam register_t Lr = 5'(RegLr);

  localparam condition_t IfSet = 2'b10, IfClear = 2'b01, Always = 2'b11;
  localparam logic [1:0] ByHalfwords = 2'd1, ByWords = 2'd2;

  localparam latency_t AfterShift    = latency_t'(LatencyShift);
  localparam latency_t AfterLoad     = latency_t'(LatencyLoad);
  localparam latency_t AfterMultiply = latency_t'(LatencyMultiply);
  localparam latency_t AfterCrc      = latency_t'(LatencyCrc);
  localparam latency_t AfterFloat    = latency_t'(LatencyFloat);
  localparam latency_t AfterCompare  = latency_t'(LatencyFloatCompare);
  localparam latency_t AfterRequest  = latency_t'(LatencyResource);

  // An operand that is read or written.
  function automatic operand_t used(register_t number);
    return {1'b1, number};
  endfunction

  // The number stays when it is not used, which saves the gates that would make it 0.
  function automatic operand_t used_if(logic condition, register_t number);
    return {condition, number};
  endfunction
endpackage

// What the decoders of the three instruction lengths share.
package weft_decode_pkg;
  import weft_arch_pkg::*;
  import weft_core_pkg::*;

  // Where a register's number comes from. One bit says so, or else `fixed` is the number.
  typedef struct packed {
    logic      x, y, z;                 // the packed operands of the first halfword
    logic      more_x, more_y, more_z;  // and of the second
    logic      lone;                    // the operand of 1r, or the fourth of l4r
    logic      named;                   // the operand of ru6
    logic      bank, other_bank;        // It picks from the pair at `fixed`.
    register_t fixed;
  } name_t;

  localparam name_t X     = '{x: 1'b1, default: '0};
  localparam name_t Y     = '{y: 1'b1, default: '0};
  localparam name_t Z     = '{z: 1'b1, default: '0};
  localparam name_t MoreX = '{more_x: 1'b1, default: '0};
  localparam name_t MoreY = '{more_y: 1'b1, default: '0};
  localparam name_t MoreZ = '{more_z: 1'b1, default: '0};
  localparam name_t Lone  = '{lone: 1'b1, default: '0};
  localparam name_t Named = '{named: 1'b1, default: '0};
  localparam name_t Spc   = '{bank: 1'b1, fixed: RegSpcPair, default: '0};
  localparam name_t Ed    = '{bank: 1'b1, fixed: RegEdPair, default: '0};
  localparam name_t Sed   = '{other_bank: 1'b1, fixed: RegEdPair, default: '0};
  localparam name_t R11 = name_t'(RegR11), Cp = name_t'(RegCp), Dp = name_t'(RegDp);
  localparam name_t Sp = name_t'(RegSp), Lr = name_t'(RegLr);
  localparam name_t Kep = name_t'(RegKep), Ksp = name_t'(RegKsp), StartPc = name_t'(RegStartPc);

  // An operand that may be read or written.
  typedef struct packed {
    logic  valid;
    name_t name;
  } role_t;

  // What an opcode says. It becomes a decoded_t when the registers are given their numbers.
  typedef struct packed {
    role_t      a, b, c, d;
    constants_t constants;
    logic       is_bit_position;  // The immediate is still an index into the table of widths.
    role_t      first, second;
    latency_t   latency;
    control_t   control;
  } meaning_t;

  localparam condition_t IfSet = 2'b10, IfClear = 2'b01, Always = 2'b11;
  localparam logic [1:0] ByHalfwords = 2'd1, ByWords = 2'd2;

  localparam latency_t AfterShift    = latency_t'(LatencyShift);
  localparam latency_t AfterLoad     = latency_t'(LatencyLoad);
  localparam latency_t AfterMultiply = latency_t'(LatencyMultiply);
  localparam latency_t AfterCrc      = latency_t'(LatencyCrc);
  localparam latency_t AfterFloat    = latency_t'(LatencyFloat);
  localparam latency_t AfterCompare  = latency_t'(LatencyFloatCompare);
  localparam latency_t AfterRequest  = latency_t'(LatencyResource);

  function automatic role_t used(name_t name);
    return {1'b1, name};
  endfunction

  // The name stays when it is not used, which saves the gates that would make it 0.
  function automatic role_t used_if(logic condition, name_t name);
    return {condition, name};
  endfunction
endpackage

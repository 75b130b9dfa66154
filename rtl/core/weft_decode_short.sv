// Decodes the 16-bit formats with packed operands: 3r, 2rus, 2r, rus, 1r and 0r. It is
// combinational. Each arity sets its usual operands first, and an opcode says what differs.
module weft_decode_short
  import weft_request_pkg::*;
  import weft_core_pkg::*;
  import weft_decode_pkg::*;
(
  input  logic [15:0] bits_i,
  input  fields_t     fields_i,
  input  logic        ed_bank_i,  // which register of the pair is ED
  output decoded_t    decoded_o
);
  decoded_t   d;
  control_t   c;
  register_t  x, y, z, ed, sed;
  logic [4:0] op;
  logic [7:0] code;  // of a 0r instruction; in octal, its last digit is the spare bits

  assign {x, y, z} = {5'(fields_i.x), 5'(fields_i.y), 5'(fields_i.z)};
  assign op   = bits_i[15:11];
  assign code = {op, bits_i[4], bits_i[1:0]};
  assign ed   = RegEdPair | {4'b0, ed_bank_i};
  assign sed  = RegEdPair | {4'b0, !ed_bank_i};

  always_comb begin
    d      = '0;
    c      = '0;
    c.size = SizeWord;

    unique case (fields_i.arity)
      Three: begin
        {d.a, d.b, d.c, d.first} = {y, z, x, 1'b1, x};
        d.b_is_immediate         = op inside {5'h00, 5'h01, [5'h12 : 5'h16]};
        d.immediate              = op[4:1] == 4'b1010 ? bit_position(z) : 20'(z);
        d.reads                  = d.b_is_immediate ? A : A | B;
        unique case (op)
          5'h00: {d.reads, d.first.valid, c.store, c.scale} = {A | C, 2'b01, 2'd2};
          5'h01, 5'h09: {c.load, c.scale} = {1'b1, 2'd2};
          5'h10: {c.load, c.scale, c.size} = {1'b1, 2'd1, SizeHalf};
          5'h11: {c.load, c.size} = {1'b1, SizeByte};
          5'h03, 5'h13: c.invert = 1'b1;  // sub
          5'h04, 5'h14: c.first = FirstShl;
          5'h05, 5'h15: c.first = FirstShr;
          5'h06, 5'h16: c.first = FirstEqual;
          5'h07: c.first = FirstAnd;
          5'h08: c.first = FirstOr;
          5'h17: {d.reads, d.a, d.c, c.system, c.resource} = {A | C, z, y, SysResource, OpSetReg};
          5'h18, 5'h19: {c.first, c.invert, c.is_signed} = {FirstLess, 1'b1, !op[0]};
          default: ;  // add
        endcase
      end

      // The usual form asks the resource in y, with the data in x or the result to x.
      Two: begin
        {d.a, d.b, d.c, d.first.number} = {y, x, x, x};
        d.immediate                     = 20'(y);
        c.system                        = SysResource;
        unique case ({op, bits_i[4]})
          {5'h00, 1'b0}: {d.reads, d.first, c.resource} = {A | C, 1'b1, RegStartPc, OpInitPc};
          {5'h01, 1'b0}: {d.reads, d.first, c.resource} = {A | C, 1'b1, Dp, OpInitReg};
          {5'h02, 1'b0}: {d.reads, d.first, c.resource} = {A | C, 1'b1, Sp, OpInitReg};
          {5'h03, 1'b0}: {d.reads, d.first, c.resource} = {A | C, 1'b1, Cp, OpInitReg};
          {5'h03, 1'b1}: begin
            {d.reads, d.c, d.first.valid, c.resource} = {C, y, 1'b1, OpSetMasterReg};
            {d.a_is_constant, d.constant}             = {1'b1, ConstThreadId};
          end
          {5'h10, 1'b0}: begin
            {d.first.valid, c.resource}   = {1'b1, OpGetr};
            {d.a_is_constant, d.constant} = {1'b1, ConstImmediate};
          end

          {5'h00, 1'b1}: {d.reads, d.first.valid, c.resource} = {A, 1'b1, OpGetst};
          {5'h07, 1'b0}: {d.reads, d.first.valid, c.resource} = {A, 1'b1, OpGetts};
          {5'h10, 1'b1}: {d.reads, d.first.valid, c.resource} = {A, 1'b1, OpInct};
          {5'h11, 1'b1}: {d.reads, d.first.valid, c.resource} = {A, 1'b1, OpInt};
          {5'h12, 1'b1}: {d.reads, d.first.valid, c.resource} = {A, 1'b1, OpEndin};
          {5'h16, 1'b0}: {d.reads, d.first.valid, c.resource} = {A, 1'b1, OpIn};
          {5'h17, 1'b0}: {d.reads, d.first.valid, c.resource} = {A, 1'b1, OpPeek};
          {5'h17, 1'b1}: {d.reads, d.first.valid, c.resource} = {A, 1'b1, OpTestct};
          {5'h18, 1'b1}: {d.reads, d.first.valid, c.resource} = {A, 1'b1, OpTestwct};
          {5'h15, 1'b1}: {d.reads, d.first.valid, c.resource} = {A | B, 1'b1, OpOutshr};
          {5'h16, 1'b1}: {d.reads, d.first.valid, c.resource} = {A | B, 1'b1, OpInshr};

          {5'h01, 1'b1}: {d.reads, c.resource} = {A | B, OpOutt};
          {5'h02, 1'b1}: {d.reads, c.resource} = {A | B, OpSetd};
          {5'h04, 1'b1}: {d.reads, c.resource} = {A | B, OpEet};
          {5'h05, 1'b1}: {d.reads, c.resource} = {A | B, OpEef};
          {5'h07, 1'b1}: {d.reads, c.resource} = {A | B, OpSetpt};
          {5'h15, 1'b0}: {d.reads, c.resource} = {A | B, OpOut};
          {5'h18, 1'b0}: {d.reads, c.resource} = {A | B, OpSetpsc};

          {5'h09, 1'b0}, {5'h09, 1'b1}, {5'h19, 1'b0}, {5'h19, 1'b1}: begin
            {d.a, d.b, d.b_is_immediate} = {x, y, bits_i[4]};
            d.reads                      = bits_i[4] ? A : A | B;
            c.resource                   = op[4] ? OpChkct : OpOutct;
          end

          default: begin  // arithmetic: x = x op y
            {d.a, d.b, d.first.valid, d.b_is_immediate} = {x, y, 1'b1, bits_i[4]};
            d.immediate = bit_position(y);
            d.reads     = (op[4] ? '0 : A) | (bits_i[4] ? '0 : B);
            c.system    = SysNone;
            unique case (op)
              5'h05:        c.first = FirstAndNot;
              5'h06:        c.first = FirstSext;
              5'h08:        {d.b_is_mask, c.first} = {bits_i[4], bits_i[4] ? FirstAnd : FirstZext};
              5'h11, 5'h12: c.invert = 1'b1;  // not, neg
              5'h14:        {d.b_is_mask, c.first} = {bits_i[4], bits_i[4] ? FirstSum : FirstMask};
              default:      c.system = SysIllegal;
            endcase
          end
        endcase
      end

      One: begin
        {d.a, d.c}  = {2{5'(bits_i[3:0])}};
        d.b         = op[3] || op[2:0] == 3'b111 ? R11 : d.a;
        d.immediate = 20'd1;
        d.reads     = A;
        c.system    = SysResource;
        unique case ({op, bits_i[4]})
          {5'h00, 1'b0}: {d.b_is_immediate, c.resource} = {1'b1, OpEef};  // edu
          {5'h00, 1'b1}: {d.b_is_immediate, c.resource} = {1'b1, OpEet};  // eeu
          {5'h02, 1'b0}: c.resource = OpFreer;
          {5'h02, 1'b1}: c.resource = OpMjoin;
          {5'h03, 1'b0}: c.resource = OpStart;
          {5'h03, 1'b1}: c.resource = OpMsync;
          {5'h10, 1'b0}: c.resource = OpClrpt;
          {5'h10, 1'b1}: c.resource = OpSyncr;
          {5'h07, 1'b1}: {d.reads, c.resource} = {A | B, OpSetev};
          {5'h08, 1'b1}: {d.reads, c.resource} = {A | B, OpSetv};
          {5'h01, 1'b0}: {d.reads, c.system, c.condition} = {C, SysWait, IfSet};
          {5'h01, 1'b1}: {d.reads, c.system, c.condition} = {C, SysWait, IfClear};
          {5'h09, 1'b0}: {d.reads, c.system, c.condition} = {C, SysEcall, IfClear};
          {5'h09, 1'b1}: {d.reads, c.system, c.condition} = {C, SysEcall, IfSet};
          {5'h08, 1'b0}: c.system = SysKcall;
          {5'h04, 1'b0}: begin  // bla
            {d.c_is_constant, d.first, c.first} = {2'b11, Lr, FirstC};
            {c.system, c.jump, c.condition}     = {SysNone, JumpComputed, Always};
          end
          {5'h04, 1'b1}: {c.system, c.jump, c.condition} = {SysNone, JumpComputed, Always};  // bau
          {5'h05, 1'b0}: begin  // bru
            {d.reads, d.a_is_constant, c.scale} = {B, 1'b1, 2'd1};
            {c.system, c.jump, c.condition}     = {SysNone, JumpComputed, Always};
          end
          {5'h05, 1'b1}: {c.system, d.first} = {SysNone, 1'b1, Sp};
          {5'h06, 1'b0}: {c.system, d.first} = {SysNone, 1'b1, Dp};
          {5'h06, 1'b1}: {c.system, d.first} = {SysNone, 1'b1, Cp};
          default:       c.system = SysIllegal;
        endcase
      end

      Zero: begin
        d.a            = Sp;
        d.first.number = R11;
        unique case (code)
          8'o000: {c.system, c.condition} = {SysWait, Always};
          8'o001: {c.system, c.resource} = {SysResource, OpClre};
          8'o002: {c.system, c.resource} = {SysResource, OpSsync};
          8'o003: {c.system, c.resource} = {SysResource, OpFreet};
          8'o005: begin  // kret
            {d.reads, d.a, d.c, d.first}             = {A | C, RegSpc, sed, 1'b1, ed};
            {c.first, c.system, c.jump, c.condition} = {FirstC, SysKret, JumpComputed, Always};
          end
          8'o007: begin  // set kep
            {d.reads, d.a, d.first}          = {A, R11, 1'b1, RegKep};
            {d.b_is_immediate, d.immediate}  = {1'b1, 20'h7F};
            {c.first, c.at_base, c.system}   = {FirstAndNot, 1'b1, SysSetKep};
          end
          8'o010: {c.load, d.immediate, d.first} = {1'b1, 20'd1, 1'b1, RegSpc};
          8'o012: {c.load, d.immediate, c.system} = {1'b1, 20'd2, SysLoadSsr};
          8'o025: {c.load, d.immediate, d.first} = {1'b1, 20'd3, 1'b1, sed};
          8'o026: {c.load, d.immediate, c.system} = {1'b1, 20'd4, SysLoadEt};
          8'o011: {c.store, d.immediate, d.reads, d.c} = {1'b1, 20'd1, C, RegSpc};
          8'o013: {c.store, d.immediate, d.constant} = {1'b1, 20'd2, ConstSsr};
          8'o014: {c.store, d.immediate, d.reads, d.c} = {1'b1, 20'd3, C, sed};
          8'o015: {c.store, d.immediate, d.constant} = {1'b1, 20'd4, ConstEt};
          8'o016: {d.first.valid, d.reads, d.c} = {1'b1, C, ed};
          8'o017: {d.first.valid, d.constant} = {1'b1, ConstEt};
          8'o022: {d.first.valid, d.constant} = {1'b1, ConstThread};
          8'o023: {d.first.valid, d.reads, d.c} = {1'b1, C, RegKep};
          8'o024: {d.first.valid, d.reads, d.c} = {1'b1, C, RegKsp};
          default: c.system = SysIllegal;
        endcase
        d.c_is_constant = d.constant != ConstNext;
        if (code inside {8'o016, 8'o017, [8'o022 : 8'o024]}) c.first = FirstC;
        if (c.load || c.store) {d.reads[3], d.b_is_immediate, c.scale} = {2'b11, 2'd2};
        if (c.system == SysResource) {d.a_is_constant, d.constant} = {1'b1, ConstThreadId};
      end
    endcase

    if (c.load) c.first = FirstLoad;
    if (c.system == SysResource) c.first = FirstC;
    if (c.invert && !(fields_i.arity == Two && op == 5'h11)) c.carry = CarryOne;  // but for `not`
    d.control = c;
  end

  assign decoded_o = d;
endmodule

// Decodes the 16-bit formats with packed operands: 3r, 2rus, 2r, rus, 1r and 0r. It is
// combinational. Each format sets its usual operands first, and an opcode says what differs.
module weft_decode_short
  import weft_request_pkg::*;
  import weft_core_pkg::*;
  import weft_decode_pkg::*;
  import weft_opcode_pkg::*;
(
  input  logic        is_short_i,  // If not, the output is 0.
  input  logic [15:0] bits_i,
  input  fields_t     fields_i,
  input  logic        bank_i,      // of the thread's SPC and ED
  output decoded_t    decoded_o
);
  register_t x, y, z, lone, spc, ed, sed;

  assign x    = 5'(fields_i.x);
  assign y    = 5'(fields_i.y);
  assign z    = 5'(fields_i.z);
  assign lone = 5'(bits_i[3:0]);
  assign spc  = of_pair(RegSpcPair, bank_i);
  assign ed   = of_pair(RegEdPair, bank_i);
  assign sed  = of_pair(RegEdPair, !bank_i);

  // x = y op z
  function automatic decoded_t three_operands(logic [4:0] opcode);
    decoded_t d = '0;
    logic has_immediate = opcode inside {Stwi, Ldwi, Addi, Subi, Shli, Shri, Eqi};

    d.a                        = used(y);
    d.b                        = used_if(!has_immediate && opcode != Tsetr, z);
    d.c                        = used_if(opcode == Stwi, x);
    d.first                    = used_if(!(opcode inside {Stwi, Tsetr}), x);
    d.second                   = used_if(opcode == Tsetr, x);
    d.constants.b_is_immediate = has_immediate;
    d.constants.immediate      = 20'(z);
    d.is_bit_position          = opcode inside {Shli, Shri};

    d.control.load      = opcode inside {Ldw, Ldwi, Ld16s, Ld8u};
    d.control.store     = opcode == Stwi;
    d.control.invert    = opcode inside {Sub, Subi, Lss, Lsu};
    d.control.is_signed = opcode == Lss;
    if (d.control.load) d.latency = AfterLoad;
    if (opcode inside {Shl, Shli, Shr, Shri}) d.latency = AfterShift;

    unique case (opcode)
      Ldw, Ldwi, Stwi: d.control.scale = ByWords;
      Ld16s: begin
        d.control.scale = ByHalfwords;
        d.control.size  = SizeHalf;
      end
      Ld8u:      d.control.size = SizeByte;
      Shl, Shli: d.control.first = FirstShl;
      Shr, Shri: d.control.first = FirstShr;
      Eq, Eqi:   d.control.first = FirstEqual;
      Lss, Lsu:  d.control.first = FirstLess;
      And:       d.control.first = FirstAnd;
      Or:        d.control.first = FirstOr;
      Tsetr: begin
        d.a                = used(z);
        d.c                = used(y);
        d.control.second   = SecondC;
        d.control.system   = SysResource;
        d.control.resource = OpSetReg;
      end
      default: ;
    endcase
    return d;
  endfunction

  // Most of these ask the resource in y, with data from x or a result for x. The rest are x = x op
  // y.
  function automatic decoded_t two_operands(logic [5:0] opcode);
    decoded_t d = '0;
    logic computes = opcode inside {Andnot, Sext, Sexti, Zext, Zexti, Not, Neg, Mkmsk, Mkmski};
    logic names_token = opcode inside {Outct, Outcti, Chkct, Chkcti};
    logic initialises = opcode inside {Tinitpc, Tinitdp, Tinitsp, Tinitcp};
    logic gives = opcode inside {Out, Outshr, Inshr, Outt, Setd, Setpsc, Setpt, Eet, Eef};
    logic gets = opcode inside {Getr, Getst, Getts, In, Inct, Inshr, Int, Endin, Peek, Testct,
                                Testwct, Outshr, Tsetmr};
    logic has_immediate = opcode inside {Sexti, Zexti, Mkmski, Outcti, Chkcti};

    if (computes || names_token) begin
      d.a = used_if(!(opcode inside {Not, Neg, Mkmsk, Mkmski}), x);
      d.b = used_if(!has_immediate, y);
    end else begin
      d.a = used_if(!(opcode inside {Getr, Tsetmr}), y);
      d.b = used_if(gives, x);
    end
    d.c                        = used_if(initialises, x);
    d.first                    = used_if(computes, x);
    d.second                   = used_if(gets, x);
    d.constants.b_is_immediate = has_immediate;
    d.constants.b_is_mask      = opcode inside {Zexti, Mkmski};
    d.constants.immediate      = 20'(y);
    d.is_bit_position          = computes;

    if (!computes) d.latency = AfterRequest;
    else if (opcode inside {Sext, Sexti, Zext, Mkmsk}) d.latency = AfterShift;

    d.control.resource = OpGetr;
    unique case (opcode)
      Tinitpc:                   d.control.resource = OpInitPc;
      Tinitdp, Tinitsp, Tinitcp: d.control.resource = OpInitReg;
      Tsetmr:                    d.control.resource = OpSetMasterReg;
      Getst:                     d.control.resource = OpGetst;
      Getts:                     d.control.resource = OpGetts;
      In:                        d.control.resource = OpIn;
      Inct:                      d.control.resource = OpInct;
      Inshr:                     d.control.resource = OpInshr;
      Int:                       d.control.resource = OpInt;
      Endin:                     d.control.resource = OpEndin;
      Peek:                      d.control.resource = OpPeek;
      Testct:                    d.control.resource = OpTestct;
      Testwct:                   d.control.resource = OpTestwct;
      Out:                       d.control.resource = OpOut;
      Outshr:                    d.control.resource = OpOutshr;
      Outt:                      d.control.resource = OpOutt;
      Outct, Outcti:             d.control.resource = OpOutct;
      Chkct, Chkcti:             d.control.resource = OpChkct;
      Setd:                      d.control.resource = OpSetd;
      Setpsc:                    d.control.resource = OpSetpsc;
      Setpt:                     d.control.resource = OpSetpt;
      Eet:                       d.control.resource = OpEet;
      Eef:                       d.control.resource = OpEef;
      default:                   ;
    endcase

    d.control.invert = opcode inside {Not, Neg};
    if (initialises || opcode == Tsetmr) d.control.second = SecondC;
    if (names_token || initialises || gives || gets) d.control.system = SysResource;
    else if (!computes) d.control.system = SysIllegal;

    unique case (opcode)
      Andnot:      d.control.first = FirstAndNot;
      Sext, Sexti: d.control.first = FirstSext;
      Zext:        d.control.first = FirstZext;
      Zexti:       d.control.first = FirstAnd;
      Mkmsk:       d.control.first = FirstMask;
      Not:         d.control.carry = CarryNone;
      Tinitpc:     d.second = used(RegStartPc);
      Tinitdp:     d.second = used(Dp);
      Tinitsp:     d.second = used(Sp);
      Tinitcp:     d.second = used(Cp);
      Tsetmr: begin
        d.c              = used(y);
        d.constants.kind = ConstThreadId;
      end
      Getr:        d.constants.kind = ConstImmediate;
      default:     ;
    endcase
    return d;
  endfunction

  function automatic decoded_t one_operand(logic [5:0] opcode);
    decoded_t d = '0;
    logic tests = opcode inside {Waitet, Waitef, Ecallt, Ecallf};

    d.a = used_if(!tests && opcode != Bru, lone);
    d.b = used_if(opcode == Bru, lone);
    d.c = used_if(tests, lone);
    if (opcode inside {Setv, Setev}) d.b = used(R11);
    if (opcode inside {Setv, Setev, Eeu, Edu, Clrpt, Syncr}) d.latency = AfterRequest;

    // EEU and EDU are EET and EEF of 1.
    d.constants.b_is_immediate = opcode inside {Eeu, Edu};
    d.constants.immediate      = 20'd1;

    unique case (opcode)
      Eeu:     d.control.resource = OpEet;
      Edu:     d.control.resource = OpEef;
      Mjoin:   d.control.resource = OpMjoin;
      Msync:   d.control.resource = OpMsync;
      Tstart:  d.control.resource = OpStart;
      Clrpt:   d.control.resource = OpClrpt;
      Syncr:   d.control.resource = OpSyncr;
      Setev:   d.control.resource = OpSetev;
      Setv:    d.control.resource = OpSetv;
      Freer:   d.control.resource = OpFreer;
      default: ;
    endcase

    unique case (opcode)
      Eeu, Edu, Mjoin, Msync, Tstart, Clrpt, Syncr, Setev, Setv, Freer:
      d.control.system = SysResource;
      Waitet, Waitef: d.control.system = SysWait;
      Ecallt, Ecallf: d.control.system = SysEcall;
      Kcall:          d.control.system = SysKcall;
      Bau, Bla, Bru:  d.control.jump = JumpComputed;
      Setsp:          d.first = used(Sp);
      Setdp:          d.first = used(Dp);
      Setcp:          d.first = used(Cp);
      default:        d.control.system = SysIllegal;
    endcase

    d.control.condition.if_set   = opcode inside {Waitet, Ecallt, Bau, Bla, Bru};
    d.control.condition.if_clear = opcode inside {Waitef, Ecallf, Bau, Bla, Bru};
    if (opcode == Bla) begin
      d.first          = used(Lr);
      d.constants.kind = ConstNext;
      d.control.first  = FirstC;
    end
    if (opcode == Bru) begin
      d.constants.kind = ConstNext;
      d.control.scale  = ByHalfwords;
    end
    return d;
  endfunction

  function automatic decoded_t no_operand(logic [7:0] opcode);
    decoded_t d = '0;

    // Each kernel register has its own word on the stack.
    d.control.load             = opcode inside {Ldspc, Ldssr, Ldsed, Ldet};
    d.control.store            = opcode inside {Stspc, Stssr, Stsed, Stet};
    d.control.scale            = ByWords;
    d.a                        = used_if(d.control.load || d.control.store, Sp);
    d.constants.b_is_immediate = d.control.load || d.control.store;
    if (d.control.load) d.latency = AfterLoad;
    unique case (opcode)
      Ldspc, Stspc: d.constants.immediate = 20'd1;
      Ldssr, Stssr: d.constants.immediate = 20'd2;
      Ldsed, Stsed: d.constants.immediate = 20'd3;
      Ldet, Stet:   d.constants.immediate = 20'd4;
      default:      ;
    endcase

    d.first = used_if(opcode inside {Geted, Getet, Getid, Getkep, Getksp}, R11);
    if (opcode inside {Clre, Ssync, Freet}) begin
      d.constants.kind = ConstThreadId;
      d.control.system = SysResource;
    end

    unique case (opcode)
      Clre:        d.control.resource = OpClre;
      Ssync:       d.control.resource = OpSsync;
      Freet:       d.control.resource = OpFreet;
      Ldspc:       d.first = used(spc);
      Ldssr:       d.control.system = SysLoadSsr;
      Ldet:        d.control.system = SysLoadEt;
      Stspc:       d.c = used(spc);
      Stsed:       d.c = used(sed);
      Stssr:       d.constants.kind = ConstSsr;
      Stet, Getet: d.constants.kind = ConstEt;
      Getid:       d.constants.kind = ConstThread;
      Geted:       d.a = used(ed);
      Getkep:      d.a = used(RegKep);
      Getksp:      d.a = used(RegKsp);
      Ldsed: begin
        d.second         = used(sed);
        d.control.second = SecondLoaded;
      end
      Waiteu: begin
        d.control.system    = SysWait;
        d.control.condition = Always;
      end
      Kret: begin
        d.a                 = used(spc);
        d.c                 = used(sed);
        d.second            = used(ed);
        d.control.second    = SecondC;
        d.control.system    = SysKret;
        d.control.jump      = JumpComputed;
        d.control.condition = Always;
      end
      Setkep: begin  // KEP is a multiple of 128.
        d.a                        = used(R11);
        d.first                    = used(RegKep);
        d.constants.b_is_immediate = 1'b1;
        d.constants.immediate      = 20'd127;
        d.control.first            = FirstAndNot;
        d.control.at_base          = 1'b1;
        d.control.system           = SysSetKep;
      end
      default: d.control.system = SysIllegal;
    endcase
    return d;
  endfunction

  always_comb begin
    decoded_o = '0;
    if (is_short_i) begin
      unique case (fields_i.arity)
        Three: decoded_o = three_operands(bits_i[15:11]);
        Two:   decoded_o = two_operands({bits_i[15:11], bits_i[4]});
        One:   decoded_o = one_operand({bits_i[15:11], bits_i[4]});
        Zero:  decoded_o = no_operand({bits_i[15:11], bits_i[4], bits_i[1:0]});
      endcase
    end
  end
endmodule

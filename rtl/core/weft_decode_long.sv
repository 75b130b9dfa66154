// Decodes the 32-bit formats with packed operands: l2r to l6r. It is combinational.
module weft_decode_long
  import weft_request_pkg::*;
  import weft_core_pkg::*;
  import weft_decode_pkg::*;
  import weft_opcode_pkg::*;
  import weft_fpu_pkg::*;
#(
  parameter bit Divider = 1'b1,
  parameter bit Crc     = 1'b1,
  parameter bit Fpu     = 1'b0
) (
  input  unpacked_t unpacked_i,
  output decoded_t  decoded_o  // 0 for any other format
);
  localparam system_e Dividing = Divider ? SysDivide : SysIllegal;

  register_t   x, y, z, more_x, more_y, more_z, lone;
  logic [15:0] bits;

  assign bits   = unpacked_i.bits;
  assign x      = 5'(unpacked_i.fields.x);
  assign y      = 5'(unpacked_i.fields.y);
  assign z      = 5'(unpacked_i.fields.z);
  assign more_x = 5'(unpacked_i.more.x);
  assign more_y = 5'(unpacked_i.more.y);
  assign more_z = 5'(unpacked_i.more.z);
  assign lone   = 5'(bits[3:0]);

  // x = y op z
  function automatic decoded_t usual();
    decoded_t d = '0;
    d.a                   = used(y);
    d.b                   = used(z);
    d.c                   = used_if(1'b0, x);
    d.first               = used(x);
    d.second              = used_if(1'b0, x);
    d.constants.immediate = 20'(z);
    return d;
  endfunction

  // The result of floating-point arithmetic is a second result, because it comes late.
  function automatic decoded_t floating(decoded_t d, logic compares);
    d.first.valid  = compares;
    d.second.valid = !compares;
    d.latency      = compares ? AfterCompare : AfterFloat;
    if (compares) d.control.first = FirstFloatComparison;
    else d.control.second = SecondFloat;
    return d;
  endfunction

  function automatic decoded_t two_operands(logic [5:0] opcode);
    decoded_t d = usual();
    logic gives = opcode inside {Setclk, Settw, Setrdy, Setn, Setc};
    logic gets = opcode inside {Getd, Testlcl, Getn};

    d.b            = used_if(gives, x);
    d.first.valid  = opcode inside {Bitrev, Byterev, Clz, Getps};
    d.second.valid = gets;
    if (gives || gets || opcode == Tinitlr) d.control.system = SysResource;
    d.latency = opcode inside {Bitrev, Byterev, Clz} ? AfterShift : AfterRequest;

    // The floating-point operations are numbered after their opcodes.
    d.control.fpu = fpu_operation_e'({2'b10, opcode[1:0]});

    unique case (opcode)
      Bitrev:  d.control.first = FirstBitrev;
      Byterev: d.control.first = FirstByterev;
      Clz:     d.control.first = FirstClz;
      Getd:    d.control.resource = OpGetd;
      Testlcl: d.control.resource = OpTestlcl;
      Getn:    d.control.resource = OpGetn;
      Setclk:  d.control.resource = OpSetclk;
      Settw:   d.control.resource = OpSettw;
      Setrdy:  d.control.resource = OpSetrdy;
      Setn:    d.control.resource = OpSetn;
      Setc: begin
        d.a                = used(x);
        d.b                = used(y);
        d.control.resource = OpSetc;
      end
      Tinitlr: begin
        d.c                = used(x);
        d.second           = used(Lr);
        d.control.second   = SecondC;
        d.control.resource = OpInitReg;
      end
      // The register's number is c, which becomes ED if there is no such register.
      Getps, Setps: begin
        d.a              = used_if(opcode == Setps, x);
        d.c              = used(y);
        d.control.first  = FirstC;
        d.control.system = opcode == Setps ? SysSetPs : SysGetPs;
      end
      Itof, Utof, Ftoi, Ftou:
      if (Fpu) d = floating(d, 1'b0);
      else d.control.system = SysIllegal;
      default: d.control.system = SysIllegal;
    endcase
    return d;
  endfunction

  function automatic decoded_t three_operands(logic [7:0] opcode);
    decoded_t d = usual();
    logic stores = opcode inside {Stw, St16, St8};
    logic has_immediate = opcode inside {Ashri, Ldawfi, Ldawbi};

    d.b.valid                  = !has_immediate && !(opcode inside {Inpw, Crc32});
    d.c.valid                  = stores || opcode == Crc32;
    d.first.valid              = !stores && !(opcode inside {Crc32, Inpw, Outpw});
    d.second.valid             = opcode inside {Crc32, Inpw};
    d.constants.b_is_immediate = has_immediate;
    d.is_bit_position          = opcode inside {Ashri, Inpw, Outpw};
    if (opcode inside {Ashr, Ashri}) d.latency = AfterShift;
    if (opcode == Mul) d.latency = AfterMultiply;
    if (opcode == Crc32) d.latency = AfterCrc;
    if (opcode inside {Inpw, Outpw}) d.latency = AfterRequest;

    d.control.store     = stores;
    d.control.invert    = opcode inside {Ldawb, Ldawbi, Lda16b};
    d.control.is_signed = opcode inside {Divs, Rems};
    d.control.remainder = opcode inside {Rems, Remu};
    d.control.fpu       = fpu_operation_e'({1'b0, opcode[2:0]});
    unique case (opcode)
      Stw, Ldawf, Ldawfi, Ldawb, Ldawbi: d.control.scale = ByWords;
      Lda16f, Lda16b:                    d.control.scale = ByHalfwords;
      St8:                               d.control.size = SizeByte;
      Xor:                               d.control.first = FirstXor;
      Ashr, Ashri:                       d.control.first = FirstAshr;
      Mul:                               d.control.first = FirstProduct;
      Divs, Divu, Rems, Remu:            d.control.system = Dividing;
      St16: begin
        d.control.scale = ByHalfwords;
        d.control.size  = SizeHalf;
      end
      Crc32:
      if (Crc) begin
        d.d              = used(z);
        d.control.second = SecondCrc32;
      end else d.control.system = SysIllegal;
      Fadd, Fsub, Fmul, Feq, Flt, Fle, Fun:
      if (Fpu) d = floating(d, opcode inside {Feq, Flt, Fle, Fun});
      else d.control.system = SysIllegal;
      Inpw: begin
        d.control.system   = SysResource;
        d.control.resource = OpInpw;
      end
      Outpw: begin
        d.b                = used(x);
        d.control.system   = SysResource;
        d.control.resource = OpOutpw;
      end
      default: d.control.system = SysIllegal;
    endcase
    return d;
  endfunction

  function automatic decoded_t four_operands(logic [5:0] opcode);
    decoded_t d = usual();
    d.latency = AfterMultiply;
    if (Crc && opcode == Crc8) begin
      // Its first result is the data less the byte that it takes in.
      d.b.valid                  = 1'b0;
      d.c                        = used(lone);
      d.d                        = used(z);
      d.second                   = used(lone);
      d.constants.b_is_immediate = 1'b1;
      d.constants.immediate      = 20'd8;
      d.control.first            = FirstShr;
      d.control.second           = SecondCrc8;
      d.control.at_base          = 1'b1;
    end else begin
      d.c                  = used(x);
      d.d                  = used(lone);
      d.first              = used(lone);
      d.second.valid       = x != lone;
      d.control.first      = FirstProduct;
      d.control.second     = SecondProduct;
      d.control.accumulate = 1'b1;
      d.control.is_signed  = opcode == Maccs;
      if (!(opcode inside {Maccu, Maccs})) d.control.system = SysIllegal;
    end
    return d;
  endfunction

  function automatic decoded_t five_operands(logic [5:0] opcode);
    decoded_t d = usual();
    d.c              = used(more_y);
    d.second         = used(more_x);
    d.latency        = AfterMultiply;
    d.control.invert = opcode == Lsub;
    d.control.carry  = CarryC;
    unique case (opcode)
      Ldivu:      d.control.system = Dividing;
      Ladd, Lsub: d.control.second = SecondCarry;
      default:    d.control.system = SysIllegal;
    endcase
    return d;
  endfunction

  function automatic decoded_t six_operands(logic [4:0] opcode);
    decoded_t d = usual();
    d.c              = used(more_y);
    d.d              = used(more_z);
    d.first          = used(more_x);
    d.second.valid   = x != more_x;
    d.latency        = AfterMultiply;
    d.control.first  = FirstProduct;
    d.control.second = SecondProduct;
    if (opcode != Lmul) d.control.system = SysIllegal;
    return d;
  endfunction

  logic [2:0] spare;
  logic       is_l2r;

  assign spare  = {bits[4], bits[1:0]};
  assign is_l2r = unpacked_i.fields.arity == Two && unpacked_i.more.arity == Zero && spare == '0;

  always_comb begin
    if (!unpacked_i.long_form) begin
      decoded_o = '0;
    end else if (unpacked_i.fields.arity != Three) begin
      decoded_o = two_operands({bits[15:11], unpacked_i.variant});
      if (!is_l2r) decoded_o.control.system = SysIllegal;
    end else begin
      unique case (unpacked_i.more.arity)
        Zero:  decoded_o = three_operands({bits[15:11], spare});
        One:   decoded_o = four_operands({bits[15:11], bits[4]});
        Two:   decoded_o = five_operands({bits[15:11], bits[4]});
        Three: decoded_o = six_operands(bits[15:11]);
      endcase
    end
  end
endmodule

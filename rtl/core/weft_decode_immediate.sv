// Decodes the ru6, u6 and u10 formats, with or without a prefix. It is combinational.
module weft_decode_immediate
  import weft_request_pkg::*;
  import weft_core_pkg::*;
  import weft_decode_pkg::*;
  import weft_opcode_pkg::*;
(
  input  logic        is_immediate_i,  // If not, the output is 0.
  input  logic [15:0] bits_i,
  input  logic [9:0]  prefix_i,
  output decoded_t    decoded_o
);
  register_t named;
  logic      names_special, is_frameless;

  assign named         = 5'(bits_i[9:6]);
  assign names_special = bits_i[9:8] == 2'b11;
  assign is_frameless  = prefix_i == '0 && bits_i[5:0] == '0;

  // The immediate is b, and counts words unless the instruction says otherwise.
  function automatic decoded_t usual();
    decoded_t d = '0;
    d.b                        = used_if(1'b0, Lr);
    d.c                        = used_if(1'b0, named);
    d.constants.b_is_immediate = 1'b1;
    d.constants.immediate      = 20'({prefix_i, bits_i[5:0]});
    d.control.scale            = ByWords;
    return d;
  endfunction

  // The sum is the address of the next instruction, plus or minus halfwords.
  function automatic decoded_t relative(decoded_t d);
    d.constants.kind = ConstNext;
    d.control.scale  = ByHalfwords;
    return d;
  endfunction

  function automatic decoded_t jumping(decoded_t d, jump_e jump);
    d.control.jump      = jump;
    d.control.condition = Always;
    d.control.load      = jump == JumpLoaded;
    return d;
  endfunction

  function automatic decoded_t calling(decoded_t d, jump_e jump);
    d.first          = used(Lr);
    d.constants.kind = ConstNext;
    d.control.first  = FirstC;
    return jumping(d, jump);
  endfunction

  function automatic decoded_t ru6_or_u10(logic [5:0] opcode);
    decoded_t d = usual();

    d.first          = used_if(opcode inside {Ldwdp, Ldwsp, Ldawdp, Ldawsp, Ldc, Ldwcp}, named);
    d.c.valid        = opcode inside {Stwdp, Stwsp, Brft, Brbt, Brff, Brbf};
    d.control.load   = opcode inside {Ldwdp, Ldwsp, Ldwcp, Ldwcpl};
    d.control.store  = opcode inside {Stwdp, Stwsp};
    d.control.invert = opcode inside {Brbt, Brbf, Blrb, Ldapb};
    if (opcode inside {Blrf, Blrb, Ldapf, Ldapb, Blacp, Ldwcpl})
      d.constants.immediate = {prefix_i, bits_i[9:0]};
    if (d.control.load) d.latency = AfterLoad;

    unique case (opcode)
      Stwdp, Ldwdp, Ldawdp: d.a = used(Dp);
      Stwsp, Ldwsp, Ldawsp: d.a = used(Sp);
      Ldwcp:                d.a = used(Cp);
      Ldc:                  d.control.scale = '0;
      Blrf, Blrb:           d = calling(relative(d), JumpPredicted);
      Brft, Brbt, Brff, Brbf: begin
        d                   = jumping(relative(d), JumpPredicted);
        d.control.condition = opcode inside {Brft, Brbt} ? IfSet : IfClear;
      end
      Ldapf, Ldapb: begin
        d       = relative(d);
        d.first = used(R11);
      end
      Blacp: begin
        d   = calling(d, JumpLoaded);
        d.a = used(Cp);
      end
      Ldwcpl: begin
        d.a     = used(Cp);
        d.first = used(R11);
      end
      Setci: begin
        d.a                = used(named);
        d.latency          = AfterRequest;
        d.control.system   = names_special ? SysIllegal : SysResource;
        d.control.resource = OpSetc;
      end
      default: d.control.system = SysIllegal;
    endcase
    return d;
  endfunction

  function automatic decoded_t u6(logic [9:0] opcode);
    decoded_t d = usual();

    d.a               = used_if(opcode inside {Extsp, Krestsp}, Sp);
    d.first           = used_if(opcode inside {Extsp, Krestsp, Kentsp}, Sp);
    d.control.invert  = opcode inside {Brbu, Extdp, Entsp, Extsp, Kentsp};
    d.control.at_base = opcode inside {Entsp, Kentsp};
    if (opcode inside {Kcalli, Clrsr, Setsr}) d.control.scale = '0;

    unique case (opcode)
      Brfu, Brbu: d = jumping(relative(d), JumpPredicted);
      Kcalli:     d.control.system = SysKcall;
      Clrsr:      d.control.system = SysClearSr;
      Setsr:      d.control.system = SysSetSr;
      Extsp:      ;
      Blat: begin
        d   = calling(d, JumpLoaded);
        d.a = used(R11);
      end
      Extdp: begin
        d.a     = used(Dp);
        d.first = used(Dp);
      end
      Entsp: begin
        d.a.valid       = !is_frameless;
        d.c             = used_if(!is_frameless, Lr);
        d.first.valid   = !is_frameless;
        d.control.store = !is_frameless;
      end
      Retsp: begin
        d         = jumping(d, is_frameless ? JumpPredicted : JumpLoaded);
        d.a.valid = !is_frameless;
        d.b.valid = is_frameless;
        d.first   = used_if(!is_frameless, Lr);
        d.second  = used_if(!is_frameless, Sp);
        if (is_frameless) d.control.scale = '0;
      end
      Kentsp: begin
        d.a             = used(RegKsp);
        d.c             = used(Sp);
        d.control.store = 1'b1;
      end
      Krestsp: begin
        d.second       = used(RegKsp);
        d.latency      = AfterLoad;
        d.control.load = 1'b1;
      end
      Getsr: begin
        d.first          = used(R11);
        d.constants.kind = ConstSr;
        d.control.first  = FirstAnd;
      end
      Ldawcp: begin
        d.a     = used(Cp);
        d.first = used(R11);
      end
      default: d.control.system = SysIllegal;
    endcase
    return d;
  endfunction

  // The u6 instructions are the conditional branches on cp, dp, sp and lr, which do not exist.
  logic is_u6;
  assign is_u6 = bits_i[15:10] inside {Brft, Brbt, Brff, Brbf} && names_special;

  always_comb begin
    decoded_o = '0;
    if (is_immediate_i) begin
      if (is_u6) decoded_o = u6(bits_i[15:6]);
      else decoded_o = ru6_or_u10(bits_i[15:10]);
    end
  end
endmodule

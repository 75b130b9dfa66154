// Decodes the ru6, u6 and u10 formats, with or without a prefix. It is combinational.
module weft_decode_immediate
  import weft_core_pkg::*;
  import weft_decode_pkg::*;
(
  input  logic [15:0] bits_i,
  input  logic [9:0]  prefix_i,
  output decoded_t    decoded_o
);
  decoded_t  d;
  control_t  c;
  register_t field;
  logic      is_u6, is_zero;

  assign field   = 5'(bits_i[9:6]);
  assign is_u6   = bits_i[9:8] == 2'b11;
  assign is_zero = prefix_i == '0 && bits_i[5:0] == '0;

  always_comb begin
    d                = '0;
    d.b_is_immediate = 1'b1;
    d.immediate      = 20'({prefix_i, bits_i[5:0]});
    d.b              = Lr;
    d.c              = field;
    d.first.number   = field;
    c                = '0;
    c.size           = SizeWord;
    c.scale          = 2'd2;

    unique casez (bits_i[15:10])
      6'b0101_??, 6'b0110_0?: begin  // stw, ldw and ldaw with dp or sp
        d.a           = bits_i[10] ? Sp : Dp;
        c.store       = bits_i[12:11] == 2'b10;
        c.load        = bits_i[12:11] == 2'b11;
        d.reads       = c.store ? A | C : A;
        d.first.valid = !c.store;
      end
      6'b0110_10: {d.first.valid, c.scale} = {1'b1, 2'd0};  // ldc
      6'b0110_11: {d.reads, d.a, d.first.valid, c.load} = {A, Cp, 2'b11};  // ldw cp

      6'b0111_??:
      if (!is_u6 || (!bits_i[11] && bits_i[7:6] == 2'b00)) begin  // bt, bf, bu
        d.reads         = is_u6 ? '0 : C;
        d.a_is_constant = 1'b1;
        c.scale         = 2'd1;
        c.invert        = bits_i[10];
        c.jump          = JumpPredicted;
        c.condition     = is_u6 ? Always : bits_i[11] ? IfClear : IfSet;
      end else begin
        d.first.number = Sp;
        unique case ({bits_i[11:10], bits_i[7:6]})
          4'b00_01: {d.reads, d.a, c.jump} = {A, R11, JumpLoaded};  // blat
          4'b00_10: {d.reads, d.a, d.first, c.invert} = {A, Dp, 1'b1, Dp, 1'b1};  // extdp
          4'b00_11: {c.scale, c.system} = {2'd0, SysKcall};
          4'b01_01: begin  // entsp
            {d.a, d.c}             = {Sp, Lr};
            d.reads                = is_zero ? '0 : A | C;
            d.first.valid          = !is_zero;
            c.store                = !is_zero;
            {c.invert, c.at_base}  = '1;
          end
          4'b01_10: {d.reads, d.a, d.first.valid, c.invert} = {A, Sp, 2'b11};  // extsp
          4'b01_11: begin  // retsp
            d.a              = Sp;
            d.reads          = is_zero ? B : A;
            d.b_is_immediate = !is_zero;
            d.first          = {!is_zero, Lr};
            d.second         = {!is_zero, Sp};
            c.scale          = is_zero ? 2'd0 : 2'd2;
            c.load           = !is_zero;
            c.jump           = is_zero ? JumpPredicted : JumpLoaded;
            c.condition      = Always;
          end
          4'b10_00: {c.scale, c.system} = {2'd0, SysClearSr};
          4'b10_01: {c.scale, c.system} = {2'd0, SysSetSr};
          4'b10_10: begin  // kentsp
            {d.reads, d.a, d.c, d.first.valid} = {A | C, RegKsp, Sp, 1'b1};
            {c.store, c.invert, c.at_base}     = '1;
          end
          4'b10_11: begin  // krestsp
            {d.reads, d.a, d.first.valid, c.load} = {A, Sp, 2'b11};
            d.second                              = {1'b1, RegKsp};
          end
          4'b11_00: begin  // getsr
            {d.a_is_constant, d.constant} = {1'b1, ConstSr};
            d.first                       = {1'b1, R11};
            c.first                       = FirstAnd;
          end
          4'b11_01: {d.reads, d.a, d.first} = {A, Cp, 1'b1, R11};  // ldaw r11, cp
          default:  c.system = SysIllegal;
        endcase
      end

      6'b1101_??: begin  // bl, ldap
        d.immediate     = {prefix_i, bits_i[9:0]};
        d.a_is_constant = 1'b1;
        d.first         = {1'b1, bits_i[11] ? R11 : Lr};
        c.scale         = 2'd1;
        c.invert        = bits_i[10];
        if (!bits_i[11]) begin
          d.c_is_constant                = 1'b1;
          {c.first, c.jump, c.condition} = {FirstC, JumpPredicted, Always};
        end
      end
      6'b1110_0?: begin  // bla cp, ldw r11, cp
        d.immediate    = {prefix_i, bits_i[9:0]};
        {d.reads, d.a} = {A, Cp};
        if (bits_i[10]) {d.first, c.load} = {1'b1, R11, 1'b1};
        else c.jump = JumpLoaded;
      end
      6'b1110_10: begin  // setc
        {d.reads, d.a} = {A, field};
        c.system       = is_u6 ? SysIllegal : SysResource;
        c.resource     = weft_request_pkg::OpSetc;
      end
      default: c.system = SysIllegal;
    endcase

    if (c.load) c.first = FirstLoad;
    else if (c.jump == JumpLoaded) begin  // a call through a table
      {d.c_is_constant, d.first}     = {2'b11, Lr};
      {c.load, c.first, c.condition} = {1'b1, FirstC, Always};
    end
    c.carry   = c.invert ? CarryOne : CarryZero;
    d.control = c;
  end

  assign decoded_o = d;
endmodule

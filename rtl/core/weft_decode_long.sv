// Decodes the 32-bit formats with packed operands: l2r to l6r. It is combinational.
module weft_decode_long
  import weft_request_pkg::*;
  import weft_core_pkg::*;
  import weft_decode_pkg::*;
(
  input  unpacked_t unpacked_i,
  output decoded_t  decoded_o
);
  decoded_t   d;
  control_t   c;
  fields_t    fields, more;
  register_t  x, y, z, more_x, more_y, more_z;
  logic [4:0] op;
  logic [2:0] spare;

  assign {fields, more}           = {unpacked_i.fields, unpacked_i.more};
  assign {x, y, z}                = {5'(fields.x), 5'(fields.y), 5'(fields.z)};
  assign {more_x, more_y, more_z} = {5'(more.x), 5'(more.y), 5'(more.z)};
  assign op    = unpacked_i.bits[15:11];
  assign spare = {unpacked_i.bits[4], unpacked_i.bits[1:0]};

  always_comb begin
    d                        = '0;
    {d.a, d.b, d.c, d.first} = {y, z, x, 1'b1, x};
    d.reads                  = A | B;
    c                        = '0;
    c.size                   = SizeWord;

    if (fields.arity == Two && more.arity == Zero && spare == '0) begin  // l2r
      d.b     = x;
      d.reads = A;
      unique case ({op, unpacked_i.variant})
        {5'h00, 1'b0}: c.first = FirstBitrev;
        {5'h00, 1'b1}: c.first = FirstByterev;
        {5'h01, 1'b0}: c.first = FirstClz;
        {5'h02, 1'b1}: {d.reads, d.c, c.first, c.system} = {C, y, FirstC, SysGetPs};
        {5'h03, 1'b0}: begin
          {d.reads, d.a, d.c, d.first.valid} = {A | C, x, y, 1'b0};
          {c.first, c.system}                = {FirstC, SysSetPs};
        end
        default: begin
          {c.first, c.system} = {FirstC, SysResource};
          unique case ({op, unpacked_i.variant})
            {5'h02, 1'b0}: {d.reads, d.first.number, c.resource} = {A | C, Lr, OpInitReg};
            {5'h03, 1'b1}: c.resource = OpGetd;
            {5'h04, 1'b0}: c.resource = OpTestlcl;
            {5'h06, 1'b1}: c.resource = OpGetn;
            {5'h01, 1'b1}: {d.reads, d.first.valid, c.resource} = {A | B, 1'b0, OpSetclk};
            {5'h04, 1'b1}: {d.reads, d.first.valid, c.resource} = {A | B, 1'b0, OpSettw};
            {5'h05, 1'b0}: {d.reads, d.first.valid, c.resource} = {A | B, 1'b0, OpSetrdy};
            {5'h06, 1'b0}: {d.reads, d.first.valid, c.resource} = {A | B, 1'b0, OpSetn};
            {5'h05, 1'b1}:
            {d.reads, d.a, d.b, d.first.valid, c.resource} = {A | B, x, y, 1'b0, OpSetc};
            default: c.system = SysIllegal;
          endcase
        end
      endcase
    end else if (fields.arity != Three) begin
      c.system = SysIllegal;
    end else begin
      unique case (more.arity)
        Zero: begin  // l3r, l2rus
          d.b_is_immediate = op inside {5'h12, 5'h13, 5'h14} && spare == '0;
          d.immediate      = op == 5'h12 ? bit_position(z) : 20'(z);
          if (d.b_is_immediate) d.reads = A;
          unique case ({op, spare})
            {5'h00, 3'd0}: {c.store, c.scale} = {1'b1, 2'd2};
            {5'h10, 3'd0}: {c.store, c.scale, c.size} = {1'b1, 2'd1, SizeHalf};
            {5'h11, 3'd0}: {c.store, c.size} = {1'b1, SizeByte};
            {5'h01, 3'd0}: c.first = FirstXor;
            {5'h02, 3'd0}, {5'h12, 3'd0}: c.first = FirstAshr;
            {5'h03, 3'd0}, {5'h13, 3'd0}: c.scale = 2'd2;  // ldaw
            {5'h04, 3'd0}, {5'h14, 3'd0}: {c.scale, c.invert, c.carry} = {2'd2, 1'b1, CarryOne};
            {5'h05, 3'd0}: c.scale = 2'd1;  // lda16
            {5'h06, 3'd0}: {c.scale, c.invert, c.carry} = {2'd1, 1'b1, CarryOne};
            {5'h07, 3'd0}: c.first = FirstProduct;
            {5'h08, 3'd0}, {5'h09, 3'd0}, {5'h18, 3'd0}, {5'h19, 3'd0}:
            {c.system, c.is_signed, c.remainder} = {SysDivide, !op[0], op[4]};
            {5'h15, 3'd0}: begin
              {d.reads, d.first.valid, d.second} = {A | B | C, 2'b01, x};
              {c.second, c.at_base}              = {SecondCrc32, 1'b1};
            end
            {5'h12, 3'd1}:
            {d.b, d.first.valid, c.system, c.resource} = {x, 1'b0, SysResource, OpOutpw};
            {5'h12, 3'd2}: {d.reads, c.system, c.resource} = {A, SysResource, OpInpw};
            default: c.system = SysIllegal;
          endcase
          if (c.store) {d.reads, d.first.valid} = {A | B | C, 1'b0};
        end

        One: begin  // l4r
          d.d = 5'(unpacked_i.bits[3:0]);
          if (op == 5'h00 && !spare[2]) begin  // crc8
            {d.reads, d.c, d.second}       = {A | B | C, d.d, 1'b1, d.d};
            {c.first, c.second, c.at_base} = {FirstDropByte, SecondCrc8, 1'b1};
          end else begin  // maccu, maccs
            {d.reads, d.first.number, d.second} = {A | B | C | D, d.d, x != d.d, x};
            {c.first, c.second, c.is_signed}    = {FirstProduct, SecondProduct, op[0]};
            c.accumulate                        = 1'b1;
            if (op != {4'b0, !spare[2]}) c.system = SysIllegal;
          end
        end

        Two: begin  // l5r
          {d.reads, d.c, d.second} = {A | B | C, more_y, 1'b1, more_x};
          unique case ({op, spare[2]})
            {5'h00, 1'b0}: c.system = SysDivide;
            {5'h00, 1'b1}: {c.second, c.carry} = {SecondCarry, CarryC};
            {5'h01, 1'b0}: {c.second, c.carry, c.invert} = {SecondCarry, CarryNotC, 1'b1};
            default:       c.system = SysIllegal;
          endcase
        end

        Three: begin  // lmul
          {d.reads, d.c, d.d}        = {A | B | C | D, more_y, more_z};
          {d.first.number, d.second} = {more_x, x != more_x, x};
          {c.first, c.second}        = {FirstProduct, SecondProduct};
          if (op != '0) c.system = SysIllegal;
        end
      endcase
    end

    d.control = c;
  end

  assign decoded_o = d;
endmodule

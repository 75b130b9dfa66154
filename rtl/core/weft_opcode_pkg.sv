// The opcode of each instruction: those bits that tell it from others of its format.
// Written by scripts/opcode_package.py from tools/isa/instructions.def.
package weft_opcode_pkg;
  // verilator lint_off UNUSEDPARAM
  // The decoder does not name the debug instructions, nor those that are a format's default.

  // R3, R2us
  localparam logic [4:0] Add     = 5'b00010;  // add %a, %b, %c
  localparam logic [4:0] Addi    = 5'b10010;  // add %a, %b, %u
  localparam logic [4:0] Sub     = 5'b00011;  // sub %a, %b, %c
  localparam logic [4:0] Subi    = 5'b10011;  // sub %a, %b, %u
  localparam logic [4:0] Eq      = 5'b00110;  // eq %a, %b, %c
  localparam logic [4:0] Eqi     = 5'b10110;  // eq %a, %b, %u
  localparam logic [4:0] Lss     = 5'b11000;  // lss %a, %b, %c
  localparam logic [4:0] Lsu     = 5'b11001;  // lsu %a, %b, %c
  localparam logic [4:0] And     = 5'b00111;  // and %a, %b, %c
  localparam logic [4:0] Or      = 5'b01000;  // or %a, %b, %c
  localparam logic [4:0] Shl     = 5'b00100;  // shl %a, %b, %c
  localparam logic [4:0] Shli    = 5'b10100;  // shl %a, %b, %p
  localparam logic [4:0] Shr     = 5'b00101;  // shr %a, %b, %c
  localparam logic [4:0] Shri    = 5'b10101;  // shr %a, %b, %p
  localparam logic [4:0] Ldw     = 5'b01001;  // ldw %a, %b[%c]
  localparam logic [4:0] Ldwi    = 5'b00001;  // ldw %a, %b[%u]
  localparam logic [4:0] Ld16s   = 5'b10000;  // ld16s %a, %b[%c]
  localparam logic [4:0] Ld8u    = 5'b10001;  // ld8u %a, %b[%c]
  localparam logic [4:0] Stwi    = 5'b00000;  // stw %a, %b[%u]
  localparam logic [4:0] Tsetr   = 5'b10111;  // set t[%c]:%a, %b

  // R2, Rus
  localparam logic [5:0] Neg     = 6'b100100;  // neg %a, %b
  localparam logic [5:0] Not     = 6'b100010;  // not %a, %b
  localparam logic [5:0] Andnot  = 6'b001010;  // andnot %a, %b
  localparam logic [5:0] Mkmsk   = 6'b101000;  // mkmsk %a, %b
  localparam logic [5:0] Mkmski  = 6'b101001;  // mkmsk %a, %p
  localparam logic [5:0] Sext    = 6'b001100;  // sext %a, %b
  localparam logic [5:0] Sexti   = 6'b001101;  // sext %a, %p
  localparam logic [5:0] Zext    = 6'b010000;  // zext %a, %b
  localparam logic [5:0] Zexti   = 6'b010001;  // zext %a, %p
  localparam logic [5:0] Getr    = 6'b100000;  // getr %a, %u
  localparam logic [5:0] Getst   = 6'b000001;  // getst %a, res[%b]
  localparam logic [5:0] Tinitpc = 6'b000000;  // init t[%b]:pc, %a
  localparam logic [5:0] Tinitdp = 6'b000010;  // init t[%b]:dp, %a
  localparam logic [5:0] Tinitsp = 6'b000100;  // init t[%b]:sp, %a
  localparam logic [5:0] Tinitcp = 6'b000110;  // init t[%b]:cp, %a
  localparam logic [5:0] Tsetmr  = 6'b000111;  // tsetmr %a, %b
  localparam logic [5:0] Eet     = 6'b001001;  // eet %a, res[%b]
  localparam logic [5:0] Eef     = 6'b001011;  // eef %a, res[%b]
  localparam logic [5:0] Setd    = 6'b000101;  // setd res[%b], %a
  localparam logic [5:0] In      = 6'b101100;  // in %a, res[%b]
  localparam logic [5:0] Out     = 6'b101010;  // out res[%b], %a
  localparam logic [5:0] Int     = 6'b100011;  // int %a, res[%b]
  localparam logic [5:0] Outt    = 6'b000011;  // outt res[%b], %a
  localparam logic [5:0] Inct    = 6'b100001;  // inct %a, res[%b]
  localparam logic [5:0] Outct   = 6'b010010;  // outct res[%a], %b
  localparam logic [5:0] Outcti  = 6'b010011;  // outct res[%a], %u
  localparam logic [5:0] Chkct   = 6'b110010;  // chkct res[%a], %b
  localparam logic [5:0] Chkcti  = 6'b110011;  // chkct res[%a], %u
  localparam logic [5:0] Testct  = 6'b101111;  // testct %a, res[%b]
  localparam logic [5:0] Testwct = 6'b110001;  // testwct %a, res[%b]
  localparam logic [5:0] Inshr   = 6'b101101;  // inshr %a, res[%b]
  localparam logic [5:0] Outshr  = 6'b101011;  // outshr res[%b], %a
  localparam logic [5:0] Peek    = 6'b101110;  // peek %a, res[%b]
  localparam logic [5:0] Endin   = 6'b100101;  // endin %a, res[%b]
  localparam logic [5:0] Setpsc  = 6'b110000;  // setpsc res[%b], %a
  localparam logic [5:0] Setpt   = 6'b001111;  // setpt res[%b], %a
  localparam logic [5:0] Getts   = 6'b001110;  // getts %a, res[%b]

  // R1
  localparam logic [5:0] Setcp   = 6'b001101;  // set cp, %a
  localparam logic [5:0] Setdp   = 6'b001100;  // set dp, %a
  localparam logic [5:0] Setsp   = 6'b001011;  // set sp, %a
  localparam logic [5:0] Bru     = 6'b001010;  // bru %a
  localparam logic [5:0] Bau     = 6'b001001;  // bau %a
  localparam logic [5:0] Bla     = 6'b001000;  // bla %a
  localparam logic [5:0] Ecallt  = 6'b010011;  // ecallt %a
  localparam logic [5:0] Ecallf  = 6'b010010;  // ecallf %a
  localparam logic [5:0] Kcall   = 6'b010000;  // kcall %a
  localparam logic [5:0] Dgetreg = 6'b001110;  // dgetreg %a
  localparam logic [5:0] Freer   = 6'b000100;  // freer res[%a]
  localparam logic [5:0] Tstart  = 6'b000110;  // start t[%a]
  localparam logic [5:0] Msync   = 6'b000111;  // msync res[%a]
  localparam logic [5:0] Mjoin   = 6'b000101;  // mjoin res[%a]
  localparam logic [5:0] Setv    = 6'b010001;  // setv res[%a], r11
  localparam logic [5:0] Setev   = 6'b001111;  // setev res[%a], r11
  localparam logic [5:0] Eeu     = 6'b000001;  // eeu res[%a]
  localparam logic [5:0] Edu     = 6'b000000;  // edu res[%a]
  localparam logic [5:0] Waitet  = 6'b000010;  // waitet %a
  localparam logic [5:0] Waitef  = 6'b000011;  // waitef %a
  localparam logic [5:0] Clrpt   = 6'b100000;  // clrpt res[%a]
  localparam logic [5:0] Syncr   = 6'b100001;  // syncr res[%a]

  // R0
  localparam logic [7:0] Getid   = 8'b00010010;  // get r11, id
  localparam logic [7:0] Getet   = 8'b00001111;  // get r11, et
  localparam logic [7:0] Geted   = 8'b00001110;  // get r11, ed
  localparam logic [7:0] Getkep  = 8'b00010011;  // get r11, kep
  localparam logic [7:0] Getksp  = 8'b00010100;  // get r11, ksp
  localparam logic [7:0] Setkep  = 8'b00000111;  // set kep, r11
  localparam logic [7:0] Kret    = 8'b00000101;  // kret
  localparam logic [7:0] Stspc   = 8'b00001001;  // stw spc, sp[1]
  localparam logic [7:0] Stssr   = 8'b00001011;  // stw ssr, sp[2]
  localparam logic [7:0] Stsed   = 8'b00001100;  // stw sed, sp[3]
  localparam logic [7:0] Stet    = 8'b00001101;  // stw et, sp[4]
  localparam logic [7:0] Ldspc   = 8'b00001000;  // ldw spc, sp[1]
  localparam logic [7:0] Ldssr   = 8'b00001010;  // ldw ssr, sp[2]
  localparam logic [7:0] Ldsed   = 8'b00010101;  // ldw sed, sp[3]
  localparam logic [7:0] Ldet    = 8'b00010110;  // ldw et, sp[4]
  localparam logic [7:0] Dcall   = 8'b00000100;  // dcall
  localparam logic [7:0] Dret    = 8'b00000110;  // dret
  localparam logic [7:0] Dentsp  = 8'b00010000;  // dentsp
  localparam logic [7:0] Drestsp = 8'b00010001;  // drestsp
  localparam logic [7:0] Ssync   = 8'b00000010;  // ssync
  localparam logic [7:0] Freet   = 8'b00000011;  // freet
  localparam logic [7:0] Clre    = 8'b00000001;  // clre
  localparam logic [7:0] Waiteu  = 8'b00000000;  // waiteu

  // Ru6, Ru6Wide, U10
  localparam logic [5:0] Ldc     = 6'b011010;  // ldc %a, %u
  localparam logic [5:0] Ldwdp   = 6'b010110;  // ldw %a, dp[%u]
  localparam logic [5:0] Stwdp   = 6'b010100;  // stw %a, dp[%u]
  localparam logic [5:0] Ldawdp  = 6'b011000;  // ldaw %a, dp[%u]
  localparam logic [5:0] Ldwsp   = 6'b010111;  // ldw %a, sp[%u]
  localparam logic [5:0] Stwsp   = 6'b010101;  // stw %a, sp[%u]
  localparam logic [5:0] Ldawsp  = 6'b011001;  // ldaw %a, sp[%u]
  localparam logic [5:0] Ldwcp   = 6'b011011;  // ldw %a, cp[%u]
  localparam logic [5:0] Ldwcpl  = 6'b111001;  // ldw r11, cp[%u]
  localparam logic [5:0] Ldapf   = 6'b110110;  // ldap r11, %u
  localparam logic [5:0] Ldapb   = 6'b110111;  // ldap r11, -%u
  localparam logic [5:0] Brft    = 6'b011100;  // bt %a, %u
  localparam logic [5:0] Brbt    = 6'b011101;  // bt %a, -%u
  localparam logic [5:0] Brff    = 6'b011110;  // bf %a, %u
  localparam logic [5:0] Brbf    = 6'b011111;  // bf %a, -%u
  localparam logic [5:0] Blrf    = 6'b110100;  // bl %u
  localparam logic [5:0] Blrb    = 6'b110101;  // bl -%u
  localparam logic [5:0] Blacp   = 6'b111000;  // bla cp[%u]
  localparam logic [5:0] Setci   = 6'b111010;  // setc res[%a], %u

  // U6
  localparam logic [9:0] Ldawcp  = 10'b0111111101;  // ldaw r11, cp[%u]
  localparam logic [9:0] Extdp   = 10'b0111001110;  // extdp %u
  localparam logic [9:0] Extsp   = 10'b0111011110;  // extsp %u
  localparam logic [9:0] Brfu    = 10'b0111001100;  // bu %u
  localparam logic [9:0] Brbu    = 10'b0111011100;  // bu -%u
  localparam logic [9:0] Blat    = 10'b0111001101;  // blat %u
  localparam logic [9:0] Entsp   = 10'b0111011101;  // entsp %u
  localparam logic [9:0] Retsp   = 10'b0111011111;  // retsp %u
  localparam logic [9:0] Getsr   = 10'b0111111100;  // getsr r11, %u
  localparam logic [9:0] Setsr   = 10'b0111101101;  // setsr %u
  localparam logic [9:0] Clrsr   = 10'b0111101100;  // clrsr %u
  localparam logic [9:0] Kcalli  = 10'b0111001111;  // kcall %u
  localparam logic [9:0] Kentsp  = 10'b0111101110;  // kentsp %u
  localparam logic [9:0] Krestsp = 10'b0111101111;  // krestsp %u

  // L2r
  localparam logic [5:0] Bitrev  = 6'b000000;  // bitrev %a, %b
  localparam logic [5:0] Byterev = 6'b000001;  // byterev %a, %b
  localparam logic [5:0] Clz     = 6'b000010;  // clz %a, %b
  localparam logic [5:0] Itof    = 6'b110100;  // itof %a, %b
  localparam logic [5:0] Utof    = 6'b110101;  // utof %a, %b
  localparam logic [5:0] Ftoi    = 6'b110110;  // ftoi %a, %b
  localparam logic [5:0] Ftou    = 6'b110111;  // ftou %a, %b
  localparam logic [5:0] Getps   = 6'b000101;  // get %a, ps[%b]
  localparam logic [5:0] Setps   = 6'b000110;  // set ps[%b], %a
  localparam logic [5:0] Tinitlr = 6'b000100;  // init t[%b]:lr, %a
  localparam logic [5:0] Setc    = 6'b001011;  // setc res[%a], %b
  localparam logic [5:0] Getd    = 6'b000111;  // getd %a, res[%b]
  localparam logic [5:0] Testlcl = 6'b001000;  // testlcl %a, res[%b]
  localparam logic [5:0] Setn    = 6'b001100;  // setn res[%b], %a
  localparam logic [5:0] Getn    = 6'b001101;  // getn %a, res[%b]
  localparam logic [5:0] Settw   = 6'b001001;  // settw res[%b], %a
  localparam logic [5:0] Setclk  = 6'b000011;  // setclk res[%b], %a
  localparam logic [5:0] Setrdy  = 6'b001010;  // setrdy res[%b], %a

  // L3r, L2rus
  localparam logic [7:0] Xor     = 8'b00001000;  // xor %a, %b, %c
  localparam logic [7:0] Ashr    = 8'b00010000;  // ashr %a, %b, %c
  localparam logic [7:0] Ashri   = 8'b10010000;  // ashr %a, %b, %p
  localparam logic [7:0] Mul     = 8'b00111000;  // mul %a, %b, %c
  localparam logic [7:0] Divs    = 8'b01000000;  // divs %a, %b, %c
  localparam logic [7:0] Rems    = 8'b11000000;  // rems %a, %b, %c
  localparam logic [7:0] Divu    = 8'b01001000;  // divu %a, %b, %c
  localparam logic [7:0] Remu    = 8'b11001000;  // remu %a, %b, %c
  localparam logic [7:0] Crc32   = 8'b10101000;  // crc32 %a, %b, %c
  localparam logic [7:0] Fadd    = 8'b11010000;  // fadd %a, %b, %c
  localparam logic [7:0] Fsub    = 8'b11010001;  // fsub %a, %b, %c
  localparam logic [7:0] Fmul    = 8'b11010010;  // fmul %a, %b, %c
  localparam logic [7:0] Feq     = 8'b11010100;  // feq %a, %b, %c
  localparam logic [7:0] Flt     = 8'b11010101;  // flt %a, %b, %c
  localparam logic [7:0] Fle     = 8'b11010110;  // fle %a, %b, %c
  localparam logic [7:0] Fun     = 8'b11010111;  // fun %a, %b, %c
  localparam logic [7:0] Stw     = 8'b00000000;  // stw %a, %b[%c]
  localparam logic [7:0] St16    = 8'b10000000;  // st16 %a, %b[%c]
  localparam logic [7:0] St8     = 8'b10001000;  // st8 %a, %b[%c]
  localparam logic [7:0] Ldawf   = 8'b00011000;  // ldaw %a, %b[%c]
  localparam logic [7:0] Ldawb   = 8'b00100000;  // ldaw %a, %b[-%c]
  localparam logic [7:0] Ldawfi  = 8'b10011000;  // ldaw %a, %b[%u]
  localparam logic [7:0] Ldawbi  = 8'b10100000;  // ldaw %a, %b[-%u]
  localparam logic [7:0] Lda16f  = 8'b00101000;  // lda16 %a, %b[%c]
  localparam logic [7:0] Lda16b  = 8'b00110000;  // lda16 %a, %b[-%c]
  localparam logic [7:0] Inpw    = 8'b10010010;  // inpw %a, res[%b], %p
  localparam logic [7:0] Outpw   = 8'b10010001;  // outpw res[%b], %a, %p

  // L4r, L5r
  localparam logic [5:0] Ladd    = 6'b000001;  // ladd %d, %a, %b, %c, %e
  localparam logic [5:0] Lsub    = 6'b000010;  // lsub %d, %a, %b, %c, %e
  localparam logic [5:0] Ldivu   = 6'b000000;  // ldivu %a, %d, %e, %b, %c
  localparam logic [5:0] Maccu   = 6'b000001;  // maccu %a, %d, %b, %c
  localparam logic [5:0] Maccs   = 6'b000010;  // maccs %a, %d, %b, %c
  localparam logic [5:0] Crc8    = 6'b000000;  // crc8 %d, %a, %b, %c

  // L6r
  localparam logic [4:0] Lmul    = 5'b00000;  // lmul %a, %d, %b, %c, %e, %f
  // verilator lint_on UNUSEDPARAM
endpackage

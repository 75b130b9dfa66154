#include "tests/tools/toolchain/helpers.hpp"

namespace weft::toolchain::testing {

using Cases = std::vector<std::pair<std::string, std::string>>;

TEST_CASE("hand-written assembly gives the instructions that it stands for") {
  const Cases cases{
      {"MOV R1, r2 ; NoP", "add r1, r2, 0; add r0, r0, 0"},
      {"a: b:\tldc\tr0,1 # one\r\n/* two;\n */ ldc r0,2 // three", "ldc r0, 1; ldc r0, 2"},
      {"ldc r0, ';' + '#' + '\\n'", "ldc r0, 104"},
      {"ldc r0, 1 + 2 * 3 << 1 | 0b1; ldc r0, 010 + 0x10UL", "ldc r0, 15; ldc r0, 24"},
      {"ldc r0, 3 > 2 && !0 ? ~0 & 7 : 9; ldc r0, 4 $M 6", "ldc r0, 7; ldc r0, 6"},
      {"1: bu 1f; 1: bt r0, 1b; bf r0, 1F; 1:", "bu 0; bt r0, -1; bf r0, 0"},
      {"ldaw r0, r1[-3 + 1]; lda16 r0, r1[-r2]", "ldaw r0, r1[-2]; lda16 r0, r1[-r2]"},
      {"add r0, r0, LATER; shl r0, r0, 8 * LATER; LATER = 3", "add r0, r0, 3; shl r0, r0, 24"},
      {"ldw r0, dp[N]; bu -N; .linkset N, 2", "ldw r0, dp[2]; bu -2"},
      {"a: ldc r0, b - a; ldc r1, 64; b:", "ldc r0, 6; ldc r1, 64"},
      {"r1: bl r1; ldw r0, dp[sp+4]; .data; sp: .word 0, 0", "bl -1; ldw r0, dp[1]"},
      {"\"é f\": bu \"é f\"", "bu -1"},
      {"nop; .align 8; kret", "add r0, r0, 0; add r0, r0, 0; add r0, r0, 0; add r0, r0, 0; kret"},
      {"LDWDP_ru6 r0, 5; STWDP_lru6 r1, dp[2]; ADD_2rus r0, r1, 2",
       "ldw r0, dp[5]; stw r1, dp[2]; add r0, r1, 2"},
      {"bu 1f; ENTSP_lu6 1; 1:", "bu 2; entsp 1"},
      {".extern x; .xtaloop 5; .issue_mode single; .section .trap_info; .word x; .previous; kret",
       "kret"},
      {".macro inc r, by=1; add \\r, \\r, \\by; .endm; inc r0; INC r1, 2",
       "add r0, r0, 1; add r1, r1, 2"},
      {".macro spin; L\\@: bu L\\@; .endm; spin; spin", "bu -1; bu -1"},
      {"i = 0; .rept 2; .irp n, 4, 5; ldc r\\n, i; .endr; i = i + 1; .endr",
       "ldc r4, 0; ldc r5, 0; ldc r4, 1; ldc r5, 1"},
      {".if 0; .if 1; bad; .else; bad; .endif; .elseif 1; kret; .else; bad; .endif", "kret"},
      {"a: .ifdef a; clre; .endif; .ifndef a; bad; .endif", "clre"},
  };
  for (const auto& [source, expected] : cases) {
    CAPTURE(source);
    CHECK(code_of(link_sources({source})) == expected);
  }
}

TEST_CASE("the patent's mnemonics and names give XS1 instructions") {
  const Cases cases{
      {"OUTTSHL r0, r1", "byterev r1, r1; outt res[r0], r1; shr r1, r1, 8; byterev r1, r1"},
      {"INTSHL res[r0], r1", "int r11, res[r0]; shl r1, r1, 8; or r1, r1, r11"},
      {"INTTSHL r0, r11, r2", "int r2, res[r0]; shl r11, r11, 8; or r11, r11, r2"},
      {"OUTEOM r1; CHKEOM r1; OUTPAUSE r1", "outct res[r1], 1; chkct res[r1], 1; outct res[r1], 2"},
      {"OUTHDR r1, r2; OUTCT r1, NACK; ldc r0, EOD",
       "setd res[r1], r2; outct res[r1], 4; ldc r0, 145"},
      {"TSE EE | IE; TSD IE; RFINT", "setsr 3; clrsr 2; kret"},
      {"stw SAVEPC, sp[1]; ldw SAVESR, sp[2]", "stw spc, sp[1]; ldw ssr, sp[2]"},
      {"SETV r1, r2; setv res[r1], r11", "add r11, r2, 0; setv res[r1], r11; setv res[r1], r11"},
      {"SETC r0, PULLDOWN; SETC r0, PULLUP", "setc res[r0], 19; setc res[r0], 11"},
      {"SETC r0, UNCOND; SETC r0, GR; SETC r0, IN",
       "setc res[r0], 1; setc res[r0], 33; setc res[r0], 12"},
      {"GETR OP1, CHAN; FREE OP12; ldw OP2, GP[3]", "getr r0, 2; freer res[r11]; ldw r1, cp[3]"},
      {"BFF r0, 1f; BFU 1f; 1:", "bf r0, 1; bu 0"},
      {"ACK = 7; outct res[r0], ACK", "outct res[r0], 7"},
  };
  for (const auto& [source, expected] : cases) {
    CAPTURE(source);
    CHECK(code_of(link_sources({source})) == expected);
  }
}

TEST_CASE("data directives give their bytes") {
  const Cases cases{
      {".byte 1, -1; .short 0x0302; .long 4294967295", "01ff0203ffffffff"},
      {".quad big; big = 0x0102030485060708", "0807068504030201"},
      {".asciiz\"a#;//\\\"\\101\\x42\\0\"; .ascii \"\\t\", \"z\"", "61233b2f2f2241420000097a"},
      {".byte 1; .p2align 2, 0xAA; .space 4, 7", "01aaaaaa07070707"},
      {"a: .byte 5; .space 6 - (. - a), 9; .short . - a", "0509090909090600"},
      {".2byte 1, 2; .4byte 3; .float -1.5; .double 1e0",
       "01000200030000000000c0bf000000000000f03f"},
      {".word _start + 2", "02000100"},
  };
  for (const auto& [source, expected] : cases) {
    CAPTURE(source);
    const Image image = link_sources({"_start: kret; .section .dp.data,\"adw\"\n" + source});
    std::string data;
    for (size_t i = image.text_size; i < image.bytes.size(); ++i) {
      data += fmt::format("{:02x}", image.bytes[i]);
    }
    CHECK(data == expected);
  }
}

TEST_CASE("bad assembly is refused with its file, line and cause") {
  const Cases cases{
      {"\nadd r0, r0, 12", "a.s:2: operand 12 is out of range: add takes 0 to 11"},
      {"shl r0, r0, 9", "a.s:1: operand 9 is out of range: shl takes 1 to 8, 16, 24 or 32"},
      {"ldc r0, 65536", "a.s:1: operand 65536 is out of range: ldc takes 0 to 65535"},
      {"ldc r0, -1", "a.s:1: operand -1 is out of range: ldc takes 0 to 65535"},
      {"ENTSP_u6 64", "a.s:1: operand 64 is out of range: entsp takes 0 to 63"},
      {"eq r0, r0, N\nN = 12", "a.s:1: operand 12 is out of range: eq takes 0 to 11, for 'N'"},
      {"# 40 \"real.S\"\n\n.byte 256", "real.S:41: value 256 is out of range for 8 bits"},
      {"/*\n*/ frob r0", "a.s:2: unknown instruction 'frob'"},
      {".frob", "a.s:1: unknown directive '.frob'"},
      {"neg r0, sp", "a.s:1: bad operands for neg: expected 'neg REG, REG'"},
      {"mov r0", "a.s:1: wrong number of operands for mov"},
      {"dualentsp 2", "a.s:1: dualentsp is an XS2 instruction; Weft runs XS1"},
      {"intshl r0, r11",
       "a.s:1: intshl overwrites r11; name another scratch register as a third operand"},
      {"a:\na:", "a.s:2: 'a' is already defined"},
      {"bu 1b", "a.s:1: no label 1: comes before this line"},
      {"bu 1f\nkret", "a.s:1: no label 1: comes after this line"},
      {"ldc r0, 1 / 0", "a.s:1: division by zero"},
      {"ldc r0, (1", "a.s:1: expected ')' at the end of the statement"},
      {"ldc r0, 09", "a.s:1: '09' is not a number"},
      {".ascii \"open\n", "a.s:1: the closing quote is missing"},
      {"\n/* open\n", "a.s:2: this comment has no closing */"},
      {std::string("k\0r\0", 4), "a.s:1: this is not text in ASCII or UTF-8: it holds a zero byte"},
      {".align 3", "a.s:1: alignment 3 is not a power of two up to 65536"},
      {".bss; .word 1", "a.s:1: section .dp.bss can hold only zeros"},
      {".byte 1\nkret", "a.s:2: instruction at an odd address; put .align 2 before it"},
      {"kret; .space -1", "a.s:1: the size -1 is negative"},
      {"a: kret; .space b - a; b:", "a.out: the size of a .space depends on itself"},
      {"ldc r0, a; a = b; b = a", "a.s:1: 'a' is defined in terms of itself"},
      {"\n.macro m\nkret", "a.s:2: this .macro is never closed"},
      {".if 1\nkret", "a.s:1: this .if is never closed"},
      {"kret; .flag on", "a.s:1: no instruction follows the last .flag"},
      {".macro m; m; .endm\nm", "a.s:2: macros and includes nest deeper than the limit of 100"},
      {".macro m x; m \\x\\x; .endm\nm 1",
       "a.s:2: macros and includes expand to more than the limit of 16 MiB"},
      {".rept 1 << 40; .endr",
       "a.s:1: macros and includes expand to more than the limit of 16 MiB"},
      {".word " + repeated("(", 1000), "a.s:1: the expression nests deeper than the limit of 256"},
  };
  for (const auto& test : cases) {
    CAPTURE(test.first);
    CHECK(error_of([&] { link_sources({test.first}); }) == test.second);
  }
}

}  // namespace weft::toolchain::testing

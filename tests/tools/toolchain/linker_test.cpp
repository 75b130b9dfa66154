#include <random>

#include "tests/tools/toolchain/helpers.hpp"

namespace weft::toolchain::testing {
namespace {

uint32_t target_at(const Image& image, uint32_t address) {
  return isa::relative_target(image.instruction_at(address).value(), address).value();
}

// One character for each instruction: * if it is flagged.
std::string flags_of(const std::string& source, FlagRule rule) {
  const Image image = parse_image(serialize_image(assemble_program(source, rule)), "a.out");
  std::string flags;
  for (const auto& entry : image.instructions()) {
    flags += image.flags[(entry.first - WEFT_RAM_BASE) / 2] ? '*' : '-';
  }
  return flags;
}

}  // namespace

TEST_CASE("a branch is short exactly when it reaches") {
  const auto size_of = [](const std::string& source) {
    const Image image = link_sources({source, ".globl far; .space 2046; far: kret"});
    return int{image.instruction_at(value_of(image, "branch"))->size};
  };
  CHECK(size_of("branch: bu 1f; .space 126; 1:") == 2);
  CHECK(size_of("branch: bu 1f; .space 128; 1:") == 4);
  CHECK(size_of("1: .space 124; branch: bt r0, 1b") == 2);
  CHECK(size_of("1: .space 126; branch: bt r0, 1b") == 4);
  CHECK(size_of("branch: bl far") == 2);
  CHECK(size_of("branch: bl far; kret") == 4);
}

TEST_CASE("random branches and jump tables arrive at their labels") {
  std::mt19937 random{1};
  constexpr unsigned kBlocks = 400;
  std::vector<unsigned> targets;
  const auto pick = [&](unsigned block) {
    const unsigned reach = random() % 4 == 0 ? kBlocks : 12;
    targets.push_back((block + kBlocks - reach / 2 + random() % reach) % kBlocks);
    return targets.back();
  };
  std::string source;
  for (unsigned i = 0; i < kBlocks; ++i) {
    source += fmt::format(".align {}; L{}: ", 2 << random() % 3, i);
    source += fmt::format("bt r0, L{}; ", pick(i));
    source += fmt::format("bru r0; T{}: .jmptable L{}", i, pick(i));
    for (unsigned entry = 1; entry < 1 + i % 32; ++entry) source += fmt::format(",L{}", pick(i));
    source += fmt::format("; E{}: kret\n", i);
  }
  const Image image = link_sources({source});
  auto expected = targets.begin();
  const auto next_expected = [&] { return value_of(image, fmt::format("L{}", *expected++)); };
  unsigned stubs = 0;
  for (unsigned i = 0; i < kBlocks; ++i) {
    REQUIRE(target_at(image, value_of(image, fmt::format("L{}", i))) == next_expected());
    const AddressRange table{value_of(image, fmt::format("T{}", i)),
                             value_of(image, fmt::format("E{}", i))};
    for (unsigned entry = 0; entry < 1 + i % 32; ++entry) {
      const uint32_t target = target_at(image, table.begin + 2 * entry);
      stubs += table.contains(target);
      REQUIRE((table.contains(target) ? target_at(image, target) : target) == next_expected());
    }
  }
  CHECK(stubs > 100);
  CHECK(stubs < targets.size() - kBlocks);
}

TEST_CASE("a chain in which each long branch lengthens the next still links") {
  // Every branch just reaches, over the next one, until the last has to grow.
  std::string source;
  constexpr int kLinks = 200;
  for (int i = 0; i < kLinks; ++i) {
    source += fmt::format("B{0}: bu T{0}; T{1}: .space 124\n", i, i == 0 ? kLinks : i - 1);
  }
  const Image image = link_sources({source + fmt::format(".space 4; T{}: kret", kLinks - 1)});
  for (int i = 0; i < kLinks; ++i) {
    REQUIRE(target_at(image, value_of(image, fmt::format("B{}", i))) ==
            value_of(image, fmt::format("T{}", i)));
  }
}

TEST_CASE("only what is reached is linked") {
  const Image image =
      link_sources({function("_start", "bl used; bl member") +
                        function("unused", "bl missing; bl spare; ldw r0, cp[.LCPI0]") +
                        function("used", "ldw r0, cp[.LCPI1]") +
                        ".section .cp.rodata.cst4,\"aMc\"; .LCPI0: .long 1; .LCPI1: .long 2\n"
                        ".section .debug_info,\"\"; .long unused",
                    "loose: clre"},
                   {".globl member; member: kret", ".globl spare; spare: ssync",
                    ".globl member; member: freet"});
  CHECK(code_of(image) == "bl 1; bl 2; ldw r0, cp[0]; clre; kret");
  CHECK(image.bytes.size() == image.text_size + 4);
  CHECK(image.find_symbol("used")->size == 2);
  CHECK(image.find_symbol("unused") == nullptr);
}

TEST_CASE("a strong definition wins, and an undefined weak symbol is 0") {
  const Image image = link_sources(
      {".weak f, none; ldc r0, N; ldap r11, none; ldaw r1, dp[none]; ldaw r11, cp[none]; "
       "bl f; f: clre; .weak N; N = 1",
       ".globl f, N; f: kret; N = 2"});
  CHECK(code_of(image) == "ldc r0, 2; ldap r11, -32771; ldc r1, 0; ldc r11, 0; bl 1; clre; kret");
  CHECK(target_at(image, WEFT_RAM_BASE + 2) == 0);
}

TEST_CASE("sections are placed by area, with the entry first and constructors by priority") {
  const Image image = link_sources(
      {"other: clre; .bss; zero: .space 100; .section .init_array; last: .word 3\n"
       ".section table,\"awd\"; one: .word 0; .data; data: .word __start_table, __stop_table",
       ".section .boot,\"ax\"; _start: kret; .section .init_array.20; second: .word 2\n"
       ".section .init_array.3; first: .word 1; .section table,\"awd\"; two: .word 0\n"
       ".section .cp.rodata; constant: .word _dp, _cp, _end, __init_array_end; .comm common, 8\n"
       ".word common"});
  const std::vector<std::pair<const char*, uint32_t>> offsets{
      {"_start", 0},         {"other", 2}, {"_cp", 4},
      {"constant", 4},       {"_dp", 24},  {"first", 24},
      {"second", 28},        {"last", 32}, {"__init_array_end", 36},
      {"__start_table", 36}, {"two", 40},  {"__stop_table", 44},
      {"data", 44},          {"zero", 52}, {"common", 152},
      {"_end", 160}};
  for (const auto& [name, offset] : offsets) {
    CAPTURE(name);
    CHECK(value_of(image, name) == WEFT_RAM_BASE + offset);
  }
  CHECK(image.bytes.size() == 52);
  CHECK(image.memory_size == 160);
}

TEST_CASE("a program starts at its entry, wherever that is") {
  CHECK(code_of(link_sources({"kret; _start: freet"})) == "bu 1; kret; freet");
  CHECK(code_of(link_sources({"kret; begin: freet; _start = begin"})) == "bu 1; kret; freet");
  CHECK(code_of(link_sources({function("unused", "kret") + function("_start", "freet")})) ==
        "freet");
}

TEST_CASE("a short table of constants in assembly starts at cp") {
  const Image image = link_sources({"ldw r0, cp[.LCPI0]; .section .cp.rodata.cst4; .LCPI0: .word 1",
                                    "bla cp[1]; .section .cp.rodata; table: .word 0, 0"});
  CHECK(value_of(image, "table") == WEFT_RAM_BASE + image.text_size);
}

TEST_CASE("every data object starts a word") {
  const auto object = [](std::string_view name) {
    return fmt::format(".cc_top {0}.data; {0}: .asciiz \"abcd\"; .cc_bottom {0}.data\n", name);
  };
  const Image image = link_sources(
      {"ldaw r11, cp[a]; ldaw r11, cp[b]; .section .cp.rodata\n" + object("a") + object("b")});
  CHECK(value_of(image, "b") - value_of(image, "a") == 8);
}

TEST_CASE("a section that the user names is kept, whether it is loaded or not") {
  const Image image = link_sources(
      {"first: kret; .section .version,\"ac\"; .cc_top v.data; version: .word 7; .cc_bottom "
       "v.data\n"
       ".section .notes,\"\"; .byte 1; .align 2; .short second - first; .uleb128 300; .sleb128 -2",
       ".globl second; second: kret; .section .notes,\"\"; here: .byte here; .uleb128 second"});
  CHECK(image.bytes.at(value_of(image, "version") - WEFT_RAM_BASE) == 7);
  CHECK(image.information.at(".notes") ==
        std::string("\1\0\2\0\xAC\2\x7E\7\x82\x80\x84\x80\0", 13));
}

TEST_CASE("an access to the Wishbone window takes its address from a constant") {
  const Image image =
      link_sources({"ldaw r1, dp[x]; ldw r2, dp[x + 4]; again: stw r11, dp[x]; bu again\n"
                    ".section .wishbone.zeros,\"awd\"; zeros: .space 100000\n"
                    ".section .wishbone.values,\"awd\"; x: .word 5, zeros",
                    ".globl __weft_load_wishbone; __weft_load_wishbone:"});
  CHECK(code_of(image) ==
        "ldw r1, cp[0]; ldw r2, cp[1]; ldw r2, r2[0]; extsp 1; stw r0, sp[0]; ldw r0, cp[0]; "
        "stw r11, r0[0]; ldw r0, sp[0]; ldaw sp, sp[1]; bu -7");
  CHECK(value_of(image, "x") == WEFT_WISHBONE_BASE);
  CHECK(image.memory_size == image.text_size + 8);
  CHECK(unpack_records<uint32_t>(image.information.at(".wishbone")) ==
        std::vector<uint32_t>{5, WEFT_WISHBONE_BASE + 8});
}

TEST_CASE("a trap's message is found by its address") {
  const auto block = [](int version, std::string_view pairs) {
    return fmt::format(".section .trap_info,\"\"; 1: .word 2f - 1b, {}, {}; 2:\n", version, pairs);
  };
  const Image image = link_sources(
      {function("_start", "bl checked") + function("unused", "gone: ecallf r0") +
           block(1, "gone, wrong") + ".section .trap_info_str,\"MS\"; wrong: .asciiz \"wrong\"",
       function("checked", "ecallf r0") + block(2, "checked, 0") + block(1, "checked, right") +
           ".section .trap_info_str,\"MS\"; right: .asciiz \"index out of range\""});
  CHECK(image.trap_message(value_of(image, "checked")) == "index out of range");
  CHECK(image.trap_message(value_of(image, "_start")).empty());
}

TEST_CASE("a link that cannot work says why") {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"kret\nbl f\nbl f\n.word g"}, "a.s:2: undefined symbol 'f'\na.s:4: undefined symbol 'g'"},
      {{".globl f; f: kret", ".globl f; f: kret"}, "b.o: 'f' is already defined in a.o"},
      {{"ldw r0, dp[x]", ".section .cp.rodata; .globl x; x: .word 0"},
       "a.s:1: 'x' is used as writable data, but is defined as const or as code"},
      {{"ldw r0, cp[x + 4]", ".data; .globl x; x: .word 0, 0"},
       "a.s:1: 'x' is used as const, but is defined as writable data"},
      {{"ldw r0, dp[x + 2]; .data; x: .word 0"},
       "a.s:1: the address of 'x' is not aligned to a word"},
      {{"kret; .bss; .space 65540"},
       "a.out: the program is 8 bytes too large for 65536 bytes of RAM: code 4, data 65540; its "
       "largest parts are .dp.bss in a.o (65540 bytes), .text in a.o (2 bytes)"},
      {{function("main", "entsp 16384; retsp 16384")},
       "a.out: the program is 8 bytes too large for 65536 bytes of RAM: code 8, data 0, stack "
       "65536; its largest parts are the stack frame of main (65536 bytes), main in a.o (8 bytes)"},
      {{function("main", "entsp 100; bl small; bl large; retsp 100") +
        function("small", "entsp 200; retsp 200") + function("large", "entsp 16384; retsp 16384")},
       "a.out: the program is 428 bytes too large for 65536 bytes of RAM: code 28, data 0, stack "
       "65936; its largest parts are the stack frame of large (65536 bytes), the stack frame of "
       "main (400 bytes), main in a.o (12 bytes), small in a.o (8 bytes), large in a.o (8 bytes)"},
      {{"kret; .section .init,\"ax\"; kret"},
       "a.o: nothing would run the section .init; put a function's address in .init_array"},
      {{"ldw r0, dp[x]; .section notes,\"\"; x: .word 0"},
       "a.s:1: 'x' is in section notes, which is not loaded; give that the flags \"aw\""},
      {{"ldw r0, dp[x]; .section .wishbone,\"awd\"; x: .word 1"},
       "a.out: variables in the Wishbone window need the runtime"},
      {{".section .wishbone,\"ax\"; kret"}, "a.o: code cannot run from the Wishbone window"},
      {{".data; .word 1"}, "a.out: the program has no code"},
  };
  for (const auto& test : cases) {
    CAPTURE(test.first);
    CHECK(error_of([&] { link_sources(test.first); }) == test.second);
  }
}

TEST_CASE("an object may have more sections than ELF's 16-bit indices count") {
  std::string source = function("_start", "bl f65999");
  for (int i = 0; i < 66000; ++i) source += fmt::format(".cc_top f; f{}: ldc r0, {}\n", i, i % 64);
  CHECK(code_of(link_sources({source})) == "bl 0; ldc r0, 15");
}

TEST_CASE("every truncation of an object or a program is refused") {
  const std::string object = serialize_object(assemble("bl f; f: kret", "a.s"));
  const std::string program = serialize_image(assemble_program("kret"));
  for (size_t size = SELFMAG; size < object.size(); ++size) {
    REQUIRE(error_of([&] { LinkInputs().add_file(object.substr(0, size), "a.o"); }) ==
            "a.o: the ELF file is truncated or damaged");
  }
  for (size_t size = SELFMAG; size < program.size(); ++size) {
    REQUIRE(error_of([&] { parse_image(program.substr(0, size), "a.elf"); }) ==
            "a.elf: the ELF file is truncated or damaged");
  }
  std::string newer = program;
  newer[newer.find("Weft") + 8] = 2;
  CHECK(error_of([&] { parse_image(newer, "a.elf"); }) ==
        "a.elf: format version 2, but this weft reads version 1; build it again");
}

TEST_CASE("each flag rule marks the instructions that it should") {
  struct Case {
    std::string source;
    std::array<std::string, 5> flags;  // full, half, quarter, all, none
  };
  const std::vector<Case> cases{
      // A load has latency 2. C is 2, 1 and 0.
      {"ldw r0, sp[0]; ldc r1, 0; ldc r2, 0; not r0, r0", {"----", "----", "----", "*---", "----"}},
      {"ldw r0, sp[0]; ldc r1, 0; not r1, r0", {"*--", "---", "---", "*--", "---"}},
      {"ldw r0, sp[0]; not r1, r0; not r2, r0", {"*--", "*--", "*--", "*--", "---"}},
      // crc32 has latency 3, and C is 1.
      {"crc32 r0, r1, r2; not r1, r0; not r1, r0; ldc r1, 0",
       {"*---", "*---", "----", "*---", "----"}},
      // fmul has latency 5. C is 4, as in the patent's figure 7, and then 2 and 1.
      {"fmul r0, r1, r1; not r1, r0", {"*-", "--", "--", "*-", "--"}},
      {"fmul r0, r1, r1; not r1, r0; not r1, r0; not r1, r0",
       {"*---", "*---", "----", "*---", "----"}},
      {"fmul r0, r1, r1; not r1, r0; not r1, r0; not r1, r0; not r1, r0",
       {"*----", "*----", "*----", "*----", "-----"}},
      {"lmul r0, r1, r2, r2, r2, r2; not r3, r1; not r3, r0", {"*--", "*--", "*--", "*--", "---"}},
      {"ldw r0, sp[0]; ldc r0, 1; not r1, r0", {"---", "---", "---", "*--", "---"}},
      {"ldw r0, sp[0]; bu 1f; ldc r1, 0; 1: not r1, r0", {"*---", "----", "----", "*---", "----"}},
      {"ldw r0, sp[0]; bt r1, 1f; ldc r1, 0; 1: not r1, r0",
       {"**--", "-*--", "-*--", "**--", "----"}},
      {"in r0, res[r1]; divu r2, r2, r2; bl 0; retsp 0", {"**-*", "**-*", "**-*", "**-*", "----"}},
      {".flag on; ldc r0, 100; .flag off; retsp 0", {"*-", "*-", "*-", "*-", "*-"}},
  };
  for (const Case& test : cases) {
    for (size_t rule = 0; rule < test.flags.size(); ++rule) {
      CAPTURE(test.source, rule);
      CHECK(flags_of(test.source, static_cast<FlagRule>(rule)) == test.flags[rule]);
    }
  }
  CHECK(assemble_program(".space 66; bt r0, 0; .space 200").flag_bitmap() ==
        std::vector<uint32_t>{0, 2});
}

}  // namespace weft::toolchain::testing

// The pass over the compiler's assembly. tests/tools/csmith runs far more code through it.
#include "tools/toolchain/optimizer/optimizer.hpp"

#include <algorithm>
#include <sstream>

#include "tests/support/workspace.hpp"
#include "tests/tools/toolchain/helpers.hpp"

namespace weft::toolchain::testing {
namespace {

std::string as_compiled(std::string body) {
  std::ranges::replace(body, ';', '\n');
  return fmt::format("\t.cc_top f.function,f\nf:\n{}\n\t.cc_bottom f.function\n", body);
}

// The statements of a function that returns one word, joined by "; ".
std::string optimized(const std::string& body) {
  std::istringstream lines(
      optimize_assembly("# weft: returns 1 f\n# weft: takes 1 g\n" + as_compiled(body)));
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    line.erase(0, line.find_first_not_of(" \t"));
    if (line != "f:" && !line.starts_with(".cc_")) text += (text.empty() ? "" : "; ") + line;
  }
  return text;
}

std::string late_flags_of(const std::string& source) {
  const Image image = assemble_program(source, FlagRule::Late);
  std::string flags;
  for (const auto& entry : image.instructions()) {
    flags += image.flags[(entry.first - WEFT_RAM_BASE) / 2] ? '*' : '-';
  }
  return flags;
}

// The mnemonics of the function `f`, joined by spaces.
std::string mnemonics_of(const std::string& source, const std::string& option = "-O2") {
  const test::Workspace workspace;
  workspace.write("f.c", source);
  REQUIRE(workspace.weft({"cc", "-nostdlib", option, "f.c"}).errors.empty());
  std::string text;
  for (const auto& entry : load_image(workspace.path("a.out")).instructions()) {
    text += fmt::format("{}{}", text.empty() ? "" : " ", isa::row(entry.second.opcode).mnemonic());
  }
  return text;
}

}  // namespace

TEST_CASE("independent instructions fill delays, in other registers if need be") {
  CHECK(optimized("ldw r2, r0[0]; add r1, r1, r2; ldw r2, r0[1]; add r1, r1, r2; ldw r2, r0[2];"
                  "add r0, r1, r2; retsp 0") ==
        "ldw r2, r0[0]; ldw r11, r0[1]; ldw r3, r0[2]; add r1, r1, r2; add r1, r1, r11; "
        "add r0, r1, r3; retsp 0");
  // The load cannot pass a store that may write its word.
  const std::string tail = "ldw r0, r0[1]; not r0, r0; retsp 0";
  CHECK(optimized("stw r1, r0[2]; " + tail).starts_with("ldw r11, r0[1]; stw"));
  CHECK(optimized("stw r1, r2[2]; " + tail) == "stw r1, r2[2]; " + tail);
}

TEST_CASE("needless instructions go") {
  const auto [before, after] = GENERATE(table<std::string, std::string>({
      {"mov r2, r1; add r0, r0, r2", "add r0, r0, r1"},
      {"ld8u r0, r0[r1]; zext r0, 8", "ld8u r0, r0[r1]"},
      {"zext r1, 16; st16 r1, r0[r2]", "st16 r1, r0[r2]"},
      {"zext r1, 8; st16 r1, r0[r2]", "zext r1, 8; st16 r1, r0[r2]"},
      {"stw r1, r0[1]; ldw r0, r0[1]", "stw r1, r0[1]; mov r0, r1"},
      {"mul r1, r1, r2; add r0, r0, r1", "maccu r1, r0, r1, r2"},
      {"ldc r1, 0; add r2, r0, 6; ld16s r0, r2[r1]", "ldc r2, 3; ld16s r0, r0[r2]"},
      {"ldc r0, 1; ldc r1, 2; bl g", "ldc r0, 1; bl g"},
      {"ldc r0, 1; ldc r1, 2; bl unknown", "ldc r0, 1; ldc r1, 2; bl unknown"},
  }));
  CHECK(optimized(before + "; retsp 0") == after + "; retsp 0");
}

TEST_CASE("a loop keeps its constants, and goes round by one branch") {
  CHECK(optimized("ldc r2, 0; .LBB0_1:; ldc r1, 100; stw r1, r0[r2]; add r2, r2, 1; eq r1, r2, 9;"
                  "bt r1, .LBB0_2; add r0, r0, 4; bu .LBB0_1; .LBB0_2:; mov r0, r2; retsp 0") ==
        "ldc r2, 0; ldc r3, 100; .LBB0_1:; stw r3, r0[r2]; add r2, r2, 1; eq r1, r2, 9; "
        "add r0, r0, 4; bf r1, .LBB0_1; .LBB0_2:; mov r0, r2; retsp 0");
}

TEST_CASE("nothing crosses inline assembly, a fence or a resource instruction") {
  const std::string barrier = GENERATE("#APP;nop;#NO_APP", "#MEMBARRIER", "out res[r3], r3");
  const std::string text =
      optimized("ldw r0, r0[0]; not r0, r0; " + barrier + "; not r1, r1; add r0, r0, r1; retsp 0");
  CHECK(text.starts_with("ldw r0, r0[0]; not r0, r0; " + barrier.substr(0, 4)));
  CHECK(text.ends_with("; not r1, r1; add r0, r0, r1; retsp 0"));
}

TEST_CASE("nothing is assumed at a label that an event or a computed jump can reach") {
  const auto with = [](const std::string& label) {
    return optimized("ldap r11, " + label + "; stw r11, r1[0]; ldc r0, 7; stw r0, r1[1]; .Ltmp0:;" +
                     "ldc r0, 7; retsp 0");
  };
  CHECK(with(".Ltmp0").ends_with(".Ltmp0:; ldc r0, 7; retsp 0"));
  CHECK(with("g").ends_with(".Ltmp0:; retsp 0"));
}

TEST_CASE("hand-written assembly is left alone") {
  const std::string text =
      as_compiled("mov r2, r1; ldw r0, r2[0]; not r0, r0; not r1, r1; retsp 0");
  CHECK(optimize_assembly(text) == text);
  CHECK(optimize_assembly("# weft: returns 1 other\n" + text) == text);
}

TEST_CASE("volatile accesses keep their number and their places") {
  const std::string body =
      " int* p) { p[2] = 1; int a = ~p[0]; (void)p[3]; return a + p[1] * p[2]; }";
  CHECK(mnemonics_of("int f(volatile" + body) == "mkmsk stw ldw not ldw ldw ldw mul add retsp");
  CHECK(mnemonics_of("int f(" + body).starts_with("ldw ldw"));
}

TEST_CASE("debugging information does not change the code") {
  const std::string source =
      "int f(short* a, short* b, int n) { int sum = 0; for (int i = 0; i < n; i++) {"
      "int x = a[i], y = b[i]; sum += x * y; } return sum; }";
  CHECK(mnemonics_of(source, "-g") == mnemonics_of(source));
  CHECK(mnemonics_of(source, "-fno-schedule-insns") != mnemonics_of(source));
}

TEST_CASE("the late rule puts a flag where it costs the fewest slots") {
  CHECK(late_flags_of("ldw r0, sp[0]; ldc r1, 0; ldc r2, 0; not r0, r0") == "----");
  CHECK(late_flags_of("ldw r0, sp[0]; ldc r1, 0; not r1, r0") == "-*-");
  CHECK(late_flags_of("ldw r0, sp[0]; not r1, r0; not r2, r0") == "*--");
  CHECK(late_flags_of("ldw r0, sp[0]; ldw r1, sp[1]; not r0, r0; not r1, r1") == "-*--");
  CHECK(late_flags_of("crc32 r0, r1, r2; ldc r1, 0; not r1, r0") == "*--");
  CHECK(late_flags_of("crc32 r0, r1, r2; ldc r1, 0; ldc r2, 0; not r1, r0") == "--*-");
  const std::string three_fillers = "ldc r1, 0; ldc r2, 0; ldc r3, 0; ";
  CHECK(late_flags_of("fadd r0, r0, r0; " + three_fillers + "not r1, r0") == "--**-");
  CHECK(late_flags_of("fadd r0, r0, r0; ldc r1, 0; not r1, r0") == "*--");
  CHECK(late_flags_of("fadd r0, r0, r0; ldw r1, sp[0]; ldc r2, 0; not r2, r0") == "-**-");
  CHECK(late_flags_of("1: " + three_fillers +
                      "ldc r4, 0; fadd r0, r0, r0; bt r1, 1b; not r1, r0") == "-----*-");
  // A thread that is alone runs through the flag of a branch.
  CHECK(late_flags_of("ldw r0, sp[0]; bt r1, 1f; ldc r1, 0; 1: not r1, r0") == "**--");
  CHECK(late_flags_of("ldw r0, sp[0]; bu 1f; ldc r1, 0; 1: not r1, r0") == "*---");
}

TEST_CASE("link-time optimisation works across files, and keeps what others use") {
  const test::Workspace workspace;
  workspace.write("a.c",
                  "int twice(int); int from_assembly(void); static int own = 1;\n"
                  "int main(void) { __asm__(\"bl for_inline\" ::: \"lr\", \"r0\");"
                  "return twice(from_assembly()) + own++; }");
  workspace.write("b.c",
                  "static volatile int own = 2; int twice(int n) { return own * n; }\n"
                  "int for_assembly(void) { return 20; } void for_inline(void) {}");
  workspace.write("c.s", ".globl from_assembly\nfrom_assembly: bu for_assembly\n");
  REQUIRE(workspace.weft({"cc", "-c", "-flto", "-g", "a.c", "b.c"}).errors.empty());
  for (const std::string option : {"-flto", "-fno-lto"}) {
    CAPTURE(option);
    REQUIRE(workspace.weft({"cc", option, "a.o", "b.o", "c.s"}).errors.empty());
    CHECK(workspace.weft({"run", "a.out", "--engine", "model"}).status == 41);
    const Image image = load_image(workspace.path("a.out"));
    CHECK((image.find_symbol("twice") == nullptr) == (option == "-flto"));
    CHECK(image.describe(value_of(image, "for_assembly")).ends_with("b.c:2)"));
    CHECK(workspace.read("a.out").find("target triple") == std::string::npos);
  }
}

}  // namespace weft::toolchain::testing

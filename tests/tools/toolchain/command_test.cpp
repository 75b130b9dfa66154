// `weft cc` and `weft dis` as a user runs them.
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tests/tools/toolchain/helpers.hpp"
#include "tools/toolchain/image/image.hpp"

namespace weft::toolchain::testing {
namespace {

using Arguments = std::vector<std::string>;

void succeed(const test::Workspace& workspace, const Arguments& arguments) {
  const auto result = workspace.weft(arguments);
  CAPTURE(arguments, result.errors);
  REQUIRE(result.status == 0);
}

}  // namespace

TEST_CASE("options may be joined to their values, and the last -O wins") {
  const test::Workspace workspace;
  std::filesystem::create_directory(workspace.path("my é"));
  workspace.write("my é/n.h", "#define N 40\n");
  workspace.write("f.c", "#include <n.h>\nint f(void) { int n = N; return n + M; }");
  succeed(workspace, {"cc", "-S", "-O0", "-Imy é", "-DM=2", "-O2", "f.c"});
  succeed(workspace, {"cc", "f.c", "-S", "-O2", "-I", "my é", "-D", "M=2", "-O0", "-oslow.s"});
  CHECK(workspace.read("f.s").find("ldc r0, 42") != std::string::npos);
  CHECK(workspace.read("slow.s").find("ldc r0, 42") == std::string::npos);
}

TEST_CASE("sources, objects and archives link to the same program") {
  const test::Workspace workspace;
  workspace.write("start.S", "#define CALL(f) bl f\n_start: CALL(f); ldw r0, dp[x]\n");
  workspace.write(
      "f.cpp", "template <int N> int g() { return N; }\nextern \"C\" int f() { return g<9>(); }");
  workspace.write("a very long member name.c", "int x = 5;");
  succeed(workspace,
          {"cc", "-nostdlib", "start.S", "f.cpp", "a very long member name.c", "-o", "whole.elf"});
  succeed(workspace, {"cc", "-c", "start.S", "f.cpp", "a very long member name.c"});
  REQUIRE(support::run_process({"ar", "rcs", "libf.a", "f.o", "a very long member name.o"},
                               {.directory = workspace.path()})
              .status == 0);
  succeed(workspace, {"cc", "-nostdlib", "-L.", "-lf", "-lm", "start.o", "-o", "parts.elf"});
  CHECK(workspace.read("whole.elf") == workspace.read("parts.elf"));
  CHECK(code_of(load_image(workspace.path("parts.elf"))) ==
        "bl 1; ldw r0, dp[0]; ldc r0, 9; retsp 0");

  const std::string archive = workspace.read("libf.a");
  workspace.write("cut.a", archive.substr(0, archive.rfind(ELFMAG) - 10));
  CHECK(workspace.weft({"cc", "-nostdlib", "start.o", "cut.a"}).errors ==
        "cut.a: the archive is truncated or damaged\n");
}

TEST_CASE("a source as other systems save it gives the same program") {
  const std::string extension = GENERATE(".s", ".S");
  const test::Workspace workspace;
  workspace.write("clean" + extension, "start: ldc r0, 1\nbu start\n");
  workspace.write("saved é;$(x)" + extension,
                  "\xEF\xBB\xBFstart:\tLDC\tR0,1\r\n\r\n// old Mac\r  BU start");
  succeed(workspace, {"cc", "-nostdlib", "clean" + extension, "-o", "clean.elf"});
  succeed(workspace, {"cc", "-nostdlib", "saved é;$(x)" + extension, "-o", "saved.elf"});
  CHECK(workspace.read("clean.elf") == workspace.read("saved.elf"));
}

TEST_CASE("a run into a closed pipe leaves no unfinished file") {
  const test::Workspace workspace;
  workspace.compile("yes.c", "#include <stdio.h>\nint main(void) { for (;;) puts(\"y\"); }");
  const auto result = support::run_process(
      {"sh", "-c", R"("$0" run yes.elf --engine model --stats s.json | head -1; ls -A)",
       test::build_dir() / "bin/weft"},
      {"", true, true, workspace.path()});
  CHECK(result.output == "y\nyes.c\nyes.elf\n");
}

TEST_CASE("standard input is read from where it stands") {
  const test::Workspace workspace;
  workspace.write("tokens", "a title\nD00\n");
  const auto result = support::run_process(
      {"sh", "-c", R"({ read -r title; "$0" link encode --code 5w; } < tokens)",
       test::build_dir() / "bin/weft"},
      {"", true, true, workspace.path()});
  CHECK(result.output == "00001 00000 00001 00000\n");
}

TEST_CASE("weft dis shows labels, flags, targets and source lines") {
  const test::Workspace workspace;
  workspace.write("f.c", "int f(int *p) {\n  return *p\n    ^ 100;\n}\n");
  workspace.write("start.s", "_start: bl f\n.short 0xF400\n");
  succeed(workspace, {"cc", "-g", "-nostdlib", "start.s", "f.c"});
  CHECK(workspace.weft({"dis", "a.out"}).output == R"(_start:
  # start.s:1
  10000:  d001         bl 1                     # 10004 f (f.c:2)
  10002:  f400         .short 0xf400

f:
  # f.c:2
  10004:  0800         ldw r0, r0[0]
  10006:  f001 6864  * ldc r1, 100
  # f.c:3
  1000a:  f801 0fec    xor r0, r0, r1
  # f.c:2
  1000e:  77c0       * retsp 0
)");
}

TEST_CASE("a failed command gives one message and leaves its output as it was") {
  const test::Workspace workspace;
  workspace.write("calls.c", "void missing(void);\nvoid f(void) {\n  missing();\n}\n");
  workspace.write("range.c", "void f(void) {\n  asm(\"add r0, r0, 99\");\n}\n");
  workspace.write("range.S", "#include \"range.h\"\n");
  workspace.write("range.h", "\n\nentsp 65536\n");
  workspace.write("loop.s", ".include \"loop.s\"");
  workspace.write("good.s", "kret");
  workspace.write("text.o", "kret");
  std::filesystem::copy(test::build_dir() / "bin/weft-cc", workspace.path("host.o"));
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"calls.c"}, "calls.c:3: undefined symbol 'missing'"},
      {{"range.c"}, "range.c:2: operand 99 is out of range: add takes 0 to 11"},
      {{"range.S"}, "./range.h:3: operand 65536 is out of range: entsp takes 0 to 65535"},
      {{"loop.s"}, "loop.s:1: macros and includes nest deeper than the limit of 100"},
      {{"good.s", "--ram=2"}, "out: the program is 2 bytes too large for 2 bytes of RAM"},
      {{"absent.c"}, "absent.c: cannot read: No such file or directory"},
      {{"text.o"}, "text.o: not an ELF file"},
      {{"host.o"}, "host.o: an ELF file for another processor"},
      {{"good.txt"}, "good.txt: unknown kind of file"},
      {{"good.s", "--flags=most"}, "unknown flag rule 'most'"},
      {{"good.s", "--frob"}, "unknown option '--frob'"},
      {{"good.s", "-I"}, "option '-I' needs a value"},
      {{"good.s", "-o", "good.s"}, "good.s: the output would overwrite the input good.s"},
      {{"good.s", "-o", "absent/out"}, "absent/out: cannot write: No such file or directory"},
      {{}, "no input files"},
  };
  workspace.write("out", "earlier");
  for (auto [arguments, message] : cases) {
    arguments.insert(arguments.begin(), {"cc", "-nostdlib", "-o", "out"});
    const auto result = workspace.weft(arguments);
    CAPTURE(arguments, result.errors);
    CHECK(result.status == 1);
    CHECK(result.errors.starts_with(message));
    CHECK(result.errors.find('\n') == result.errors.size() - 1);
    CHECK(workspace.read("out") == "earlier");
  }
  succeed(workspace, {"cc", "-c", "good.s"});
  CHECK(workspace.weft({"dis", "good.o"}).errors ==
        "good.o: not a linked program; link it with weft cc\n");
}

TEST_CASE("no output of weft cc replaces an included header") {
  const test::Workspace workspace;
  workspace.write("n.h", "#define N 0\n");
  workspace.write("f.c", "#include \"n.h\"\nint main(void) { return N; }");
  for (Arguments arguments : {Arguments{"-c", "-MD", "-MF", "n.h"}, Arguments{"-MM", "-o", "n.h"},
                              Arguments{"-Wl,-Map=n.h"}}) {
    arguments.insert(arguments.begin(), {"cc", "f.c"});
    CAPTURE(arguments);
    CHECK(
        workspace.weft(arguments).errors.starts_with("n.h: the output would overwrite the input"));
    REQUIRE(workspace.read("n.h") == "#define N 0\n");
  }
  workspace.write("rules", "earlier");
  succeed(workspace, {"cc", "-c", "f.c", "-MD", "-MP", "-MF", "rules"});
  CHECK(workspace.read("rules").starts_with("f.o: f.c n.h"));
}

TEST_CASE("no output of weft run replaces a file that the program uses") {
  const std::string use = GENERATE(R"(fopen("old", "r"))", R"(fopen("./old", "w"))",
                                   R"(fopen("new", "w"))", R"(rename("use.c", "new"))");
  const test::Workspace workspace;
  workspace.write("old", "earlier");
  workspace.compile("use.c", "#include <stdio.h>\nint main(void) { " + use + "; }");
  const auto result = workspace.weft({"run", "use.elf", "--engine", "model", "--files", ".",
                                      "--stats", use.find("old") != use.npos ? "old" : "new"});
  CAPTURE(use, result.errors);
  CHECK(result.status != 0);
  CHECK(result.errors.find("the output would overwrite the program's file") != std::string::npos);
  CHECK(workspace.read("old") == "earlier");
  CHECK(workspace.has("use.c"));
  CHECK_FALSE(workspace.has("new"));
}

TEST_CASE("only a program that can open a stream to another core has the code that pauses one") {
  const test::Workspace workspace;
  const auto pauses = [&](const std::string& body) {
    workspace.compile(
        "p.c",
        "#include <xcore/channel.h>\n#include <xcore/hwtimer.h>\nint main(void) {" + body + "}");
    return load_image(workspace.path("p.elf")).find_symbol("__weft_send_in_parts") != nullptr;
  };
  CHECK(pauses("chanend_set_dest(chanend_alloc(), 0x10002);"));
  CHECK_FALSE(pauses("chan_free(chan_alloc());"));
  CHECK_FALSE(pauses("hwtimer_delay(hwtimer_alloc(), 9);"));
}

TEST_CASE("weft cc -MD names the object and the headers that it depends on") {
  const test::Workspace workspace;
  workspace.write("n.h", "");
  workspace.write("f.c", "#include \"n.h\"\n");
  succeed(workspace, {"cc", "-c", "-MD", "f.c", "-o", "g.o"});
  CHECK(workspace.read("g.d") == "g.o: f.c n.h\n");
}

}  // namespace weft::toolchain::testing

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

namespace weft::test {

TEST_CASE("an installation makes a project that builds and runs, with make and with CMake") {
  const Workspace workspace;
  const auto output_of = [&](const std::vector<std::string>& command) {
    const auto result = support::run_process(command, {"", true, true, workspace.path()});
    CAPTURE(command, result.output, result.errors);
    REQUIRE(result.status == 0);
    return result.output;
  };
  output_of({"cmake", "--install", build_dir(), "--prefix", workspace.path("first")});
  const std::filesystem::path prefix = workspace.path("Zoé's tools");
  std::filesystem::rename(workspace.path("first"), prefix);

  output_of({prefix / "bin/weft", "new", "my app"});
  CHECK(output_of({"make", "-s", "--no-print-directory", "-C", "my app", "run"}) ==
        "Hello from core 0\n");

  // One source of every kind, each of which the program needs.
  workspace.write("my app/one.cpp",
                  "extern \"C\" int two();\nextern \"C\" int one() { return two(); }");
  workspace.write("my app/two.S", ".globl two\ntwo: bu three");
  workspace.write("my app/three.s", ".globl three\nthree: bu four");
  workspace.write("my app/four.cc", "int five();\nextern \"C\" int four() { return five(); }");
  workspace.write("my app/five.cxx", "int five() { return 5; }");
  workspace.write("my app/main.c", "int one(void);\nint main(void) { return one() - 5; }");
  output_of({"make", "-s", "-C", "my app", "run"});
  output_of({"cmake", "-S", "my app", "-B", "out", "--toolchain",
             prefix / "share/weft/weft-toolchain.cmake"});
  output_of({"cmake", "--build", "out"});
  output_of({"ctest", "--test-dir", "out", "--no-tests=error"});
  CHECK(workspace.has("out/app.elf"));

  // What a source includes counts, wherever it lies. Nothing else is built again.
  std::filesystem::create_directory(workspace.path("my app/inc"));
  const auto run_with = [&](const std::string& name, const std::string& text) {
    workspace.write("my app/" + name, text);
    return output_of({"make", "-s", "--no-print-directory", "-C", "my app", "run"});
  };
  workspace.write("my app/inc/word.h", "#define WORD \"old\"");
  CHECK(run_with("main.c",
                 "#include <stdio.h>\n#include \"inc/word.h\"\n"
                 "__attribute__((weak)) char tail[4];\n"
                 "int main(void) { printf(\"%s%s\", WORD, tail); }") == "old");
  CHECK(run_with("inc/word.h", "#define WORD \"new\"") == "new");
  CHECK(output_of({"make", "-C", "my app"}).find(" cc ") == std::string::npos);
  workspace.write("my app/inc/tail.inc", ".asciz \"er\"");
  CHECK(run_with("tail.s",
                 ".section .dp.data,\"awd\",@progbits\n.align 4\n.globl tail\n"
                 "tail:\n.include \"inc/tail.inc\"") == "newer");
  CHECK(run_with("inc/tail.inc", ".asciz \"est\"") == "newest");

  workspace.write(
      "my app/main.c",
      "#include <weft.h>\n#include <weft/timing.h>\nvolatile int x;\nint main(void) {"
      "weft_become_timed(); WEFT_DEADLINE(a, WEFT_NS(10)); x++; WEFT_DEADLINE_END(a); }");
  const auto late =
      support::run_process({"make", "-C", "my app"}, {"", true, true, workspace.path()});
  CHECK(late.status != 0);
  CHECK(late.errors.find("main.c:4: a can miss its limit of 10 ns") != std::string::npos);

  workspace.write("my app/main.c", "int one(void);\nint main(void) { return one(); }");
  std::filesystem::remove(workspace.path("my app/five.cxx"));
  const auto stale =
      support::run_process({"make", "-C", "my app"}, {"", true, true, workspace.path()});
  CHECK(stale.errors.find("undefined symbol 'five()'") != std::string::npos);
}

TEST_CASE("weft new leaves a directory that is in use as it is") {
  const Workspace workspace;
  workspace.write("work/main.c", "mine");
  const auto result = workspace.weft({"new", "work"});
  CHECK(result.status == 1);
  CHECK(result.errors == "work: exists and is not empty\n");
  CHECK(workspace.read("work/main.c") == "mine");
  CHECK_FALSE(workspace.has("work/Makefile"));
}

}  // namespace weft::test

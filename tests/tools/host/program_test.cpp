// What the host gives a program, through the `weft` command.
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

namespace {

void check_says(const std::string& errors, std::string_view text) {
  CAPTURE(errors);
  CHECK(errors.find(text) != std::string::npos);
}

constexpr std::string_view kCopy = R"(
  #include <stdio.h>
  int main(int argc, char** argv) {
    FILE* from = fopen(argv[1], "r");
    FILE* to = fopen(argv[2], "w");
    for (int c; (c = fgetc(from)) != EOF;) fputc(c, to);
    __builtin_trap();
  })";

}  // namespace

TEST_CASE("an image with a start block of version 1 runs whole") {
  const weft::test::Workspace workspace;
  const std::string image = weft::test::source_dir() / "tests/tools/host/version1.elf";
  const std::string engine = GENERATE("model", "check");
  const std::string boot = engine == "model" ? "links" : "ram";
  const std::vector<std::string> run{"run",      image,  "--system", "pair-5w",
                                     "--engine", engine, "--boot",   boot};

  const auto result = workspace.weft(run, "4\nx");
  CHECK(result.output ==
        "5\na line that is longer than one message, so that it reaches the host in two\n");
  CHECK(result.status == 6);
  check_says(workspace.weft(run, "4\nt").errors, "trap ECALL on core 0");
  check_says(workspace.weft({"run", image, "--", "word"}).errors,
             "cannot take arguments; link it again");
}

TEST_CASE("a file holds all that was written, however the run ends") {
  const weft::test::Workspace workspace;
  const std::string program = workspace.compile("copy.c", kCopy);
  const std::string bytes("one\r\n\xFF\0two", 10);
  workspace.write("from", bytes);

  CHECK(workspace.weft({"run", program, "--engine", "model", "--files", ".", "--", "from", "run"})
            .status == 121);
  CHECK(workspace.read("run") == bytes);
  workspace.weft({"debug", program, "--engine", "model", "--files", ".", "-e", "continue", "--",
                  "from", "debug"});
  CHECK(workspace.read("debug") == bytes);

  const auto no_folder = workspace.weft({"run", program, "--files", "from"});
  CHECK(no_folder.status == 125);
  check_says(no_folder.errors, "--files from: Not a directory");
  const auto too_long = workspace.weft({"run", program, "--", std::string(70'000, 'x')});
  CHECK(too_long.status == 125);
  check_says(too_long.errors, "with its arguments, is");
}

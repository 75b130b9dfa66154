// Which clang `weft cc` runs, and which it refuses.
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tests/tools/toolchain/helpers.hpp"

namespace weft::toolchain::testing {
namespace {

support::ProcessResult compile_with(const test::Workspace& workspace, const std::string& setting) {
  workspace.write("f.c", "int f(void) { return 1; }");
  return support::run_process(
      {"env", "WEFT_CLANG=", setting, test::build_dir() / "bin/weft-cc", "-c", "f.c"},
      {"", true, true, workspace.path()});
}

}  // namespace

TEST_CASE("a clang of an untested version is refused, whether or not it can compile") {
  const std::string compile = GENERATE(
      R"(printf '; IR\n!llvm.ident = !{!0}\n!0 = !{!"clang version 190.0.1"}\n')", "exit 1");
  const test::Workspace workspace;
  workspace.write("other", fmt::format("#!/bin/sh\n[ $1 = --version ] && exec echo {}\n{}\n",
                                       "clang version 190.0.1", compile));
  std::filesystem::permissions(workspace.path("other"), std::filesystem::perms::owner_all);
  const auto result = compile_with(workspace, "WEFT_CLANG=./other");
  CHECK(result.status == 1);
  CHECK(result.errors.starts_with("./other is clang 190.0.1, which Weft has not been tested with"));
  CHECK_FALSE(workspace.has("f.o"));
}

TEST_CASE("without any clang, the message says which to install") {
  const test::Workspace workspace;
  CHECK(compile_with(workspace, "PATH=.").errors ==
        "cannot find clang: install clang 19 or 22, or set WEFT_CLANG to its path\n");
}

}  // namespace weft::toolchain::testing

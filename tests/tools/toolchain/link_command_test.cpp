// What `weft cc` gives to other tools: DWARF, a map, and the options of GNU ld.
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tests/tools/toolchain/helpers.hpp"

namespace weft::toolchain::testing {
namespace {

struct LinkWorkspace : test::Workspace {
  support::ProcessResult tool(const std::vector<std::string>& command) const {
    auto result = support::run_process(command, {"", true, true, path()});
    CAPTURE(command, result.output, result.errors);
    REQUIRE(result.status == 0);
    return result;
  }

  support::ProcessResult try_link(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"cc", "-nostdlib", "-o", "app.elf"});
    return weft(arguments);
  }

  Image link_with(const std::vector<std::string>& arguments) const {
    const auto result = try_link(arguments);
    CAPTURE(arguments, result.errors);
    REQUIRE(result.status == 0);
    return load_image(path("app.elf"));
  }
};

}  // namespace

TEST_CASE_METHOD(LinkWorkspace, "DWARF is right after functions are dropped and branches grow") {
  const std::vector<std::string> options =
      GENERATE(std::vector<std::string>{"-O2", "-g"}, std::vector<std::string>{"-O0", "-gdwarf-4"});
  write("first.c", R"(int dropped_first(int n) { return n * 77; }
volatile int sink, dropped_variable = 1;
static inline void note(int n) { sink = n; }
int dropped_between(int n) { return n / 5; }
#define TEN(x) x x x x x x x x x x
__attribute__((noinline)) void far(int n) {
  if (n) { TEN(TEN(note(n++);)) }
  __asm__ volatile("after_branch: clre");
}
int dropped_last(int n) { return n % 7; })");
  write("second.cc", "extern \"C\" void far(int);\nextern \"C\" void leaf() {\n  far(3);\n}");
  write("start.s", "_start:\n  bl leaf\nlast: freet\n");
  std::vector<std::string> arguments{"first.c", "second.cc", "start.s", options[0]};
  const Image plain = link_with(arguments);
  CHECK(plain.information.size() == 1);  // the notes for `weft timing`
  arguments.push_back(options[1]);
  const Image image = link_with(arguments);
  CHECK(image.bytes == plain.bytes);
  CHECK(image.information.contains(".debug_frame"));

  const std::string verdict = tool({"llvm-dwarfdump-19", "--verify", "app.elf"}).output;
  CHECK(verdict.ends_with("No errors.\n"));
  CHECK(verdict.find("warning") == std::string::npos);
  const auto place_of = [&](const char* label) {
    const std::string address = fmt::format("{:#x}", value_of(image, label));
    return tool({"addr2line", "--functions", "--basenames", "-e", "app.elf", address}).output;
  };
  CHECK(place_of("after_branch") == "far\nfirst.c:8\n");
  CHECK(place_of("leaf") == "leaf\nsecond.cc:2\n");
  CHECK(place_of("last").ends_with("start.s:3\n"));
  CHECK(image.describe(value_of(image, "after_branch")).ends_with("first.c:8)"));
}

TEST_CASE_METHOD(LinkWorkspace, "the map says where everything went, even if it does not fit") {
  write("a.s",
        function("_start", "bl used; ldc r0, used.nstackwords") + function("unused", "kret"));
  write("b.s", function("used", "entsp 3; retsp 3") + ".bss; buffer: .space 100");
  weft({"cc", "-c", "b.s"});
  tool({"ar", "rcs", "libb.a", "b.o"});
  link_with({"a.s", "libb.a", "-Wl,-Map=app.map,--gc-sections"});
  for (const char* line :
       {"      8   0.0%  code\n", "      4       0       0  libb.a(b.o), for used\n",
        "     12  used\n", "0x00010004       4  .text             libb.a(b.o)\n",
        "dropped unused in a.s\n"}) {
    CHECK_THAT(read("app.map"), Catch::Contains(line));
  }
  CHECK(try_link({"a.s", "b.s", "--ram=64", "-Wl,-Map", "-Wl,large.map"}).errors ==
        "app.elf: the program is 44 bytes too large for 64 bytes of RAM: code 8, data 100; its "
        "largest parts are buffer in b.s (100 bytes), _start in a.s (4 bytes), used in b.s (4 "
        "bytes)\n");
  CHECK_THAT(read("large.map"), Catch::Contains("buffer"));
  CHECK(try_link({"a.s", "b.s", "-Wl,-Map=a.s"}).status == 1);
  CHECK(try_link({"a.s", "b.s", "-Wl,-Map=app.elf"}).status == 1);
  CHECK(read("app.elf").starts_with(ELFMAG));
}

TEST_CASE_METHOD(LinkWorkspace, "options of GNU ld work, or are refused by name") {
  write("a.s", function("_start", "bl f") + function("other", "kret"));
  write("f.s", function("f", "clre"));
  write("again.s", function("f", "ssync"));
  write("wrap.s", function("__wrap_f", "bu __real_f"));
  write("loose.s", "freet");
  weft({"cc", "-c", "loose.s"});
  tool({"ar", "rcs", "libloose.a", "loose.o"});
  const auto code_with = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"a.s", "f.s"});
    return code_of(link_with(more));
  };
  CHECK(code_with({"-Wl,--start-group,-z,noexecstack,-O1,--end-group"}) == "bl 0; clre");
  CHECK(code_with({"-Wl,--no-gc-sections"}) == "bl 1; kret; clre");
  CHECK(code_with({"-Wl,--undefined=other"}) == "bl 1; kret; clre");
  CHECK(code_with({"-Xlinker", "-e", "-Xlinker", "other"}) == "kret");
  CHECK(code_with({"wrap.s", "-Wl,--wrap,f"}) == "bl 1; clre; bu -2");
  CHECK(code_with({"again.s", "-Wl,--allow-multiple-definition"}) == "bl 0; clre");
  CHECK(code_with({"-Wl,--whole-archive,-L.,-lloose", "-Wl,--no-whole-archive", "libloose.a"}) ==
        "bl 0; clre; freet");
  CHECK(value_of(link_with({"a.s", "f.s", "-Wl,--defsym,N=3"}), "N") == 3);
  CHECK(link_with({"-g", "a.s", "f.s", "-Wl,-S"}).lines.empty());
  CHECK(link_with({"a.s", "f.s", "-s"}).symbols.empty());

  CHECK(
      try_link({"a.s", "-Wl,-T,my.ld"}).errors ==
      "the linker option '-T' is not supported: a program is one segment from the start of RAM\n");
  CHECK(try_link({"a.s", "-Wl,--frob=1"}).errors ==
        "the linker option '--frob' is not supported\n");
  CHECK(try_link({"a.s", "-Wl,-Map"}).errors == "the linker option '-Map' needs a value\n");
}

TEST_CASE_METHOD(LinkWorkspace, "objects and programs of version 1 open whole") {
  const std::filesystem::path stored = test::source_dir() / "tests/tools/toolchain/version1";
  const Image old = load_image(stored / "count.elf");
  CHECK(old.describe(value_of(old, "_start") + 8) == "_start+0x8 (count.c:7)");
  const Image relinked = link_with({stored / "count.o"});
  CHECK(relinked.bytes == old.bytes);
  for (const auto& entry : old.instructions()) {
    CHECK(relinked.describe(entry.first) == old.describe(entry.first));
  }
  tool({"llvm-dwarfdump-19", "--verify", "app.elf"});
}

}  // namespace weft::toolchain::testing

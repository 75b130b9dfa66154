#include "tests/support/catch.hpp"
#include "tests/tools/xe/xe_builder.hpp"
#include "tools/wave/vcd_reader.hpp"

namespace weft::test {
namespace {

using Catch::Contains;

struct Xe : Workspace {
  std::string program(std::string_view source) const { return xmos_program(*this, source); }

  support::ProcessResult run(const XeFile& file, const std::string& engine,
                             std::vector<std::string> options = {}, std::string input = {}) const {
    write("app.xe", file.bytes());
    options.insert(options.begin(),
                   {"run", "app.xe", "--engine", engine, "--max-cycles", "200000", "-q"});
    return weft(std::move(options), std::move(input));
  }
};

}  // namespace

TEST_CASE_METHOD(Xe, "a program has its console, arguments, files and exit status") {
  const XeFile file = XeFile().start(program(R"(
    char line[32], *argv[16];
    int main(void) {
      if (_DoSyscall(13, argv, 8) != -2 || _DoSyscall(13, argv, sizeof argv) != 2) return 0;
      say(argv[1]);
      _DoSyscall(6, 1, line, _DoSyscall(5, 0, line, sizeof line));
      _DoSyscall(6, 2, "oh\n", 3);
      int fd = _DoSyscall(3, "in.txt", 0x1, 0);
      _DoSyscall(8, fd, -3, 2);
      const int count = _DoSyscall(5, fd, line, sizeof line);
      _DoSyscall(4, fd);
      _DoSyscall(6, _DoSyscall(3, "new", 0x302, 0600), line, count);
      _DoSyscall(9, "new", "out.txt");
      _DoSyscall(11, "in.txt");
      if (_DoSyscall(3, "../app.xe", 0x1, 0) >= 0 || _DoSyscall(3, "in.txt", 0x1, 0) != -2) return 0;
      if (_DoSyscall(6, 1, 0x1FFFF, 2) >= 0 || _DoSyscall(12, "touch x") >= 0) return 0;
      _DoSyscall(0, 6 + _DoSyscall(99));
    })"));
  for (const char* engine : {"model", "rtl", "check"}) {
    write("files/in.txt", "abcdef");
    const auto result = run(file, engine, {"--files", "files", "--", "hi "}, "there\nand more\n");
    CAPTURE(engine);
    CHECK(result.errors == "oh\n");
    CHECK(result.output == "hi there\n");
    CHECK(result.status == 7);
    CHECK(read("files/out.txt") == "def");
    CHECK(!has("files/in.txt"));
  }
}

TEST_CASE_METHOD(Xe, "reports, listings, waveforms and the debugger use the file's symbols") {
  const XeFile file = XeFile().start(program(R"(volatile int zero;
    __attribute__((noinline)) int divide(int n) { return n / zero; }
    int main(void) { zero = divide(4); })"));
  for (const char* engine : {"model", "rtl", "check"}) {
    const auto result = run(file, engine, {"--wave", "w.vcd", "--wave-signals", "threads"});
    CHECK(result.status == 121);
    CHECK_THAT(result.errors, Contains("ARITHMETIC on core 0 thread 0") && Contains("at divide+") &&
                                  Contains("app.c:3)\n    from main+"));
    CHECK_THAT(read("w.vcd"), Contains("sdivide "));
  }
  CHECK_THAT(weft({"timing", "app.xe", "--from", "main"}).errors, Contains("can only be"));
  CHECK_THAT(weft({"dis", "app.xe", "--function", "divide"}).output,
             Contains("# core 0\ndivide:") && Contains("divs r0"));
  CHECK_THAT(
      weft({"debug", "app.xe", "-e", "break divide", "-e", "continue", "-e", "backtrace"}).output,
      Contains("divide") && Contains("main+"));
}

TEST_CASE_METHOD(Xe,
                 "timers and ports tick as the file says, and a thread keeps up with its chip") {
  const std::string elf = program(R"(
    int main(void) {
      const hwtimer_t timer = hwtimer_alloc();
      port_enable(XS1_PORT_1A);
      port_out(XS1_PORT_1A, 0);
      port_sync(XS1_PORT_1A);
      const unsigned start = port_get_trigger_time(XS1_PORT_1A);
      port_out_at_time(XS1_PORT_1A, start + 50, 1);
      port_out_at_time(XS1_PORT_1A, start + 150, 0);
      port_sync(XS1_PORT_1A);
      const unsigned before = hwtimer_get_time(timer);
      __asm__ volatile(".rept 200\nadd r11, r11, 1\n.endr" ::: "r11");
      _DoSyscall(0, hwtimer_get_time(timer) - before);
    })");
  write("probe.toml",
        "format = 1\ndevice = [{kind = 'probe', signals = {a = '1A'}, output = 'p.vcd'}]");
  const auto [clocks, tick_ns, instruction_ns] = GENERATE(
      table<const char*, unsigned, unsigned>({{"", 10, 10},
                                              {"processorMhz='500'", 10, 8},
                                              {"processorMhz='400' referenceMhz='50'", 20, 10}}));
  for (const char* engine : {"model", "check"}) {
    const auto result =
        run(XeFile(chip(0, kXs1L, clocks)).start(elf), engine, {"--system", "probe.toml"});
    CAPTURE(clocks, engine, result.errors);
    const unsigned elapsed_ns = result.status * tick_ns;
    CHECK(elapsed_ns <= 200 * instruction_ns);
    CHECK(elapsed_ns > 170 * instruction_ns);
    const std::vector<wave::Change> edges = wave::read_vcd(path("p.vcd"), {"a"}).changes;
    REQUIRE(edges.size() == 3);
    CHECK(edges[2].time - edges[1].time == 100 * tick_ns);
  }
}

TEST_CASE_METHOD(Xe, "the cores of a G4 take turns by the scratch register, and all must be done") {
  const std::string elf = program(R"(
    int main(void) {
      const unsigned me = chanend_alloc() >> 16, turn = me == 3 ? 0 : me + 1;
      while (switch_register(0, 3, 0) != turn) continue;
      const char digit[2] = {'0' + me};
      say(digit);
      switch_register(1, 3, turn + 1);
    })");
  const auto result =
      run(XeFile(chip(0, kXs1G)).start(elf, 0, 3).start(elf, 0, 1).start(elf, 0, 0), "model");
  CHECK(result.errors.empty());
  CHECK(result.output == "301");
  CHECK(result.status == 0);
}

TEST_CASE_METHOD(Xe, "a first stage numbers the chips and starts their links for the second") {
  const auto boot = [&](unsigned id, unsigned link) {
    return program(fmt::format(R"(
      int main(void) {{
        if (chanend_alloc() >> 16 != 0) _DoSyscall(0, 1);
        chanend_free(2);
        switch_register(1, 5, {0});
        while (1) {{
          const chanend_t c = chanend_alloc();
          chanend_free(c);
          if (c >> 16 == {0}) break;
        }}
        switch_register(1, 0x80 + {1}, 0xC0000800);
        do switch_register(1, 0x80 + {1}, 0xC1000800);
        while ((switch_register(0, 0x80 + {1}, 0) >> 25 & 3) != 3);
        chanend_alloc();
      }})",
                               id, link));
  };
  const XeFile file =
      XeFile(chip(0x8000) + chip(0xC000), {0xC000, 0x8000},
             "<SLink end1='32768,7' end2='49152,4'/>")
          .start(boot(0xC000, 4), 0, 0, XeFile::Type::kCall)
          .start(boot(0x8000, 7), 1, 0, XeFile::Type::kCall)
          .start(program("int main(void) { _DoSyscall(0, chanend_in_word(0xC0000002)); }"), 0)
          .start(program(R"(int main(void) {
              chanend_set_dest(0x80000002, 0xC0000002);
              say("sent");
              chanend_out_word(0x80000002, 42);
            })"),
                 1);
  for (const char* engine : {"model", "rtl", "check"}) {
    const auto result = run(file, engine);
    CAPTURE(engine);
    CHECK(result.errors.empty());
    CHECK(result.output == "sent");
    CHECK(result.status == 42);
  }
}

TEST_CASE_METHOD(Xe, "a file that is damaged, or is for another chip, is refused with the cause") {
  const std::string elf = program("int main(void) { say(\"some text\"); }");
  const std::string good = XeFile().start(elf).bytes();
  const auto changed = [](std::string bytes, size_t offset, char byte) {
    return bytes.replace(offset, 1, 1, byte);
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "not an .xe file"},
      {changed(good, 4, 3), "format 3"},
      {good.substr(0, good.size() / 2), "cut short"},
      {good.substr(0, good.size() - 12), "no end mark"},
      {changed(good, 19, '\xFF'), "runs past its end"},
      {changed(good, good.find("some text"), 'S'), "fails its checksum"},
      {XeFile(chip(0, 0x5633)).start(elf).bytes(), "for XS2"},
      {XeFile(chip(0, 0x1234)).start(elf).bytes(), "JTAG identifier 0x1234"},
      {XeFile(chip(0) + "<GlxNode/>").start(elf).bytes(), "<GlxNode>"},
      {XeFile("<Node").start(elf).bytes(), "XML"},
      {XeFile(chip(0, kXs1L, "referenceMhz='0'")).start(elf).bytes(), "reference clock of 0"},
      {XeFile(chip(0), {1}).start(elf).bytes(), "JTAG chain"},
      {XeFile(chip(0), {0}, "<SLink end1='0,1' end2='5,1'/>").start(elf).bytes(), "\"5,1\""},
      {XeFile().start(elf, 0, 1).bytes(), "a core that it does not have"},
      {XeFile().start(elf.substr(0, 60)).bytes(), "ELF file is damaged"},
      {XeFile().start(changed(elf, 18, 40)).bytes(), "not XS1"},
      {XeFile().start(program("char big[65340]; int main(void) { return big[1]++; }")).bytes(),
       "may take"},
      {XeFile().bytes(), "starts no core"}};
  for (const auto& [bytes, cause] : cases) {
    write("bad.xe", bytes);
    const auto result = weft({"run", "bad.xe", "--engine", "model"});
    CHECK(result.status == 125);
    CHECK_THAT(result.errors, Catch::StartsWith("bad.xe: ") && Contains(cause));
  }
}

TEST_CASE("format 1's checksum is the one that XMOS's tools write") {
  std::string go_to_core_1(28, '\0');
  go_to_core_1[0] = 5;
  go_to_core_1[4] = 20;
  go_to_core_1[18] = 1;
  CHECK(xe::format_1_checksum(go_to_core_1) == 0x81D7'3706);
}

TEST_CASE_METHOD(Xe, "an ELF file without the runtime can end through its own _DoSyscall") {
  compile("bare.s",
          ".globl _start\n_start: ldc r0, 0; ldc r1, 9; bu _DoSyscall\n_DoSyscall: retsp 0",
          {"-nostdlib"});
  for (const char* engine : {"model", "rtl", "check"}) {
    CHECK(weft({"run", "bare.elf", "--engine", engine}).status == 9);
  }
}

}  // namespace weft::test

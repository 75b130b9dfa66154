#include "tests/tb/harness/exchange.hpp"

using weft::test::check_contains;
using weft::test::Exchange;

TEST_CASE_METHOD(Exchange, "the debugger stops, steps and shows state across nodes") {
  const std::string engine = GENERATE("model", "rtl");
  write("script",
        "\xEF\xBB\xBF# as Windows saves it\r\nBREAK twice\r\n\r\ncontinue\r\nregs\r\nbt\r\n"
        "threads\r\nresources\r\n\tstep\r\nregs\r\ndelete 1\r\nwatch result core 0\r\nc\r\n"
        "x result\r\nrwatch result\r\npoints\r\nc\r\nc");
  const auto result =
      weft({"debug", "app.elf", "--system", "pair-5w", "--engine", engine, "-x", "script"});
  CAPTURE(engine, result.errors);
  CHECK(result.status == 0);
  check_contains(
      result.output,
      {"core 1 thread 0: breakpoint 1, twice\n", "app.c:8): shl r0, r0, 1\n", "r0  0x00000015",
       "r0  0x0000002a", "from main+", "core 0 thread 0 waits for input from channel end 0",
       "core 1 0x00010002 channel end 0", "core 0 thread 0: watchpoint 2, result core 0: main+",
       "wrote 0x2a to", ": 0x0000002a\n", "3: rwatch result\n", "watchpoint 3, result: main+",
       "\n42\nweft: status 0 after"});
}

TEST_CASE_METHOD(Exchange, "the debugger finds a source line, and shows a trapped thread") {
  auto result = weft({"debug", "app.elf", "--system", "pair-5w", "--engine", "model"},
                     "break app.c:8 core 1 thread 0\nrun\ndis twice 2\nquit\nnot reached");
  CHECK(result.status == 0);
  check_contains(result.output, {"breakpoint 1, app.c:8 core 1 thread 0\n", "=> ", ": retsp 0\n"});

  result = weft({"debug", "app.elf", "--engine", "model", "-e", "c", "-e", "c"});
  CHECK(result.status == 1);
  check_contains(result.output, {"deadlock"});
  check_contains(result.errors, {"the program has ended"});

  compile("trap.c", "int main(int n, char** v) { return *(volatile int*)1; }");
  result = weft({"debug", "trap.elf", "--engine", "model", "-e", "c", "-e", "dis"});
  check_contains(result.output, {"unhandled trap LOAD_STORE", "=> 0x0001", " main+"});
}

TEST_CASE_METHOD(Exchange, "a bad debugger command fails a script with its line") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"frob", "unknown command `frob`"},
      {"break nowhere", "`nowhere` is no symbol"},
      {"x 0x10", "there is no RAM at 0x00000010"},
      {"core 9", "there is no core 9"},
      {"step many", "`many` is not a 32-bit number"},
      {"delete", "usage: delete NUMBER"}};
  for (const auto& [command, cause] : cases) {
    write("script", "help\n" + command + "\n");
    const auto result = weft({"debug", "app.elf", "--engine", "model", "--script", "script"});
    CHECK(result.status == 1);
    check_contains(result.errors, {"script:2: " + cause});
  }
}

// What every subcommand must leave alone, and what a run must keep when it is stopped.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/support/paths.hpp"
#include "tests/tb/harness/exchange.hpp"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

class Shell : public Workspace {
 public:
  Shell() { compile("app.c", "#include <stdio.h>\nint main(void) { puts(\"hello\"); }"); }

  // Runs a line of bash, in which `weft` is the one under test and `run` runs app.elf.
  support::ProcessResult shell(const std::string& line) const {
    return support::run_process(
        {"bash", "-o", "pipefail", "-c",
         "PATH=$0:$PATH; run() { weft run app.elf --engine model \"$@\"; }; " + line,
         build_dir() / "bin"},
        {.input = "", .capture_output = true, .capture_errors = true, .directory = path()});
  }

  void write_system(const std::string& name, std::string_view devices) const {
    write(name, fmt::format("format = 1\nnode = [{{}}]\ndevice = [{}]\n", devices));
  }

  std::map<fs::path, std::string> all_files() const {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(path())) {
      files[entry] = entry.is_regular_file() ? support::read_file(entry) : "";
    }
    return files;
  }
};

}  // namespace

TEST_CASE_METHOD(Shell, "no output overwrites an input or another output, by any name") {
  write("data", "my data");
  write("script", "continue\n");
  write("wörd s.h", "int word;");
  write("include.c", "#include \"wörd s.h\"");
  write("include.s", ".incbin \"data\"");
  write_system("plain.toml", "");
  write_system("in.toml", "{kind = 'uart', rx = '1B', input = 'data'}");
  write_system("both.toml",
               "{kind = 'uart', tx = '1A', rx = '1B', input = 'data', output = 'soft'}");
  write_system("later.toml",
               "{kind = 'ws2812', data = '1A', output = 'hard'},"
               "{kind = 'uart', rx = '1B', input = 'data'}");
  write_system("self.toml", "{kind = 'probe', signals = {a = '1A'}, output = 'self.toml'}");
  write_system("twice.toml",
               "{kind = 'ws2812', data = '1A', output = 'new'},"
               "{kind = 'uart', tx = '1B', output = 'here/new'}");
  write_system("own.toml", "{kind = 'uart', tx = '1B', output = 'new'}");
  write("names.toml", "format = 1\nnode = [{program = 'app.elf'}]");
  REQUIRE(shell("ln -s data soft; ln data hard; ln -s . here; ln -s new dangling; mkdir ram;"
                "ln -s plain.toml plain.dot; ln app.elf ram/even_low.hex")
              .status == 0);

  const auto before = all_files();
  for (const char* line : {
           "run --trace here/app.elf",
           "run --system plain.toml --stats ./plain.toml",
           "run --system in.toml --trace hard",
           "run --system both.toml",
           "run --system later.toml",
           "run --system self.toml",
           "run --system twice.toml",
           "run --system own.toml --timeline dangling",
           "run --stats new --profile here/new",
           "run --wave w.vcd --trace w.gtkw",
           "run --stats soft < data",
           "weft run --system names.toml --engine model --stats app.elf",
           "weft debug app.elf --engine model -x script --trace script",
           "weft debug app.elf --engine model -e continue --input data --stats hard",
           "weft cc app.c -o here/app.c",
           "weft cc -c include.c -o 'wörd s.h'",
           "weft cc -c app.c -MD -MF here/app.c",
           "weft cc -c include.s -o soft",
           "weft topo plain.toml -o plain.dot",
           "weft ram-image app.elf --system plain.toml -o ram",
       }) {
    const auto result = shell(line);
    CAPTURE(line, result.errors);
    CHECK(result.status != 0);
    check_contains(result.errors, {"would overwrite"});
    CHECK((all_files() == before));
  }
}

TEST_CASE_METHOD(Shell, "an output that the shell has opened is written where it stands") {
  for (const char* line : {"run -q --stats /dev/stdout >> log", "run -q --stats log >> log",
                           "run -q --stats /dev/fd/7 7>> log >> log",
                           "run -q --stats /dev/stderr --profile /dev/stdout >> log 2>&1",
                           "run -q --stats /dev/stdout | cat >> log"}) {
    write("log", "my data\n");
    CAPTURE(line);
    CHECK(shell(line).status == 0);
    CHECK(read("log").starts_with("my data\nhello\n{"));
  }
}

TEST_CASE_METHOD(Shell, "an output keeps its permissions, and a link stays a link") {
  write_system("s.toml", "{kind = 'uart', tx = '1B', output = 'device'}");
  const auto result = shell(
      "umask 022; touch private w.fst device b.elf; chmod 600 private w.fst; chmod 664 device;"
      "chmod 750 b.elf; ln -s private link; ln -s made dangling; weft cc app.c -o b.elf;"
      "run -q --system s.toml --stats link --wave w.fst --trace dangling;"
      "stat -c '%a %F' private w.fst device b.elf made link dangling");
  CHECK(result.output ==
        "hello\n600 regular file\n600 regular file\n664 regular empty file\n750 regular file\n"
        "644 regular file\n777 symbolic link\n777 symbolic link\n");
}

TEST_CASE_METHOD(Shell, "one output that cannot be written costs no other") {
  const auto result = shell("run --stats /dev/full --trace t.txt");
  CHECK(result.status == 125);
  check_contains(result.errors, {"/dev/full: cannot write"});
  CHECK(has("t.txt"));
}

TEST_CASE_METHOD(Shell, "a debugger's script that goes wrong keeps what it has recorded") {
  const std::string debug = "weft debug app.elf --engine model --trace t.txt ";
  CHECK(shell(debug + "-e nonsense").status == 1);
  CHECK(!has("t.txt"));
  CHECK(shell(debug + "-e 'break main' -e continue -e nonsense").status == 1);
  CHECK(has("t.txt"));
}

TEST_CASE_METHOD(Shell, "Ctrl-C keeps the recordings, whatever the standard streams are") {
  compile("flood.c", "#include <stdio.h>\nint main(void) { for (;;) puts(\"0123456789abcdef\"); }");
  compile("wait.c", "#include <stdio.h>\nint main(void) { puts(\"?\"); return getchar(); }");
  // The shell holds both pipes open. It reads one byte of the output, and then no more.
  const auto stop = [&](std::string_view command, std::string_view then) {
    const auto result = shell(fmt::format(
        "rm -f in out s.json w.vcd; mkfifo in out; exec 3<>in 4<>out;"
        "weft {} --engine model --stats s.json --wave w.vcd --wave-to 99 3>&- 4>&- <in >out {}"
        "; wait $!",
        command, then));
    CAPTURE(command, then, result.errors);
    CHECK(result.status == 130);
    CHECK(has("w.vcd"));
    CHECK(nlohmann::json::parse(read("s.json"))["status"] == 130);
  };
  const std::string started = "& read -n1 <&4; ";
  const std::string full = started + "dd if=/dev/zero of=out oflag=nonblock bs=1 2>/dev/null; ";
  stop("run wait.elf", started + "kill -INT $!");
  stop("run flood.elf", full + "kill -INT $!");
  stop("run flood.elf --trace /dev/stdout", "2>&1" + full + "kill -TERM $!; kill -TERM $!");
  stop("run flood.elf", full + "kill -INT $!; exec 4>&-");
}

}  // namespace weft::test

// The real `weft load`, against the Verilated board top on a pseudo-terminal.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tests/synth/simulation/boards.hpp"
#include "tools/loader/frame.hpp"

namespace weft::test {
namespace {

constexpr std::string_view kBuiltIn = R"(
  #include <print.h>
  #include <xcore/port.h>
  int main(void) {
    port_enable(XS1_PORT_8A);
    port_out(XS1_PORT_8A, 0xA5);
    printstr("built in\n");
    return 3;
  })";

// Every byte value crosses the bridge both ways, in more frames than one.
constexpr std::string_view kEcho = R"(
  #include <unistd.h>
  int main(void) {
    char bytes[64];
    for (int count; (count = read(0, bytes, sizeof bytes)) > 0;) write(1, bytes, count);
    return 7;
  })";

constexpr std::string_view kAskOtherBoard = R"(
  #include <print.h>
  #include <weft.h>
  int main(void) {
    if (weft_core_index() == 1) printintln(weft_ref_hz() / 1000000);
    weft_barrier();
    volatile int zero = 0;
    return weft_core_index() == 0 ? 100 / zero : 0;
  })";

// Core 1 does all this while its stream holds the only link, and after core 0 has returned.
constexpr std::string_view kBehindAStream = R"(
  #include <fcntl.h>
  #include <print.h>
  #include <unistd.h>
  #include <weft.h>
  #include <xcore/chanend.h>
  int main(int argc, char** argv) {
    const chanend_t c = chanend_alloc();
    chanend_set_dest(c, weft_chanend_id(0, 0));
    weft_barrier();
    if (weft_core_index() == 0) return 0;
    char text[8] = "";
    chanend_out_byte(c, 1);
    read(open(argv[1], O_RDONLY), text, sizeof text);
    chanend_out_byte(c, 2);
    printstr(text);
    chanend_out_byte(c, 3);
    return 9;
  })";

std::string board_file(const std::string& name) {
  return source_dir() / "tests/synth" / (name + ".toml");
}

// Simulated boards behind a device that `weft load` can open.
class Bench {
 public:
  Bench() : master_(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
    REQUIRE((master_ >= 0 && grantpt(master_) == 0 && unlockpt(master_) == 0));
  }
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench() { close(master_); }

  std::string compile(const std::string& name, std::string_view source) const {
    return workspace_.compile(name, source, {"-Os"});
  }

  const Workspace& workspace() const { return workspace_; }

  // The boards read their built-in program from the working directory.
  Boards& power_up(unsigned count, LineFaults faults) {
    const std::string program = compile("built_in.c", kBuiltIn);
    REQUIRE(
        workspace_.weft({"ram-image", program, "--board", board_file("bench"), "-o", "ram/00000"})
            .status == 0);
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(workspace_.path());
    boards_.emplace(count, faults);
    std::filesystem::current_path(before);
    return *boards_;
  }

  support::ProcessResult load(std::vector<std::string> arguments, std::string input = {}) {
    if (arguments.end() == std::ranges::find(arguments, "--board")) {
      arguments.insert(arguments.end(), {"--board", board_file("bench")});
    }
    arguments.insert(arguments.begin(), {"load", "--port", ptsname(master_)});
    const std::jthread cable([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) carry_bytes();
    });
    return workspace_.weft(std::move(arguments), std::move(input));
  }

 private:
  void carry_bytes() {
    std::array<std::uint8_t, 1024> bytes{};
    const ssize_t count = read(master_, bytes.data(), bytes.size());
    if (!boards_) return std::this_thread::sleep_for(std::chrono::milliseconds(10));
    if (count > 0) boards_->write(std::span(bytes).first(count));
    for (const std::uint8_t byte : boards_->read({})) {
      if (write(master_, &byte, 1) != 1) return;  // Nobody has the port open.
    }
  }

  Workspace workspace_;
  int master_;
  std::optional<Boards> boards_;
};

bool mentions(const support::ProcessResult& result, std::string_view text) {
  return result.errors.find(text) != std::string::npos;
}

TEST_CASE("a frame is escaped, and ends with its flags and CRC") {
  const loader::Frame frame{
      .tokens = {protocol::Token::data(0xE5), protocol::Token::data(1), protocol::kEnd},
      .sequence = true};
  const std::vector<std::uint8_t> bytes = loader::encode(frame);
  REQUIRE(bytes == std::vector<std::uint8_t>{0xE5, 0xE0, 0xE5, 0xE5, 0x01, 0xE5, 0x01, 0xE5, 0xF1,
                                             0x42, 0xCD});

  for (std::size_t lost = 0; lost <= bytes.size(); ++lost) {
    loader::FrameDecoder decoder;
    std::optional<loader::Frame> decoded;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      if (i != lost) decoded = decoder.take(bytes[i]);
    }
    CHECK((decoded == frame) == (lost == bytes.size()));
    CHECK(decoded.has_value() == (lost == bytes.size()));
  }
}

TEST_CASE("weft load boots a board and carries its console over a bad line") {
  const double rate_error = GENERATE(-0.02, 0.02);
  Bench bench;
  const Boards& boards =
      bench.power_up(1, {.rate_error = rate_error, .dropped = 0.001, .damaged = 0.0005});
  std::string input;
  for (unsigned i = 0; i < 600; ++i) input += static_cast<char>(i * 7);

  const support::ProcessResult result = bench.load({bench.compile("echo.c", kEcho)}, input);
  CAPTURE(result.errors);
  CHECK(result.status == 7);
  CHECK(result.output == input);
  CHECK(boards.faults_made() > 3);
}

TEST_CASE("a program in the bitstream runs by itself, and weft load can attach to it") {
  Bench bench;
  Boards& boards = bench.power_up(1, {});
  while (boards.cycles() < 20'000) boards.read({});
  CHECK(boards.leds() == 0xA5);
  CHECK(boards.wifi_gpio0());

  const support::ProcessResult result = bench.load({"--attach", bench.compile("same.c", kBuiltIn)});
  CHECK(result.output == "built in\n");
  CHECK(result.status == 3);
}

TEST_CASE("weft load resets and boots a second board through the first, and reports a trap") {
  Bench bench;
  bench.power_up(2, {});
  const support::ProcessResult result =
      bench.load({"--board", board_file("bench-pair"), bench.compile("pair.c", kAskOtherBoard)});
  CHECK(result.output == "5\n");
  CHECK(result.status == 121);
  CHECK(mentions(result, "ARITHMETIC on core 0 thread 0 at main"));
}

TEST_CASE("weft load serves arguments, files, text and a status past an open stream") {
  Bench bench;
  bench.power_up(2, {});
  bench.workspace().write("data", "stored");
  const support::ProcessResult result =
      bench.load({"--board", board_file("bench-pair"), bench.compile("b.c", kBehindAStream),
                  "--files", ".", "--", "data"});
  CAPTURE(result.errors);
  CHECK(result.output == "stored");
  CHECK(result.status == 9);
}

TEST_CASE("the minimal board is booted through its serial line, and reads, divides and prints") {
  const Workspace workspace;
  const std::string board = board_file("bench-minimal");
  const std::string program = workspace.compile("share.c", R"(
    #include <stdio.h>
    int main(void) {
      printf("%d each\n", 84 / (getchar() - '0'));
      return 5;
    })",
                                                {"-Os", "-mno-div"});
  // The bitstream's own program, which the loader replaces.
  const std::string idle = workspace.compile("idle.c", "int main(void) { for (;;) continue; }");
  REQUIRE(workspace.weft({"ram-image", idle, "--board", board, "-o", "ram/00000"}).status == 0);
  const auto result =
      support::run_process({build_dir() / "bin/run_Vminimal", board, program},
                           {.input = "7", .capture_output = true, .directory = workspace.path()});
  CHECK(result.output.starts_with("12 each\n"));
  CHECK(result.status == 5);
}

TEST_CASE("weft load says what is missing") {
  Bench bench;
  const std::string program = bench.compile("echo.c", kEcho);
  const auto fails_with = [&](std::vector<std::string> arguments, std::string_view text) {
    const support::ProcessResult result = bench.load(std::move(arguments));
    CAPTURE(result.errors);
    CHECK(result.status == 1);
    CHECK(mentions(result, text));
  };
  fails_with({program, "--board", "ulx4"}, "a board (colorlight-i5, orangecrab");
  fails_with({program}, "no Weft board answers");
  bench.power_up(1, {});
  fails_with({program, "--board", board_file("bench-pair")},
             "no answer while looking for node 1, in 3 attempts");
}

}  // namespace
}  // namespace weft::test

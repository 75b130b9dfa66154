#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/support/paths.hpp"
#include "tests/tb/harness/exchange.hpp"

using nlohmann::json;
using weft::test::check_contains;
using weft::test::Exchange;

TEST_CASE_METHOD(Exchange, "the checker stops on each planted fault") {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
      {"register@4950", {"on node 0, core 0 thread 0, in ", "app.c:"}},
      {"store@4950", {"on node 0, core 0 thread 0, in main"}},
      {"token@4950:1", {"on node 1"}},
      {"wire@4950", {"on node 0", "link 0"}}};
  for (const auto& [fault, words] : cases) {
    CAPTURE(fault);
    const auto result = run({"--plant", fault});
    CHECK(result.status == 123);
    CHECK(result.output.empty());
    check_contains(result.errors, {"mismatch at cycle "});
    check_contains(result.errors, words);
  }
  run_to_the_end({"--plant", "register@4950", "--engine", "rtl"});

  const auto too_late = run({"--plant", "register@99999999"});
  CHECK(too_late.status == 125);
  check_contains(too_late.errors, {"nothing to spoil"});
}

TEST_CASE_METHOD(Exchange, "bad input gets one message and status 125, and leaves no file") {
  write("short.elf", read("app.elf").substr(0, 200));
  write("small.toml", "format = 1\n[[node]]\nram_kb = 16\n");
  compile("big.c", "char big[20000] = {1}; int main(int n, char** v) { return big[n]; }");
  const std::string foreign = weft::test::build_dir() / "bin/weft";
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"short.elf"}, "short.elf: "},
      {{foreign}, foreign + ": "},
      {{"app.c"}, "app.c: "},
      {{"missing.elf"}, "missing.elf: "},
      {{}, "no program"},
      {{"big.elf", "--system", "small.toml"}, "bytes too large for the 16384 bytes of RAM"},
      {{"app.elf", "--system", "ring-4"}, "ring-4"},
      {{"app.elf", "--engine", "fast"}, "fast"},
      {{"app.elf", "--max-cycles", "-1"}, "--max-cycles"},
      {{"app.elf", "--max-cycles", "1e6"}, "`1e6` is not a whole number"},
      {{"app.elf", "--frobnicate"}, "--frobnicate"},
      {{"app.elf", "--wave", "out.png"}, ".fst or .vcd"},
      {{"app.elf", "--wave", "out.vcd", "--wave-nodes", "1"}, "no node 1"},
      {{"app.elf", "--wave", "out.vcd", "--wave-from", "9", "--wave-to", "9"}, "--wave-to"},
      {{"app.elf", "--trace", "nowhere/out.txt"}, "nowhere/out.txt: "},
      {{"app.elf", "--trace", "app.elf"}, "app.elf"},
      {{"app.elf", "--plant", "register"}, "@CYCLE"},
      {{"app.elf", "--plant", "edge@-1"}, "@CYCLE"},
      {{"app.elf", "--plant", "wire@5", "--engine", "model"}, "faults act on the RTL"}};
  const auto files = [&] { return std::distance(std::filesystem::directory_iterator(path()), {}); };
  const auto files_before = files();
  for (auto [arguments, cause] : cases) {
    arguments.insert(arguments.begin(), {"run", "--stats", "out.json"});
    const auto result = weft(arguments);
    CAPTURE(arguments, result.errors);
    CHECK(result.status == 125);
    CHECK(result.output.empty());
    CHECK(std::count(result.errors.begin(), result.errors.end(), '\n') == 1);
    check_contains(result.errors, {cause});
    CHECK(files() == files_before);
  }
}

TEST_CASE_METHOD(Exchange, "the statistics agree between engines, and all is checked") {
  run_to_the_end({"--stats", "check.json"});
  run_to_the_end({"--stats", "rtl.json", "--engine", "rtl"});
  run_to_the_end({"--stats", "model.json", "--engine", "model"});
  const json check = json::parse(read("check.json"));
  const json rtl = json::parse(read("rtl.json"));
  const json model = json::parse(read("model.json"));

  CHECK(check["instructions"] > 1000);
  CHECK(check["tokens"] >= 10);
  CHECK(check["checked_instructions"] == check["instructions"]);
  CHECK(check["checked_tokens"] == check["tokens"]);
  CHECK(rtl["checked_instructions"] == 0);
  CHECK(rtl["cores"] == check["cores"]);
  CHECK(rtl["links"] == check["links"]);
  CHECK(model["tokens"] == check["tokens"]);
  CHECK(model["links"][0]["tokens"] == check["links"][0]["tokens"]);
  CHECK(check["links"][0]["transitions"] >= 4 * check["links"][0]["tokens"].get<int>());
  for (const json& core : check["cores"]) {
    int slots = 0;
    for (const json& count : core["slots"]) slots += count.get<int>();
    CHECK(slots == core["cycles"]);
  }
}

TEST_CASE_METHOD(Exchange, "host threads and skipped idle cycles change no event of a run") {
  write("rough.toml", R"(format = 1
node = [{mhz = 100}, {mhz = 83}, {mhz = 91}, {mhz = 97}]
link = [{nodes = [0, 1], delay_ns = 35, skew_ns = 3, jitter_ns = 2},
        {nodes = [1, 2], code = "2w", delay_ns = 90}, {nodes = [2, 3], delay_ns = 24}])");
  const auto trace_with = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"--system", "rough.toml", "--seed", "5", "--trace", "t.txt",
                                     "--stats", "s.json"});
    run_to_the_end(options);
    return read("t.txt");
  };
  const auto evaluated = [&] { return json::parse(read("s.json"))["evaluated_cycles"].get<int>(); };
  const std::string every_cycle = trace_with({"--jobs", "1", "--simulate-idle"});
  const int all_cycles = evaluated();
  CHECK((trace_with({"--jobs", "1"}) == every_cycle));
  CHECK(evaluated() < all_cycles * 7 / 8);
  CHECK((trace_with({"--jobs", "3"}) == every_cycle));
  CHECK((trace_with({"--seed", "6"}) != every_cycle));
}

TEST_CASE("power-up state changes nothing on one node") {
  const weft::test::Workspace workspace;
  workspace.compile("app.c", "#include <print.h>\nint main(void) { printintln(42); }");
  std::string first;
  for (const char* seed : {"1", "2", "3", "4"}) {
    REQUIRE(workspace.weft({"run", "app.elf", "--seed", seed, "--trace", "t.txt"}).output ==
            "42\n");
    if (first.empty()) first = workspace.read("t.txt");
    CHECK((workspace.read("t.txt") == first));
  }
}

TEST_CASE("slots that a burst thread loses to another's event are put down to a resource") {
  const weft::test::Workspace workspace;
  workspace.compile("app.s", R"(
    .globl _start
    _start: getr r0, 4; ldap r11, busy; init t[r0]:pc, r11; start t[r0]
            getr r0, 1; setc res[r0], 9; ldap r11, fired; setv res[r0], r11; eeu res[r0]
    fired:  in r1, res[r0]; ldc r2, 50; add r1, r1, r2; setd res[r0], r1; waiteu
    busy:   setsr 0x1000
    again:  add r1, r1, 1; add r2, r2, 1; add r3, r3, 1; bu again)",
                    {"-nostdlib"});
  const std::string seed = GENERATE("1", "2", "3", "4");
  workspace.weft({"run", "app.elf", "--seed", seed, "--max-cycles", "2000", "--stats", "s.json"});
  const auto slots = nlohmann::json::parse(workspace.read("s.json"))["cores"][0]["slots"];
  CHECK(slots["resource"] == 135);
  CHECK(slots["branch"] == 6);
}

TEST_CASE("RAM that was never loaded holds no flags") {
  const weft::test::Workspace workspace;
  // A zero halfword is `stw r0, r0[0]`, so this burst thread runs on through empty RAM.
  workspace.compile("app.s", ".globl _start\n_start: setsr 0x1000\nldap r11, _start\nmov r0, r11\n",
                    {"-nostdlib"});
  std::string first;
  for (const char* seed : {"1", "2", "3"}) {
    REQUIRE(
        workspace
            .weft({"run", "app.elf", "--seed", seed, "--max-cycles", "3000", "--trace", "t.txt"})
            .status == 124);
    if (first.empty()) first = workspace.read("t.txt");
    CHECK((workspace.read("t.txt") == first));
  }
}

TEST_CASE_METHOD(Exchange, "a cut and a reset are simulated in lock step") {
  const std::string pair = "format = 1\nnode = [{}, {mhz = 97}]\nlink = [{nodes = [0, 1]}]\n";
  write("cut.toml", pair + "fault = [{kind = 'cut', node = 1, at = 100, cycles = 9000}]");
  auto result = run({"--system", "cut.toml", "--max-cycles", "8000", "--stats", "s.json"});
  CHECK(result.status != 0);
  CHECK(result.status != 123);
  CHECK(json::parse(read("s.json"))["links"][1]["tokens"] == 0);

  write("reset.toml", pair + "fault = [{kind = 'reset', node = 1, at = 600, cycles = 50}]");
  run_to_the_end({"--system", "reset.toml", "--trace", "t.txt"});
  const std::string trace = read("t.txt");
  const std::string first_instruction = " core 1 thread 0 0x00010000 ";
  CHECK(trace.find(first_instruction) != trace.rfind(first_instruction));
}

TEST_CASE_METHOD(Exchange, "the trace and the profile show what ran") {
  for (const char* engine : {"model", "rtl", "check"}) {
    run_to_the_end({"--engine", engine, "--trace", "t.txt", "--profile", "p.txt"});
    check_contains(read("t.txt"),
                   {"twice: shl r0, r0, 1 ; r0=0x2a\n", "]=0x0000002a\n", " paused\n"});
    const std::string profile = read("p.txt");
    const std::string core_1 = profile.substr(profile.find("core 1 thread 0"));
    check_contains(core_1, {"            0            2  twice\n"});
    const size_t row = core_1.rfind('\n', core_1.find("  receive\n"));
    unsigned cycles = 0;
    unsigned waiting = 0;
    REQUIRE(std::sscanf(core_1.c_str() + row, "%u %*f%% %u", &cycles, &waiting) == 2);
    CHECK(waiting > 800);
    CHECK(cycles - waiting < 40);
  }
  check_contains(read("t.txt"), {"node 0 link 0 sent HELLO\n", "core 1 chanend 0 received D15\n"});
  check_contains(weft({"run", "app.elf", "--profile", "--system", "pair-5w"}).errors,
                 {"  twice\n"});
}

TEST_CASE_METHOD(Exchange, "the timeline has an arrow from each packet's sender to its receiver") {
  for (const char* engine : {"model", "rtl"}) {
    run_to_the_end({"--engine", engine, "--timeline", "t.json"});
    const json events = json::parse(read("t.json"))["traceEvents"];
    const auto find = [&](const auto& test) {
      const auto found = std::find_if(events.begin(), events.end(), test);
      REQUIRE(found != events.end());
      return *found;
    };
    const json start = find([](const json& event) {
      return event["ph"] == "s" && event["args"]["tokens"] == "D00 D00 D00 D2A END";
    });
    const json end =
        find([&](const json& event) { return event["ph"] == "f" && event["id"] == start["id"]; });
    CHECK(start["pid"] == 2);
    CHECK(end["pid"] == 1);
    const json slice = find([&](const json& event) {
      return event["ph"] == "X" && event["tid"] == end["tid"] && event["ts"] <= end["ts"] &&
             event["ts"].get<double>() + event["dur"].get<double>() >
                 end["ts"].get<double>() + 1e-7;
    });
    CHECK(slice["name"] == "receive");
  }
}

#include "tools/toolchain/timing/timing.hpp"

#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tests/tools/toolchain/timing_helpers.hpp"

namespace weft::toolchain::testing {
namespace {

// "best..worst" in instructions from the label `from` to the label `to`, or the refusal.
std::string instructions_between(const std::string& source,
                                 const std::map<std::string, Repeats>& bounds) {
  const Image image = assemble_program(source);
  TimingQuery query{value_of(image, "from"), {value_of(image, "to")}};
  for (const auto& [label, repeats] : bounds) query.facts.bounds[value_of(image, label)] = repeats;
  const std::optional<Duration> time = measure_time(ControlFlow(image), query);
  if (!time) return "no path";
  if (!time->problem.empty()) return time->problem;
  return fmt::format("{}..{}", time->best / WEFT_PERIOD, time->worst / WEFT_PERIOD);
}

std::string loop_mark(std::string_view kind, std::string_view name, unsigned most) {
  return fmt::format(".timing loop_{}, {}, \"a.s\", 1, cycles, {}, -1;", kind, name, most);
}

}  // namespace

TEST_CASE("the RTL meets the timing bound exactly on the worst path") {
  struct Case {
    unsigned neighbours;
    bool divides, fixed_slots, meets_best, meets_worst;
    unsigned pace = kNoPace;
  };
  // With eight threads the best time needs one to pause, and the worst time of a divide needs every
  // other thread to come to the divider just before it.
  const Case test =
      GENERATE(Case{0, true, false, true, true}, Case{6, false, false, true, true},
               Case{7, false, false, false, true}, Case{0, true, true, true, true},
               Case{7, true, true, true, true}, Case{7, true, false, false, false},
               Case{4, true, false, true, true, 2}, Case{6, true, false, true, true, 4},
               Case{7, true, false, true, true, 8});
  CAPTURE(test.neighbours, test.divides, test.fixed_slots, test.pace);
  const test::Workspace workspace;
  const std::string program = workspace.compile(
      "work.c", support::read_file(test::source_dir() / "tests/tools/toolchain/timed_work.c"),
      {fmt::format("-DNEIGHBOURS={}", test.neighbours), fmt::format("-DDIVIDES={:d}", test.divides),
       fmt::format("-DFIXED_SLOTS={:d}", test.fixed_slots), fmt::format("-DPACE={}", test.pace)});
  REQUIRE(workspace.weft({"run", program, "--engine", "rtl", "--trace", "trace"}).status == 0);

  const Image image = load_image(workspace.path(program));
  TimingQuery query{.from = value_of(image, "begin"),
                    .ends = {value_of(image, "end")},
                    .facts = {.bounds = {{value_of(image, "round"), {1, 2}}}},
                    .schedule = {test.pace, test.neighbours + 1}};
  if (test.fixed_slots) query.schedule = {kNoPace, std::nullopt, WEFT_MAX_THREADS};
  const Duration bound = measure_time(ControlFlow(image), query).value();
  const Duration seen = observed_time(workspace.read("trace"), query.from, value_of(image, "end"));
  CAPTURE(bound.best, seen.best, seen.worst, bound.worst);
  CHECK(seen.best < seen.worst);
  CHECK((test.meets_best ? seen.best == bound.best : seen.best >= bound.best));
  CHECK((test.meets_worst ? seen.worst == bound.worst : seen.worst <= bound.worst));
}

TEST_CASE("the timing analysis finds the shortest and the longest path") {
  struct Case {
    std::string source;
    std::map<std::string, Repeats> bounds;
    std::string expected;
  };
  const std::string nested =
      "from: nop; outer: nop; inner: nop; bt r0, inner; bt r1, outer; to: freet";
  const std::string top_tested = "from: bf r0, to; body: nop; nop; bu from; to: freet";
  const std::string entry = loop_mark("entry", "a", 4), round = loop_mark("round", "a", 4);
  const std::string unbounded =
      "cannot bound the time at 0x10002, again: a loop; say how often it runs with WEFT_BOUNDED or "
      "--bound again+0x0=N";
  const std::vector<Case> cases{
      {"from: nop; bt r0, to; nop; nop; to: freet", {}, "2..4"},
      {"from: bru r0; .jmptable 1f, to, 2f; 1: nop; to: freet; .space 200; 2: nop; bu to",
       {},
       "2..5"},
      {"from: bl f; bl f; to: freet; f: bt r0, 1f; nop; 1: retsp 0", {}, "6..8"},
      {"from: bl f; bl g; f: retsp 0; g: nop; to: retsp 0", {}, "4..4"},
      {"bl f; bl g; bl f; nop; bl g\n" + function("f", "from: retsp 0") +
           function("g", "to: retsp 0"),
       {},
       "2..3"},
      {nested, {{"outer", {3, 3}}, {"inner", {2, 5}}}, "19..37"},
      {top_tested, {{"body", {0, 10}}}, "1..41"},
      {top_tested, {{"from", {11, 11}}}, "41..41"},
      {top_tested, {{"body", {0, 0}}}, "1..1"},
      // One round of an endless loop, and a start in the middle of a counted one.
      {"1: nop; from: to: bt r0, 1b; nop; bu 1b", {}, "2..4"},
      {"head: nop; from: nop; bt r0, head; to: freet", {{"head", {0, 4}}}, "2..14"},
      // What cannot be bounded does not matter on a path that never arrives.
      {"from: bt r0, to; bla r1; 1: in r0, res[r0]; bu 1b; to: freet", {}, "1..1"},
      {nested,
       {{"inner", {1, 1}}},
       "cannot bound the time at 0x10002, outer: a loop; say how often it runs with WEFT_BOUNDED "
       "or --bound "
       "outer+0x0=N"},
      {nested,
       {{"outer", {1, 1}}},
       "cannot bound the time at 0x10004, inner: a loop; say how often it runs with WEFT_BOUNDED "
       "or --bound "
       "inner+0x0=N"},
      {"from: bt r0, 1f; side: nop; 1: bt r1, from; to: freet",
       {{"side", {0, 3}}},
       "cannot bound the time at 0x10000, from: a loop; say how often it runs with WEFT_BOUNDED or "
       "--bound "
       "from+0x0=N"},
      {top_tested,
       {{"from", {0, 1}}, {"body", {0, 1}}},
       "cannot bound the time at 0x10000, from: this loop has more than one bound"},
      {"from: nop; in r0, res[r1]; to: freet",
       {},
       "cannot bound the time at 0x10002, from+0x2: in may wait; say for how long with --wait "
       "from+0x2=CYCLES"},
      {"from: bla r0; to: freet",
       {},
       "cannot bound the time at 0x10000, from: a call through a pointer whose targets are not "
       "known"},
      {function("f", "from: bau r0; to: retsp 0"),
       {},
       "cannot bound the time at 0x10000, f: where bau leads is not known"},
      {"from: bl f; to: freet; f: bt r0, 1f; bl f; 1: retsp 0",
       {},
       "cannot bound the time at 0x10006, f+0x2: the calls are recursive, or nest too deeply"},
      {"from: bt r0, to; bau r0; other: nop; to: freet",
       {},
       "cannot bound the time at 0x10002, from+0x2: where bau leads is not known"},
      {"to: nop; from: freet", {}, "no path"},
      {"from: bl f; freet; f: bf r0, to; bl f; retsp 0; to: retsp 0",
       {},
       "cannot bound the time at 0x10006, f+0x2: the calls are recursive, or nest too deeply"},
      {"from: setsr 0x1000; to: freet",
       {},
       "cannot bound the time at 0x10000, from: the thread changes its class or its pace"},
      // Pointers that can be followed, and one to which a number is added.
      {"from: ldap r11, f; bt r0, 1f; ldap r11, g; 1: bla r11; to: freet\n" +
           function("f", "retsp 0") + function("g", "nop; nop; retsp 0"),
       {},
       "4..7"},
      {"from: ldap r11, 1f; bau r11; nop; 1: nop; to: freet", {}, "3..3"},
      {"from: ldap r11, to; add r11, r11, r0; bau r11; to: freet",
       {},
       "cannot bound the time at 0x10004, from+0x4: where bau leads is not known"},
      // A loop that counts to a constant, by a number or by a pointer, needs no bound.
      {"from: ldc r0, 5; 1: sub r0, r0, 1; bt r0, 1b; to: freet", {}, "11..11"},
      {"from: ldc r1, 12; bl f; to: freet\n" +
           function("f", "add r1, r0, r1; 1: add r0, r0, 4; eq r2, r0, r1; bf r2, 1b; retsp 0"),
       {},
       "13..13"},
      // A mark and a label can have one address, in either order.
      {"from: nop;" + entry + "1:" + round + "nop; bt r0, 1b; to: freet", {}, "3..9"},
      {"from: nop;" + entry + "1:" + round + "nop;" + round + "bt r0, 1b; to: freet", {}, "3..5"},
      {"from: nop;" + entry + round + "again: nop; bt r0, again; to: freet", {}, unbounded},
      {"from: nop; again:" + entry + round + "nop; bt r0, again; to: freet", {}, unbounded},
      {"from: nop;" + entry + "again: bt r1, 1f;" + round + "1: bt r0, again; to: freet",
       {},
       unbounded},
      {"from: nop;" + entry + "again: bru r1; .jmptable 1f, 2f; .space 200; 1:" + round +
           "2: bt r0, again; to: freet",
       {},
       unbounded},
  };
  for (const Case& test : cases) {
    CAPTURE(test.source);
    CHECK(instructions_between(test.source, test.bounds) == test.expected);
  }
}

TEST_CASE("while events are enabled, arming one costs more and any instruction can be the last") {
  const Image image = assemble_program(
      "ldap r11, event; setv res[r0], r11; from: eeu res[r0]; setsr 1; eeu res[r1]; mul r0, r0, r0;"
      "clrsr 1; after: freet; event: freet");
  const auto worst_time_to = [&](const char* label) {
    const TimingQuery query{value_of(image, "from"), {value_of(image, label)}, false, {}, {2}};
    return measure_time(ControlFlow(image), query).value().worst;
  };
  CHECK(worst_time_to("after") == 4 + 8 + 8 + 2 + 8);
  CHECK(worst_time_to("event") == 4 + 8 + 8 + 2 + 8);
}

TEST_CASE("weft timing reads places and waits, and fails above its limit") {
  const test::Workspace workspace;
  const std::string program = workspace.compile(
      "a.s", "a: in r0, res[r1]\nb: sub r0, r0, 1\nbt r0, b\nout res[r1], r0\nretsp 0",
      {"-nostdlib", "-g"});
  const auto timing = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"timing", "--bound", "a.s:3=2..10", program});
    const auto result = workspace.weft(arguments);
    return fmt::format("{}{}", result.output, result.status == 0 ? "" : result.errors);
  };
  CHECK(timing({"--from", "b", "--to", "b+4", "--limit", "140"}) ==
        "best: 28 cycles\nworst: 140 cycles\n");
  CHECK(timing({"--from", "0x10002", "--to", "a.s:4", "--threads", "8", "--limit", "159"}) ==
        "best: 28 cycles\nworst: 160 cycles\na.elf: the limit of 159 cycles can be missed by 1\n");
  CHECK(timing({"--from", "a", "--wait", "a=100", "--wait", "all=5", "--fixed-slots"}) ==
        "best: 56 cycles\nworst: 289 cycles\n");
  CHECK(timing({"--from", "c"}) ==
        "a.elf: no symbol 'c'; it may have been inlined, or dropped as unused\n");
  CHECK(timing({"--from", "a+1"}) == "a.elf: no instruction starts at 0x10001, a+0x1 (a.s:1)\n");
  CHECK(timing({"--from", "a", "--bound", "b=3..2"}) ==
        "a.elf: --bound takes PLACE=MOST or PLACE=LEAST..MOST, not 'b=3..2'\n");
}

}  // namespace weft::toolchain::testing

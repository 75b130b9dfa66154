// The marks of <weft/timing.h>, and which threads run the code, as a user of `weft timing` sees
// them.
#include <random>

#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tests/tools/toolchain/timing_helpers.hpp"

namespace weft::toolchain::testing {
namespace {

using Catch::Matchers::Contains;

constexpr std::string_view kTimingPrelude =
    "#include <string.h>\n#include <weft.h>\n#include <weft/timing.h>\n#include <xcore/channel.h>\n"
    "#include <xcore/hwtimer.h>\n#include <xcore/parallel.h>\n#include <xcore/select.h>\n"
    "#include <xcore/interrupt.h>\n#include <setjmp.h>\n#include <stdio.h>\n"
    "#define APART __attribute__((noinline))\nvolatile unsigned sink;\n#line 1\n";

std::string compile_timed(const test::Workspace& workspace, const std::string& source,
                          std::vector<std::string> options = {}) {
  return workspace.compile("a.c", std::string(kTimingPrelude) + source, std::move(options));
}

// The number that follows `words` in the text.
int64_t number_after(const std::string& text, const std::string& words) {
  REQUIRE_THAT(text, Contains(words));
  return std::stoll(text.substr(text.find(words) + words.size()));
}

// The most cycles from one label to another on the model, whose time is that of the RTL.
int64_t slowest_run(const test::Workspace& workspace, const std::string& program, const char* from,
                    const char* to) {
  REQUIRE(workspace.weft({"run", program, "--engine", "model", "--trace", "trace"}).status == 0);
  const Image image = load_image(workspace.path(program));
  return observed_time(workspace.read("trace"), value_of(image, from), value_of(image, to)).worst;
}

// Statements on x, an input, and on y. Every loop can run as often as its bound says.
class RandomStatements {
 public:
  explicit RandomStatements(unsigned seed) : random_(seed) {}

  std::string block(unsigned depth) {
    std::string text = "{\n";
    for (unsigned count = 1 + below(3); count > 0; --count) {
      text += (depth > 0 && below(4) != 0 ? compound(depth - 1) : simple()) + "\n";
    }
    return text + "}";
  }

 private:
  unsigned below(unsigned limit) { return random_() % limit; }
  std::string bits(unsigned mask) { return fmt::format("(x >> {} & {})", below(8), mask); }

  std::string simple() {
    const std::array<std::string, 7> choices{
        "sink = y;",
        "y = y * sink + 3;",
        "y += words[y & 7];",
        "y = helper(x, y);",
        fmt::format("y = functions[{}](x, y);", bits(1)),
        fmt::format("memcpy(bytes + {}, words, {});", bits(1), 9 + below(20)),
        below(4) == 0 ? "y /= sink | 1;" : ";"};
    return choices[below(choices.size())];
  }

  std::string compound(unsigned depth) {
    const std::array<std::string, 4> pragmas{"", R"(_Pragma("unroll"))", R"(_Pragma("unroll 2"))",
                                             R"(_Pragma("nounroll"))"};
    const std::string& pragma = pragmas[below(pragmas.size())];
    const std::string first = bits(1), choice = bits(3), body = block(depth);
    switch (below(6)) {
      case 0:
        return fmt::format("if {} {} else {}", first, body, block(depth));
      case 1:
        return fmt::format(
            "switch {} {{ case 0: {} case 1: sink = 1; break; case 2: y ^= sink; break; "
            "case 3: sink = y; }}",
            choice, body);
      case 2:
        return fmt::format("WEFT_BOUNDED(3, {} for (unsigned i = 0; i < {}; i++)) {}", pragma,
                           choice, body);
      case 3:
        return fmt::format("WEFT_BOUNDED(2, {} for (int i = 0; i < 2; i++)) {}", pragma, body);
      case 4:
        return fmt::format(
            "{{ unsigned n = {}; WEFT_BOUNDED(4, {} do) {{ if (!{}) continue; {} }} while (n--); "
            "}}",
            choice, pragma, first, body);
      default:
        return fmt::format(
            "{{ unsigned n = {}; WEFT_BOUNDED(4, while (1)) {{ {} if (!n--) break; }} }}", choice,
            body);
    }
  }

  std::mt19937 random_;
};

}  // namespace

TEST_CASE("no run of a random program takes longer than its proved deadline") {
  const unsigned seed = GENERATE(range(0U, 14U));
  const std::array<std::string, 7> levels{"-O0", "-O1", "-O2", "-O3", "-Os", "-Oz", "-flto"};
  const unsigned pace = std::array{0, 2, 4, 8}[seed % 4];
  const std::string source = fmt::format(R"(
unsigned words[8];
char bytes[40];
static unsigned helper(unsigned x, unsigned y) {{
  WEFT_BOUNDED(3, for (x &= 3; x != 0; x--)) y += sink;
  return y;
}}
static unsigned twice(unsigned x, unsigned y) {{ return helper(x >> 2, helper(x, y)); }}
unsigned (*functions[2])(unsigned, unsigned) = {{helper, twice}};
APART void work(unsigned x) {{ unsigned y = x; {} sink = y; }}
APART void measure(unsigned x) {{
  WEFT_DEADLINE(all, WEFT_CYCLES(10000000));
  asm volatile("begin:");
  work(x);
  asm volatile("end: nop");
  WEFT_DEADLINE_END(all);
}}
int main(void) {{
  weft_become_timed();
  if (!weft_set_pace({})) return 1;
  measure(0);
  for (unsigned i = 0, x = ~0u; i < 6; i++, x = x * 1103515245 + 12345) measure(x);
}})",
                                         RandomStatements(seed).block(3), pace);
  CAPTURE(seed, source);
  const test::Workspace workspace;
  const std::string program = compile_timed(workspace, source, {"-O2", levels[seed % 7], "-w"});
  const auto proof = workspace.weft({"timing", program, "--threads", "1"});
  CAPTURE(proof.errors);
  REQUIRE(proof.status == 0);
  const int64_t seen = slowest_run(workspace, program, "begin", "end");
  const int64_t bound = number_after(proof.output, "at most ");
  CHECK(seen <= bound);
  CHECK(bound < 8 * seen + 100);
}

TEST_CASE("a loop's bound changes no instruction, and bounds no other loop") {
  const std::string source = R"(
int scale;
APART int dot(const int* a, int n) {
  int sum = 0;
  BOUNDED(32, for (int i = 0; i < n; i++)) sum += a[i] * scale;
  return sum;
}
APART void outer(void) {
  while (sink) BOUNDED(2, _Pragma("unroll") for (int i = 0; i < 2; i++)) sink = i;
}
void unused(void) { WEFT_DEADLINE(a, WEFT_NS(1)); sink = 1; WEFT_DEADLINE_END(a); }
int main(void) { weft_become_timed(); scale = sink; outer(); return dot(&scale, sink); })";
  const test::Workspace workspace;
  const auto bytes_with = [&](const std::string& definition) {
    return load_image(workspace.path(compile_timed(workspace, source, {"-O2", definition}))).bytes;
  };
  const std::vector<uint8_t> plain = bytes_with("-DBOUNDED(most, loop)=loop");
  CHECK((bytes_with("-DBOUNDED=WEFT_BOUNDED") == plain));
  CHECK(workspace.weft({"timing", "a.elf", "--from", "dot"}).status == 0);
  CHECK_THAT(workspace.weft({"timing", "a.elf", "--from", "outer"}).errors, Contains("a loop;"));
  CHECK(workspace.weft({"timing", "a.elf"}).output == "a.elf states no deadline.\n");
}

TEST_CASE("a bound below what a loop plainly runs is refused") {
  const test::Workspace workspace;
  const auto errors_with = [&](const std::string& loop) {
    const std::string source =
        "int main(void) { weft_become_timed(); WEFT_DEADLINE(a, WEFT_CYCLES(9000));" + loop +
        " WEFT_DEADLINE_END(a); }";
    return workspace.weft({"timing", compile_timed(workspace, source)}).errors;
  };
  CHECK_THAT(errors_with("WEFT_BOUNDED(49, for (int i = 0; i < 50; i++)) sink++;"),
             Contains("the loop at a.c:1 always runs more often than its bound of 49"));
  CHECK(errors_with("WEFT_BOUNDED(50, for (int i = 0; i < 50; i++)) sink++;").empty());
  CHECK(errors_with("WEFT_BOUNDED(2, for (int i = 0; i < 50; i++)) if (sink) break;").empty());
}

TEST_CASE("the library's arithmetic, and copies of a constant size, have bounds that hold") {
  const test::Workspace workspace;
  const std::string program = compile_timed(workspace, R"(#include <math.h>
volatile float f = 0x1p-149f;
volatile double d = 0x1p-1074;
volatile long long l = -1;
char bytes[200];
struct { int words[25]; } from, to;
int main(void) {
  if (!weft_set_pace(2)) return 1;
  WEFT_DEADLINE(all, WEFT_CYCLES(1000000));
  asm volatile("begin:");
  f = sqrtf(f), d = sqrt(d), d = fma(d, d, d) / f, f = expf(logf(f)) / l;
  d = __builtin_powi(d, INT_MIN + sink), f = __builtin_powif(f, INT_MIN + sink);
  l = l * l % (l - 1) / (unsigned long long)l;
  memset(bytes + sink, 1, 100), memmove(bytes + sink, bytes + 3, 100), to = from;
  asm volatile("end: nop" ::: "memory");
  WEFT_DEADLINE_END(all);
})",
                                            {GENERATE("-O2", "-mno-div")});
  const auto proof = workspace.weft({"timing", program});
  CAPTURE(proof.errors);
  REQUIRE(proof.status == 0);
  CHECK(slowest_run(workspace, program, "begin", "end") <= number_after(proof.output, "at most "));
}

TEST_CASE("a deadline is proved for the threads that can run it") {
  // Each of these functions is run in another way. Its deadline has its name.
  std::string source;
  for (const char* name : {"first_job", "other_job", "by_pointer", "after_job", "paced", "refused",
                           "may_stay", "async", "interrupted", "handler", "jumped", "restored"}) {
    source += fmt::format(
        "APART void {0}(void* p) {{ WEFT_DEADLINE({0}, WEFT_CYCLES(20)); asm volatile(\"nop; nop; "
        "nop\");"
        " WEFT_DEADLINE_END({0}); }}\n",
        name);
  }
  source += R"(
void (*volatile pointer)(void*) = by_pointer;
static jmp_buf buffer;
DEFINE_INTERRUPT_CALLBACK(group, on_timer, data) { handler(data); }
APART int go_fast(unsigned pace) { return weft_set_pace(pace); }
void leader(void* p) { first_job(p); pointer(p); weft_become_timed(); }
void careless(void* p) { weft_set_pace(4); may_stay(p); }
int main(void) {
  static uint32_t stack[32];
  run_async(async, 0, stack_base(stack, 32));
  PAR_FUNCS(PFUNC(leader, 0), PFUNC(other_job, 0), PFUNC(careless, 0));
  puts("The runtime masks interrupts while it prints.");
  after_job(0);
  triggerable_setup_interrupt_callback(sink, 0, INTERRUPT_CALLBACK(on_timer));
  interrupt_unmask_all();
  interrupted(0);
  interrupt_mask_all();
  weft_become_burst();
  if (go_fast(2)) paced(0); else refused(0);
  weft_become_timed();
  weft_set_pace(0);
  restored(0);
  if (setjmp(buffer)) { jumped(0); return 0; }
  weft_become_burst();
  longjmp(buffer, 1);
})";
  const test::Workspace workspace;
  const std::string program = compile_timed(workspace, source, {"-O2"});
  const auto result = workspace.weft({"timing", program});
  CHECK(result.status == 1);
  CHECK(result.output == "a.c:5: paced meets its limit of 20 cycles: at most 6 cycles at pace 2\n");
  for (const std::string name : {"first_job", "by_pointer", "refused", "jumped"}) {
    CHECK_THAT(result.errors, Contains(name + " is not proved: a burst thread can run"));
  }
  for (const std::string name : {"other_job", "after_job", "async", "handler", "restored"}) {
    CHECK_THAT(
        result.errors,
        Contains(name + " can miss its limit of 20 cycles: at most 24 cycles as a timed thread\n"));
  }
  CHECK_THAT(result.errors,
             Contains("24 cycles as a timed thread or at pace 4; a thread stays timed"));
  CHECK_THAT(result.errors, Contains("interrupted is not proved: its thread can take interrupts"));

  const auto timing = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"timing", program, "--from"});
    return workspace.weft(options);
  };
  CHECK(timing({"first_job"}).output.empty());
  CHECK(timing({"paced"}).output == "best: 14 cycles\nworst: 14 cycles\n");
  CHECK_THAT(timing({"first_job", "--pace", "8"}).errors, Contains("can run in a burst thread"));
  CHECK(timing({"first_job", "--pace", "0", "--limit", "1000"}).status == 1);
}

TEST_CASE("a limit in nanoseconds goes by the system's clock, and one with a pace by that pace") {
  const test::Workspace workspace;
  const std::string program = workspace.compile("100%.S", R"(#include <weft/timing.h>
  WEFT_DEADLINE(reply, WEFT_AT_PACE(4, WEFT_NS(200)))
  in r0, res[r1]
  out res[r1], r0
  WEFT_DEADLINE_END(reply)
1:
  WEFT_EACH_ROUND(round, WEFT_AT_PACE(2, WEFT_CYCLES(12)), WEFT_CYCLES(16))
  out res[r1], r0
  bu 1b)",
                                                {"-nostdlib"});
  CHECK(workspace.weft({"timing", program}).output ==
        "100%.S:2: reply meets its limit of 200 ns: at most 20 cycles (200 ns) when run at pace 4, "
        "plus "
        "pauses\n"
        "100%.S:7: round meets its limit of 16 cycles: at most 16 cycles as a timed thread, plus "
        "pauses\n"
        "100%.S:7: round meets its limit of 12 cycles: at most 12 cycles when run at pace 2, plus "
        "pauses\n");
  CHECK_THAT(workspace.weft({"timing", program, "--system", "ulx3s-25f"}).errors,
             Contains("reply can miss its limit of 200 ns: at most 20 cycles (236 ns)"));
}

TEST_CASE("each event of a select is timed from wait to wait") {
  const std::string select = GENERATE("SELECT_RES", "SELECT_RES_ORDERED");
  const std::string level = GENERATE("-O0", "-O2");
  CAPTURE(select, level);
  // The timer is always ready, so the thread goes round without a pause.
  const std::string source = fmt::format(R"(
APART void serve(chanend_t c, hwtimer_t t) {{
  {}(CASE_THEN(c, on_word), CASE_THEN(t, on_time)) {{
  on_word:
    WEFT_EVENT_DEADLINE(WEFT_CYCLES(10));
    sink = chanend_in_word(c) * sink;
    continue;
  on_time:
    WEFT_EVENT_DEADLINE(WEFT_CYCLES(1000));
    asm volatile("tick: nop");
    if (++sink == 5) break;
    continue;
  }}
}}
int main(void) {{
  if (!weft_set_pace(2)) return 1;
  serve(chanend_alloc(), hwtimer_alloc());
  return 0;
}})",
                                         select);
  const test::Workspace workspace;
  const std::string program = compile_timed(workspace, source, {level});
  const auto proof = workspace.weft({"timing", program});
  CAPTURE(proof.errors);
  CHECK_THAT(proof.errors, Contains("a.c:5: the event can miss its limit of 10 cycles"));
  const int64_t bound = number_after(proof.output, "at most ");

  const int64_t seen = slowest_run(workspace, program, "tick", "tick");
  CHECK(seen <= bound);
  if (select == "SELECT_RES" && level == "-O2") CHECK(seen == bound);
  CHECK_THAT(workspace.weft({"timing", program, "--from", "serve"}).output,
             Contains(fmt::format("worst {} cycles\n", bound)));
}

TEST_CASE("the README's pin protocol is proved, and a UART receives it") {
  const std::string readme = support::read_file(test::source_dir() / "README.md");
  const size_t start = readme.find("```c\n", readme.find("## A deadline")) + 5;
  const test::Workspace workspace;
  const std::string program =
      workspace.compile("send.c", readme.substr(start, readme.find("```", start) - start),
                        {GENERATE("-O2", "-Wl,-s")});
  const auto proof = workspace.weft({"timing", program});
  REQUIRE(proof.status == 0);
  CHECK_THAT(readme, Contains("timing send.elf\n" + proof.output + "```"));

  workspace.write("uart.toml",
                  "format = 1\n[[node]]\n[[device]]\nkind = \"uart\"\ntx = \"1A\"\nbaud = "
                  "2500000\noutput = \"out\"\n");
  const auto run =
      workspace.weft({"run", program, "--system", "uart.toml", "--engine", "model", "-q"});
  CHECK(run.errors.empty());
  CHECK(workspace.read("out") == "W");
}

}  // namespace weft::toolchain::testing

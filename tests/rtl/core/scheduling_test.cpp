// The promises of docs/scheduling.md, and the three cases of JP5573038B2, cycle by cycle.
#include <fmt/core.h>
#include <weft/arch.h>

#include <algorithm>
#include <random>

#include "tests/rtl/core/core_bench.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

using toolchain::FlagRule;

// The thread of each of `count` cycles, with '-' for one that retired nothing. It starts at the
// first instruction from the middle of the run that is thread 1's and follows another's.
std::string slots(const CoreRun& run, unsigned count) {
  auto first = run.retired.begin() + run.retired.size() / 2;
  while (first->thread != 1 || (first - 1)->thread == 1) ++first;
  std::string picture(count, '-');
  for (auto one = first; one->issue_cycle < first->issue_cycle + count; ++one) {
    picture[one->issue_cycle - first->issue_cycle] = static_cast<char>('0' + one->thread);
  }
  return picture;
}

CoreRun run_burst_threads(unsigned count, const std::string& body, FlagRule flags) {
  CoreProgram program{{{}}, flags};
  program.threads.resize(count + 1, {Class::Burst, body});
  return run_core(program);
}

TEST_CASE("patent case (a): flagged threads fill each other's delays with no gap") {
  // The use of one product is the instruction before the next multiply.
  const std::string body = repeat(100, "add r0, r1, 1\nmul r1, r0, r0\n");
  const CoreRun run = run_burst_threads(3, body, FlagRule::Full);
  CHECK(slots(run, 18) == "112233112233112233");
}

TEST_CASE("patent case (b): without flags the dependency is found late, and cycles are lost") {
  const std::string body = repeat(100, "add r0, r1, 1\nmul r1, r0, r0\n");
  const std::string picture = slots(run_burst_threads(3, body, FlagRule::None), 60);
  CAPTURE(picture);
  CHECK(std::count(picture.begin(), picture.end(), '-') >= 30);
}

TEST_CASE("patent case (c): a thread keeps the pipeline when its own work fills the delay") {
  const std::string body =
      repeat(100, "mul r1, r0, r0\nadd r2, r2, 1\nadd r3, r3, 1\nadd r0, r1, 1\n");
  CHECK(slots(run_burst_threads(2, body, FlagRule::Full), 32) ==
        "11111111111111112222222222222222");
  CHECK(slots(run_burst_threads(2, body, FlagRule::All), 16) == "1111222211112222");
}

TEST_CASE("the RTL has the latencies of the instruction table") {
  // Each writes r0 last, and may read r1 and r2.
  const std::string producer =
      GENERATE(as<std::string>{}, "add r0, r1, r2", "zext r0, 8", "zext r0, r1", "mkmsk r0, 8",
               "mkmsk r0, r1", "lss r0, r1, r2", "shl r0, r1, r2", "ashr r0, r1, 2", "sext r0, 8",
               "clz r0, r1", "bitrev r0, r1", "byterev r0, r1", "ldw r0, sp[1]", "mul r0, r1, r2",
               "lmul r0, r3, r1, r2, r1, r2", "maccu r0, r3, r1, r2", "ladd r0, r3, r1, r2, r1",
               "crc8 r0, r3, r1, r2", "crc32 r0, r1, r2", "fadd r0, r1, r2", "fmul r0, r1, r2",
               "ftoi r0, r1", "flt r0, r1, r2");
  CAPTURE(producer);
  const auto run_with = [&](unsigned fillers, FlagRule flags) {
    const std::string body = repeat(8, "add r9, r9, 1\n") + "from:\n" + producer + "\n" +
                             repeat(fillers, "add r9, r9, 1\n") + "add r4, r0, 0\nto:";
    return run_core({{{Class::Burst, body}}, flags});
  };
  const auto span = [](const CoreRun& run) {
    const auto retired = run.between("from", "to");
    return retired.back().issue_cycle - retired.front().issue_cycle;
  };
  const CoreRun flagged = run_with(0, FlagRule::Full);
  const unsigned latency =
      isa::latency(flagged.image.instruction_at(flagged.image.find_symbol("from")->value)->opcode);

  CHECK(span(flagged) == latency + 1);
  CHECK(span(run_with(latency, FlagRule::None)) == latency + 1);
  if (latency > 0) CHECK(span(run_with(latency - 1, FlagRule::None)) == latency + WEFT_PERIOD);
}

TEST_CASE("two chains of long products that take turns leave no empty slot") {
  const unsigned fillers = GENERATE(1, 2, 3, 4);
  const std::string turn =
      "maccu r0, r1, r8, r8\nmaccu r2, r3, r8, r8\n" + repeat(fillers, "add r9, r9, 1\n");
  const std::string body = repeat(8, "add r9, r9, 1\n") + "from:\n" + repeat(6, turn) + "to:";
  const Numbers between =
      gaps(run_core({{{Class::Burst, body}}, FlagRule::None}).between("from", "to"));
  CHECK(between == Numbers(6 * (2 + fillers) - 1, 1));
}

TEST_CASE("threads hide each other's floating-point delays once there are enough of them") {
  const std::string chain = repeat(100, "fadd r0, r0, r1\n");
  CHECK(slots(run_burst_threads(3, chain, FlagRule::Full), 12) == "123---123---");
  CHECK(slots(run_burst_threads(6, chain, FlagRule::Full), 12) == "123456123456");
}

TEST_CASE("a floating-point result is overwritten by a later one that is finished sooner") {
  const std::string later = GENERATE(as<std::string>{}, "ldc r0, 0", "lmul r0, r3, r2, r2, r2, r2");
  for (unsigned fillers = 0; fillers <= WEFT_LATENCY_FLOAT + 2; ++fillers) {
    CAPTURE(later, fillers);
    const std::string body = "ldc r1, 1\nldc r2, 0\nitof r0, r1\n" + later + "\n" +
                             repeat(fillers, "add r9, r9, 1\n") + "from: add r4, r0, 7\nto:";
    const CoreRun run = run_core({{{Class::Burst, body}}, FlagRule::None});
    CHECK(field(run.between("from", "to"), &Retired::result) == Numbers{7});
  }
}

TEST_CASE("a transfer that does not pause costs a burst thread 4 cycles, if it is flagged") {
  const std::string body = "ldc r1, 0\nfrom:\n" + repeat(6, "in r1, res[r1]\n") + "to:";
  CHECK(gaps(run_core({{{Class::Burst, body}}, FlagRule::Full}).between("from", "to")) ==
        Numbers(5, WEFT_PACED_WAIT_CYCLES));
  CHECK(gaps(run_core({{{Class::Burst, body}}, FlagRule::None}).between("from", "to")) ==
        Numbers(5, WEFT_PERIOD + 1));
}

TEST_CASE("a predicted loop leaves a lone burst thread no empty slot") {
  const std::string work = repeat(GENERATE(6, 7), "add r0, r0, 1\n");
  const CoreRun run =
      run_core({{{Class::Burst, ".align 4\nnot r0, r0\nfrom:\n" + loop(50, work) + "to:"}}});
  const Numbers between = gaps(run.between("from", "to"));
  CHECK(Numbers(between.end() - 200, between.end()) == Numbers(200, 1));
}

TEST_CASE("a forward branch that is always taken comes to be guessed right") {
  const std::string work = repeat(6, "add r0, r0, 1\n");
  const std::string body = work + "bt r10, 7f\n" + work + "7:\n" + work;
  const CoreRun run = run_core({{{Class::Burst, "from:\n" + loop(30, body) + "to:"}}});
  const Numbers between = gaps(run.between("from", "to"));
  CHECK(*std::max_element(between.end() - 200, between.end()) <= 3);
}

TEST_CASE("a forward branch that is seldom taken is guessed wrong only then") {
  const std::string work = repeat(6, "add r0, r0, 1\n");
  const std::string body =
      "mov r1, r10\nzext r1, 3\n" + work + "bf r1, 7f\n" + work + "7:\n" + work;
  const CoreRun run = run_core({{{Class::Burst, "from:\n" + loop(64, body) + "to:"}}});
  const Numbers between = gaps(run.between("from", "to"));
  constexpr int kEightTurns = 8 * (2 + 6 + 1 + 6 + 2) + 7 * 6;  // instructions
  CHECK(std::count_if(between.end() - 5 * kEightTurns, between.end(),
                      [](unsigned gap) { return gap > 3; }) == 5);
}

TEST_CASE("a branch that breaks its habit once is guessed wrong once") {
  const std::string work = repeat(6, "add r0, r0, 1\n");
  const std::string inner = "ldc r9, 5\n7:\n" + work + "sub r9, r9, 1\nbt r9, 7b\n" + work;
  const CoreRun run = run_core({{{Class::Burst, "from:\n" + loop(30, inner) + "to:"}}});
  const Numbers between = gaps(run.between("from", "to"));
  constexpr int kTurn = 1 + 5 * 8 + 6 + 2;  // instructions
  CHECK(std::count_if(between.end() - 10 * kTurn, between.end(),
                      [](unsigned gap) { return gap > 3; }) == 10);
}

// A letter for each time that the instruction at `from` ran in a lone thread: whether the next
// waited for a fresh fetch, or came as guessed.
std::string guesses(const CoreRun& run) {
  const uint32_t branch = run.image.find_symbol("from")->value;
  const Numbers between = gaps(run.retired);
  std::string letters;
  for (size_t i = 0; i < between.size(); ++i) {
    if (run.retired[i].pc == branch) letters += between[i] >= WEFT_PERIOD ? 'w' : 'r';
  }
  return letters;
}

TEST_CASE("a branch is learnt at once, unless it goes forwards on a condition or is computed") {
  const auto [code, expected] = GENERATE(table<std::string, std::string>({
      {"from: bu 7f\nnot r1, r1\n7:", "wrrr"},
      {"from: bt r10, 7f\nnot r1, r1\n7:", "wwrr"},
      {"bu from\n6: bu 7f\nnot r1, r1\nnot r1, r1\nfrom: bt r10, 6b\n7:", "wrrr"},
      {"ldap r11, 7f\nfrom: bau r11\nnot r1, r1\n7:", "wwww"},
  }));
  const std::string work = repeat(GENERATE(6, 7), "add r0, r0, 1\n");
  CAPTURE(code, work);
  CHECK(guesses(run_core({{{Class::Burst, loop(4, work + code + "\n" + work)}}})) == expected);
}

TEST_CASE("timed and paced threads teach the predictor nothing") {
  const std::string work = repeat(6, "add r0, r0, 1\n");
  const std::string call = "bl 6f\n";
  const std::string body = repeat(2, call) + "setsr 0x1000\n" + repeat(2, call) + "freet\n6:\n" +
                           work + "from: bu 7f\nnot r1, r1\n7:\n" + work + "retsp 0";
  CHECK(guesses(run_core({{{Class::Timed, body, GENERATE(0U, 2U)}}})) == "wwwr");
}

TEST_CASE("fetch keeps up with a lone burst thread, unless long instructions straddle in a row") {
  std::mt19937 rng{Catch::rngSeed()};
  constexpr unsigned kLength = 400;
  std::string body = ".align 4\n" + repeat(8, "add r9, r9, 1\n") + "from:\n";
  bool is_aligned = true;
  bool straddled = false;
  for (unsigned i = 0; i < kLength; ++i) {
    const bool is_long = !straddled && rng() % 3 != 0;
    body += is_long ? "ldc r0, 1000\n" : "ldc r0, 1\n";
    straddled = is_long && !is_aligned;
    if (!is_long) is_aligned = !is_aligned;
  }
  CHECK(gaps(run_core({{{Class::Burst, body + "to:"}}}).between("from", "to")) ==
        Numbers(kLength - 1, 1));
}

TEST_CASE("long instructions that straddle in a row lose no more than a slot in four") {
  const std::string body = ".align 4\n" + repeat(9, "add r9, r9, 1\n") + "from:\n" +
                           repeat(90, "ldc r0, 1000\n") + "to:";
  const auto retired = run_core({{{Class::Burst, body}}}).between("from", "to");
  CHECK(retired.back().issue_cycle - retired.front().issue_cycle < 120);
}

TEST_CASE("other threads fill the slots behind a flagged instruction that ends a burst") {
  CoreProgram program{{{}, {Class::Burst, repeat(300, ".flag on\nsetsr 4\n")}}, FlagRule::None};
  // These give up every slot at once, so the turn comes round before the thread has been flushed.
  program.threads.resize(GENERATE(5, 6, 7),
                         {Class::Burst, repeat(600, ".flag on\nadd r0, r0, 1\n")});
  CHECK_THAT(slots(run_core(program, 1500), 100), !Catch::Contains("-"));
}

TEST_CASE("a flag is written through its own register alone, and a store clears it") {
  const auto write = [](unsigned number, unsigned flag) {
    return fmt::format("ldc r1, {}\nadd r2, r11, {}\nset ps[r1], r2\n", number, flag);
  };
  const std::string set = write(WEFT_PS_FLAG, 1);
  const std::string store = "ldc r1, 0\nld16s r2, r11[r1]\nst16 r2, r11[r1]\n";
  const std::string odd = repeat(GENERATE(0, 1), "add r9, r9, 1\n");
  const auto is_flagged_after = [&](const std::string& code) {
    const std::string body = "ldap r11, from\n" + code + "bau r11\n.align 4\n" + odd +
                             "from: mul r0, r3, r3\nadd r4, r4, 1\nto:";
    const CoreRun run = run_core({{{Class::Burst, body}}, FlagRule::None});
    return gaps(run.between("from", "to")).at(0) > 1;
  };
  CHECK(is_flagged_after(set));
  CHECK(!is_flagged_after(set + write(WEFT_PS_FLAG, 0)));
  CHECK(!is_flagged_after(set + store));
  CHECK(!is_flagged_after(write(WEFT_PS_BOOT_STATUS, 1)));
}

TEST_CASE("a thread has no trap handler after reset") {
  CHECK_THROWS_WITH(run_core({{{Class::Timed, "ldc r0, 0\necallf r0"}}}), Catch::Contains("trap"));
}

TEST_CASE("a core is idle while its threads sleep, whatever their class") {
  const auto [thread_class, pace] =
      GENERATE(table<Class, unsigned>({{Class::Timed, 0}, {Class::Timed, 2}, {Class::Burst, 0}}));
  CHECK(run_core({{{thread_class, "waiteu", pace}}}).ended_idle);
}

TEST_CASE("a write to another thread's register issues again while that thread is in its way") {
  const unsigned target = GENERATE(range(1, WEFT_PERIOD));
  const std::string work = "add r0, r0, 1\n";
  CoreProgram program{{{Class::Timed, fmt::format("ldc r5, {}\n{}from: {}set t[r5]:r7, r0\nto:\n{}",
                                                  target << 8 | WEFT_TYPE_THREAD, repeat(8, work),
                                                  work, repeat(8, work))}}};
  // Every slot is taken, so each thread keeps its distance from the writer.
  program.threads.resize(WEFT_PERIOD, {Class::Timed, repeat(80, work)});
  const CoreRun run = run_core(program);
  const Numbers writes = field(run.between("from", "to"), &Retired::issue_cycle);
  const Numbers issues = field(run.of_thread(target), &Retired::issue_cycle);
  const unsigned first_try = writes.at(0) + WEFT_PERIOD;
  const unsigned last_try = writes.at(1);
  const auto next_issue = std::ranges::upper_bound(issues, first_try);
  const unsigned distance = *next_issue - first_try;
  CAPTURE(distance);

  // One that issues right behind the writer goes on once more before it is held.
  const unsigned retries = distance == 1 ? 2 : distance <= 5 ? 1 : 0;
  CHECK(last_try == first_try + retries * WEFT_PERIOD);
  if (retries == 0) {
    CHECK(next_issue[1] == *next_issue + WEFT_PERIOD);
  } else {
    CHECK(next_issue[retries] >= last_try + 9);
    CHECK(next_issue[retries] < last_try + 9 + WEFT_PERIOD);
  }
}

TEST_CASE("a write to the register of a thread that divides waits for the quotient") {
  const std::string body =
      fmt::format("ldc r5, {}\n{}from: set t[r5]:r7, r0\nto:", 1 << 8 | WEFT_TYPE_THREAD,
                  repeat(6, "add r0, r0, 1\n"));
  const CoreRun run = run_core(
      {{{Class::Timed, body}, {Class::Timed, "ldc r1, 7\ndivide: divu r0, r1, r1\nwait: waiteu"}}});
  CHECK(run.between("from", "to").at(0).issue_cycle >
        run.between("divide", "wait").at(0).issue_cycle);
}

TEST_CASE("S1: timed threads issue once in max(PERIOD, n) cycles whatever they run") {
  std::mt19937 rng{Catch::rngSeed()};
  const unsigned count = GENERATE(1, 4, 7, 8);
  CoreProgram program;
  while (program.threads.size() < count) {
    program.threads.push_back({Class::Timed, loop(1000, random_work(rng, 60, false))});
  }
  const CoreRun run = run_core(program, 4000);
  for (unsigned thread = 0; thread < count; ++thread) {
    const Numbers between = gaps(run.of_thread(thread));
    CHECK(Numbers(between.end() - 300, between.end()) ==
          Numbers(300, std::max<unsigned>(WEFT_PERIOD, count)));
  }
}

TEST_CASE("S2 and S6: neighbours move no issue of a timed thread") {
  std::mt19937 rng{Catch::rngSeed()};
  const bool fixed_slots = GENERATE(false, true);
  for (int round = 0; round < 4; ++round) {
    CAPTURE(fixed_slots, round);
    CoreProgram program{{{}, {Class::Timed, loop(4, random_work(rng, 40, true))}}};
    program.fixed_slots = fixed_slots;
    // The neighbours start in both runs, because a new thread is timed at first.
    program.threads.resize(WEFT_MAX_THREADS, {Class::Burst, ""});
    const Numbers alone = field(run_core(program).of_thread(1), &Retired::issue_cycle);

    for (size_t thread = 2; thread < program.threads.size(); ++thread) {
      program.threads[thread] = {fixed_slots && rng() % 2 ? Class::Timed : Class::Burst,
                                 loop(10000, random_work(rng, 40, fixed_slots))};
    }
    const CoreRun crowded = run_core(program, alone.back() + 100);
    CHECK(crowded.retired.size() > 2 * alone.size());
    CHECK(field(crowded.of_thread(1), &Retired::issue_cycle) == alone);
  }
}

TEST_CASE("a handler issues 5 cycles after its event, at no cost to burst threads' results") {
  std::mt19937 rng{Catch::rngSeed()};
  CoreProgram program{{{},
                       {Class::Timed,
                        "ldap r11, from\nsetv res[r0], r11\nwaiteu\n"
                        "from: add r0, r0, 1\nto: waiteu"}}};
  for (int neighbours = GENERATE(0, 1, 4); neighbours > 0; --neighbours) {
    program.threads.push_back({Class::Burst, loop(20, random_work(rng, 60, false))});
  }
  const CoreRun undisturbed = run_core(program);

  Numbers expected;
  for (unsigned cycle = 900; cycle < 3000; cycle += 30 + rng() % 20) {
    program.event_cycles.push_back(cycle);
    expected.push_back(cycle + 5);
  }
  const CoreRun run = run_core(program);
  CHECK(field(run.between("from", "to"), &Retired::issue_cycle) == expected);
  for (unsigned thread = 2; thread < program.threads.size(); ++thread) {
    CHECK(field(run.of_thread(thread), &Retired::result) ==
          field(undisturbed.of_thread(thread), &Retired::result));
  }
}

TEST_CASE("a timed thread's divide takes the documented time") {
  CoreProgram program{{{Class::Timed, "ldc r1, 7\nfrom: divu r0, r1, r1\nadd r0, r0, 1\nto:"}}};
  program.fixed_slots = GENERATE(false, true);
  const std::vector<Retired> all = run_core(program).retired;
  // The divide retires on its second issue, so count from the instruction before it.
  const unsigned taken = all[all.size() - 2].issue_cycle - all[all.size() - 4].issue_cycle;
  CHECK(taken == (program.fixed_slots ? (1 + WEFT_FIXED_DIVIDE_SLOTS) * WEFT_MAX_THREADS
                                      : WEFT_PERIOD + WEFT_DIVIDE_CYCLES));
}

TEST_CASE("S3: a burst thread beside seven timed ones has every eighth slot") {
  const std::string spin = loop(10000, repeat(20, "add r0, r0, 1\n"));
  CoreProgram program{{{Class::Burst, spin}}};
  program.threads.resize(WEFT_MAX_THREADS, {Class::Timed, spin});
  const Numbers between = gaps(run_core(program, 4000).of_thread(0));
  CHECK(Numbers(between.end() - 200, between.end()) == Numbers(200, WEFT_MAX_THREADS));
}

TEST_CASE("S3: a timed thread's slots do not cut a burst short") {
  const std::string spin = loop(10, repeat(500, "add r0, r0, 1\n"));
  const CoreRun run = run_core(
      {{{Class::Timed, spin}, {Class::Burst, spin}, {Class::Burst, spin}}, FlagRule::None}, 1200);
  std::string bursts = slots(run, 200);
  std::erase_if(bursts, [](char slot) { return slot != '1' && slot != '2'; });
  CHECK_THAT(bursts, Catch::Contains("1" + std::string(16, '2') + std::string(16, '1') + "2"));
}

TEST_CASE("S4: with any flags, burst threads get the results of a timed thread") {
  std::mt19937 rng{Catch::rngSeed()};
  const unsigned count = GENERATE(1, 2, 5);
  for (int round = 0; round < 10; ++round) {
    CAPTURE(count, round);
    std::string work;
    for (int i = 0; i < 60; ++i)
      work += (rng() % 3 ? "" : ".flag on\n") + random_work(rng, 1, true);
    const auto results = [&](Class thread_class) {
      CoreProgram program{{}, FlagRule::None};
      program.threads.resize(count, {thread_class, "bu from\n"});
      program.threads[0].body += "from:\n" + loop(5, work) + "to:";
      std::vector<Retired> retired = run_core(program, 100000).between("from", "to");
      std::stable_sort(retired.begin(), retired.end(),
                       [](const Retired& a, const Retired& b) { return a.thread < b.thread; });
      return field(retired, &Retired::result);
    };
    const Numbers timed = results(Class::Timed);
    CHECK(timed.size() > 200 * count);
    CHECK(results(Class::Burst) == timed);
  }
}

}  // namespace
}  // namespace weft::test

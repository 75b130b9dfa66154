// Promise S7 of docs/scheduling.md and its tables, cycle by cycle.
#include <fmt/core.h>
#include <weft/arch.h>

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "tests/rtl/core/core_bench.hpp"
#include "tests/support/catch.hpp"
#include "tools/isa/paced_cost.hpp"

namespace weft::test {
namespace {

using isa::Opcode;

unsigned round_up(unsigned cycles, unsigned pace) { return (cycles + pace - 1) / pace * pace; }

// Holds every instruction of a thread from label `from` on against the table. Returns their
// opcodes.
std::set<Opcode> check_costs(const CoreRun& run, unsigned thread, unsigned pace) {
  std::vector<Retired> retired = run.of_thread(thread);
  const uint32_t from = run.image.find_symbol("from")->value;
  retired.erase(retired.begin(), std::ranges::find(retired, from, &Retired::pc));
  // A divide retires on its second issue.
  for (Retired& one : retired) {
    if (isa::row(run.image.instruction_at(one.pc)->opcode).unit == isa::Unit::Divide) {
      one.issue_cycle -= WEFT_PACED_DIVIDE_CYCLES - WEFT_FRAME;
    }
  }
  std::set<Opcode> seen;
  for (size_t i = 0; i + 1 < retired.size(); ++i) {
    const isa::Instruction instruction = *run.image.instruction_at(retired[i].pc);
    const isa::Instruction next = *run.image.instruction_at(retired[i + 1].pc);
    const bool jumped = retired[i + 1].pc != retired[i].pc + instruction.size;
    const unsigned cost = retired[i + 1].issue_cycle - retired[i].issue_cycle;
    if (cost != round_up(isa::paced_cycles(instruction, jumped, next), pace)) {
      FAIL(fmt::format("at pace {}, '{}' before '{}' costs {}", pace, isa::disassemble(instruction),
                       isa::disassemble(next), cost));
    }
    seen.insert(instruction.opcode);
  }
  return seen;
}

// Code that runs an instruction without a trap, given r0 = r4 = 0, r1 = sp and r2 = 1.
std::string example_of(const isa::Row& row) {
  using enum Opcode;
  const std::string table = "ldap r11, 1f\nstw r11, sp[1]\n";
  const std::string idle_thread = fmt::format("ldc r5, {}\n", 7 << 8 | WEFT_TYPE_THREAD);
  const auto backwards = [](const std::string& jump) {
    return "bu 2f\n1: bu 3f\n2: " + jump + "\n3:";
  };
  const std::map<Opcode, std::string> special{
      {Brft, "bt r0, 1f\nbt r2, 1f\nnot r0, r0\n1:"},
      {Brff, "bf r2, 1f\nbf r0, 1f\nnot r0, r0\n1:"},
      {Brbt, backwards("bt r0, 1b\nbt r2, 1b")},
      {Brbf, backwards("bf r2, 1b\nbf r0, 1b")},
      {Brfu, "bu 1f\n1:"},
      {Brbu, backwards("bu 1b")},
      {Blrf, "bl 1f\n1:"},
      {Blrb, backwards("bl 1b")},
      {Ldapf, "ldap r11, 1f\n1:"},
      {Ldapb, "1: ldap r11, 1b"},
      {Bau, "ldap r11, 1f\nbau r11\n1:"},
      {Bla, "ldap r11, 1f\nbla r11\n1:"},
      {Blacp, table + "bla cp[1]\n1:"},
      {Blat, table + "mov r11, r1\nblat 1\n1:"},
      {Ldwcpl, "LDWCPL_u10 r11, cp[1]"},
      {Retsp, "bl 1f\nbl 2f\nbu 3f\n1: entsp 0\nretsp 0\n2: entsp 2\nretsp 2\n3:"},
      {Kret, table + "ldw spc, sp[1]\nstw r0, sp[2]\nldw ssr, sp[2]\nkret\n1:"},
      {Kentsp, "krestsp 0\nkentsp 0"},
      {Ecallf, "ecallf r2"},
      {Waitef, "waitef r2"},
      {Setsr, "setsr 4"},
      {Getps, fmt::format("ldc r1, {}\nget r0, ps[r1]", WEFT_PS_RAM_BASE)},
      {Setps, fmt::format("ldc r1, {}\nset ps[r1], r0", WEFT_PS_BOOT_STATUS)},
      {Tinitpc, idle_thread + "ldap r11, stop\ninit t[r5]:pc, r11"},
      {Tstart, idle_thread + "start t[r5]"},
      {Tinitdp, idle_thread + "init t[r5]:dp, r0"},
      {Tinitsp, idle_thread + "init t[r5]:sp, r0"},
      {Tinitcp, idle_thread + "init t[r5]:cp, r0"},
      {Tinitlr, idle_thread + "init t[r5]:lr, r0"},
      {Tsetr, idle_thread + "set t[r5]:r0, r0"}};
  if (special.contains(row.opcode)) return special.at(row.opcode);

  std::string text{row.syntax};
  for (const auto& [field, operand] : std::map<std::string, std::string>{{"%a", "r0"},
                                                                         {"%b", "r1"},
                                                                         {"%c", "r2"},
                                                                         {"%d", "r3"},
                                                                         {"%e", "r4"},
                                                                         {"%f", "r4"},
                                                                         {"%u", "1"},
                                                                         {"%p", "8"}}) {
    text = std::regex_replace(text, std::regex(field), operand);
  }
  return text;
}

std::vector<ThreadCode> busy_neighbours(std::mt19937& rng, unsigned timed, unsigned burst) {
  std::vector<ThreadCode> threads;
  while (threads.size() < timed + burst) {
    threads.push_back({threads.size() < timed ? Class::Timed : Class::Burst,
                       loop(60000, random_work(rng, 40, true))});
  }
  return threads;
}

// Thread 1 is the paced one.
CoreProgram paced_program(unsigned pace, const std::string& body,
                          const std::vector<ThreadCode>& neighbours = {}) {
  CoreProgram program{{{}, {Class::Timed, body, pace}}};
  program.threads.insert(program.threads.end(), neighbours.begin(), neighbours.end());
  return program;
}

unsigned issue_at(const CoreRun& run, const std::string& label) {
  const auto found =
      std::ranges::find(run.retired, run.image.find_symbol(label)->value, &Retired::pc);
  REQUIRE(found != run.retired.end());
  return found->issue_cycle;
}

TEST_CASE("S7: every instruction costs a paced thread what the table says") {
  const unsigned pace = GENERATE(2, 4, 8);
  std::set<Opcode> wanted;
  std::string body = "ldaw r10, sp[0]\nfrom:\n";
  for (const isa::Row& row : isa::kTable) {
    if (std::set{isa::Flow::Stop, isa::Flow::KernelCall, isa::Flow::Event}.contains(row.flow))
      continue;
    wanted.insert(row.opcode);
    for (const char* reader : {"add r9, r0, 0", "add r9, r8, r3", "stw r11, r10[9]",
                               "lmul r9, r9, r8, r8, r8, r0", "add r9, r8, 0"}) {
      body += fmt::format(
          "set sp, r10\nset dp, r10\nset cp, r10\nmov r1, r10\nldc r0, 0\nldc r2, 1\nldc r4, "
          "0\n{}\n{}\n",
          example_of(row), reader);
    }
  }
  std::mt19937 rng{Catch::rngSeed()};
  const CoreProgram program = paced_program(pace, body + "stop:", busy_neighbours(rng, 1, 2));
  CHECK(check_costs(run_core(program, 20000 + 8000 * pace), 1, pace) == wanted);
}

TEST_CASE("S7: a paced thread has a timed thread's results, on time, beside any neighbours") {
  std::mt19937 rng{Catch::rngSeed()};
  const unsigned pace = GENERATE(2, 4, 8);
  for (unsigned round = 0; round < 6; ++round) {
    CAPTURE(pace, round);
    // Some results are addresses, which must not depend on whether a claim comes first.
    const std::string body = "ldc r0, 1\nldc r1, 2\nldc r2, 3\nbu from\n.align 256\nfrom:\n" +
                             loop(4, random_work(rng, 80, round == 0)) + "to:";
    CoreProgram program = paced_program(pace, body, busy_neighbours(rng, round % 3, 3));
    // A second paced thread leaves the others slots to use while it divides.
    program.threads.push_back({Class::Timed, loop(60000, random_work(rng, 40, true)), 4, 1});
    const CoreRun run = run_core(program, round == 0 ? 16000 : 6000);
    check_costs(run, 1, pace);

    CHECK(field(run.between("from", "to"), &Retired::result) ==
          field(run_core(paced_program(0, body)).between("from", "to"), &Retired::result));
  }
}

TEST_CASE("an enable is a transfer only while events are off") {
  const unsigned pace = GENERATE(2, 4);
  const std::string enable = GENERATE(as<std::string>{}, "eeu res[r0]", "edu res[r0]",
                                      "eet r0, res[r0]", "eef r0, res[r0]");
  CAPTURE(pace, enable);
  const auto cost_after = [&](const std::string& status) {
    const std::string body = status + "\nfrom: " + enable + "\nadd r1, r1, 1\nto:";
    return gaps(run_core(paced_program(pace, body)).between("from", "to"));
  };
  CHECK(cost_after("clrsr 1") == Numbers{WEFT_PACED_WAIT_CYCLES});
  CHECK(cost_after("setsr 1") == Numbers{WEFT_PACED_REFETCH_CYCLES});
}

TEST_CASE("a paced thread that a resource sends back issues again on time") {
  std::mt19937 rng{Catch::rngSeed()};
  const unsigned pace = GENERATE(2, 4, 8);
  const auto neighbours = busy_neighbours(rng, 1, 2);
  const auto program_for = [&](unsigned id) {
    return paced_program(pace,
                         fmt::format("ldap r11, handler\nset kep, r11\nbefore: ldc r0, {}\n"
                                     "asks: syncr res[r0]\nfrom:\n{}freet\n.align 128\nhandler:",
                                     id, random_work(rng, 20, false)),
                         neighbours);
  };

  const CoreRun retried = run_core(program_for(kRetrying), 1500);
  const unsigned first_issue = issue_at(retried, "before") + pace;
  const unsigned earliest = first_issue + round_up(WEFT_PACED_RETRY_CYCLES, pace);
  CHECK(issue_at(retried, "asks") == earliest);
  check_costs(retried, 1, pace);

  CHECK(issue_at(run_core(program_for(kRefusing), 1500), "handler") ==
        earliest + WEFT_PACED_REFETCH_CYCLES);

  for (unsigned wake = first_issue + 6; wake < first_issue + 24; ++wake) {
    CoreProgram program = program_for(kPausing);
    program.wake_cycles = {wake};
    const CoreRun run = run_core(program, 1500);
    CHECK(issue_at(run, "asks") == std::max(earliest, round_up(wake + 2, pace)));
    check_costs(run, 1, pace);
  }
}

TEST_CASE("a paced thread's trap reaches its handler in two jumps") {
  const unsigned pace = GENERATE(2, 4, 8);
  const std::string trap =
      GENERATE(as<std::string>{}, "kcall 1", "kcall r0", "ecallf r0", "ldw r0, r0[0]");
  const CoreRun run =
      run_core(paced_program(pace, "ldap r11, kep\nset kep, r11\nbefore: ldc r0, 0\n" + trap +
                                       "\n.align 128\nkep: freet\n.align 64\n"));
  CHECK(run.of_thread(1).back().issue_cycle ==
        issue_at(run, "before") + pace + 2 * WEFT_PACED_REFETCH_CYCLES);
}

TEST_CASE("a sleeping paced thread takes an event in its next slot, whatever burst threads do") {
  std::mt19937 rng{Catch::rngSeed()};
  const unsigned pace = GENERATE(2, 4, 8);
  std::vector<ThreadCode> neighbours(GENERATE(0, 1, 4));
  for (ThreadCode& code : neighbours) code = {Class::Burst, loop(20, random_work(rng, 60, false))};
  CoreProgram program = paced_program(
      pace, "ldap r11, from\nsetv res[r0], r11\nwaiteu\nfrom: add r0, r0, 1\nto: waiteu",
      neighbours);
  const CoreRun undisturbed = run_core(program, 40000);

  Numbers expected;
  for (unsigned cycle = 1000; cycle < 3000; cycle += 40 + rng() % 20) {
    program.event_cycles.push_back(cycle);
    expected.push_back(round_up(cycle - 2, pace) + WEFT_PACED_REFETCH_CYCLES);
  }
  const CoreRun run = run_core(program, 40000);
  CHECK(field(run.between("from", "to"), &Retired::issue_cycle) == expected);
  for (unsigned thread = 2; thread < program.threads.size(); ++thread) {
    CHECK(field(run.of_thread(thread), &Retired::result) ==
          field(undisturbed.of_thread(thread), &Retired::result));
  }
}

TEST_CASE("beside a paced thread, timed threads have a slot each and burst threads the rest") {
  std::mt19937 rng{Catch::rngSeed()};
  const unsigned timed = GENERATE(0, 2, 4);
  const std::string spin = loop(60000, repeat(200, "add r0, r0, 1\n"));
  CoreProgram program = paced_program(2, spin);
  program.threads.resize(2 + timed, {Class::Timed, loop(60000, random_work(rng, 40, false))});
  program.threads[0] = {Class::Burst, spin};
  const CoreRun run = run_core(program, 3000);

  for (unsigned thread = 2; thread < 2 + timed; ++thread) {
    const Numbers between = gaps(run.of_thread(thread));
    CHECK(Numbers(between.end() - 200, between.end()) == Numbers(200, WEFT_FRAME));
  }
  const auto issues = std::ranges::count_if(run.of_thread(0), [](const Retired& one) {
    return one.issue_cycle >= 2000 && one.issue_cycle < 2000 + 100 * WEFT_FRAME;
  });
  CHECK(issues >= 97 * (4 - timed));
}

TEST_CASE("timed threads that are left without a slot run while its owner pauses") {
  std::mt19937 rng{Catch::rngSeed()};
  const std::string work =
      "ldc r0, 1\nldc r1, 2\nldc r2, 3\nfrom:\n" + loop(8, random_work(rng, 40, false)) + "to:";
  const std::string dozes =
      "ldap r11, 1f\nsetv res[r0], r11\n1: " + repeat(8, "add r0, r0, 1\n") + "waiteu";
  CoreProgram program =
      paced_program(2, dozes, {{Class::Timed, loop(3000, ""), 2, 1}, {Class::Timed, work}});
  const CoreRun undisturbed = run_core(program);
  for (unsigned cycle = 900; cycle < 9000; cycle += 50 + rng() % 20)
    program.event_cycles.push_back(cycle);
  const std::vector<Retired> retired = run_core(program).between("from", "to");
  CHECK(retired.size() > 8 * 40);
  CHECK(field(retired, &Retired::result) ==
        field(undisturbed.between("from", "to"), &Retired::result));
}

TEST_CASE("a timed thread without a slot borrows no claimed one while another has no owner") {
  const unsigned delay = GENERATE(range(0, WEFT_FRAME));
  CAPTURE(delay);
  const std::string add = "add r0, r0, 1\n";
  const std::string turns_timed =
      loop(300, "") + repeat(delay, add) + "clrsr 0x1000\nfrom:\n" + repeat(10, add) + "to:";
  const CoreRun run = run_core(paced_program(2, "waiteu", {{Class::Burst, turns_timed}}));
  CHECK(issue_at(run, "from") % 2 == 1);
  CHECK(gaps(run.between("from", "to")) == Numbers(9, WEFT_FRAME));
}

TEST_CASE("a timed thread that borrows a claimed slot issues again 25 cycles later") {
  const std::string work = loop(20, "") + "from:\n" + repeat(10, "add r0, r0, 1\n") + "to:";
  const CoreProgram program =
      paced_program(2, "waiteu", {{Class::Timed, "waiteu", 2, 1}, {Class::Timed, work}});
  CHECK(gaps(run_core(program).between("from", "to")) == Numbers(9, 25));
}

TEST_CASE("a claim is refused if it is stale or takes another's slot, and lapses with its thread") {
  const auto write = [](unsigned expected, unsigned request) {
    return fmt::format("ldc r1, {}\nset ps[r0], r1\nget r1, ps[r0]\nzext r1, 16\n",
                       expected << WEFT_PACE_EXPECTED | request << WEFT_PACE_REQUEST);
  };
  const std::string wait = loop(40, "");
  const std::string body = wait + fmt::format("ldc r0, {}\n", WEFT_PS_PACE) + write(0x00, 2 + 1) +
                           write(0x11, 2 + 0) + write(0x11, 2 + 1) + write(0xBB, 8 + 2) +
                           write(0x15, 0) + write(0x11, 4 + 3) + "setsr 0x1000\n" + loop(1000, "") +
                           write(0x00, 2 + 0);
  const CoreRun run =
      run_core(paced_program(4, loop(120, ""), {{Class::Timed, "from:\n" + body + "to:"}}));
  std::vector<Retired> reads = run.between("from", "to");
  std::erase_if(reads, [&](const Retired& one) {
    return run.image.instruction_at(one.pc)->opcode != Opcode::Zexti;
  });
  CHECK(field(reads, &Retired::result) ==
        Numbers{0x0011, 0x0011, 0xAABB, 0x0415, 0x0011, 0x8899, 0x0000});
}

TEST_CASE("a core without its optional units keeps every thread timed, and traps on the rest") {
  const std::string missing =
      GENERATE(as<std::string>{}, "divu r0, r1, r2", "rems r0, r1, r2", "ldivu r0, r3, r4, r1, r2",
               "crc32 r0, r1, r2", "crc8 r0, r3, r1, r2", "fadd r0, r1, r2", "feq r0, r1, r2",
               "itof r0, r1");
  CoreProgram program{
      {{Class::Burst,
        fmt::format("ldap r11, from\nset kep, r11\nldc r2, 1\n{}\nfreet\n.align 128\n"
                    "from: get r11, et\ngetsr r11, 0x1000\nldc r0, {}\nget r0, ps[r0]\nto:",
                    missing, WEFT_PS_PACE)}}};
  program.has_units = false;
  const std::vector<Retired> handler = run_core(program).between("from", "to");
  CHECK(field(handler, &Retired::result) ==
        Numbers{WEFT_ET_ILLEGAL_INSTRUCTION, 0, WEFT_PS_PACE, 0});
  CHECK(gaps(handler) == Numbers(3, WEFT_PERIOD));
}

}  // namespace
}  // namespace weft::test

#include "tests/rtl/core/core_bench.hpp"

#include <Vbare_core_probe.h>
#include <Vcore_probe.h>
#include <fmt/core.h>
#include <weft/arch.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <iterator>
#include <stdexcept>
#include <weft/trace.hpp>

namespace weft::test {
namespace {

constexpr unsigned kIssueToRetire = 6;

// Tries until no other thread's claim comes between the read and the write.
std::string claim_of(const ThreadCode& code) {
  if (code.pace == 0) return "";
  return fmt::format(
      "ldc r0, {}\n9: get r1, ps[r0]\nzext r1, 8\nldc r2, {}\nor r1, r1, r2\nset ps[r0], r1\n"
      "get r1, ps[r0]\nshr r1, r1, {}\nzext r1, 8\nbf r1, 9b\n",
      WEFT_PS_PACE, (code.pace + code.slot) << WEFT_PACE_REQUEST, WEFT_PACE_OWN);
}

std::string source_of(const CoreProgram& program) {
  std::string source = ".text\n.globl _start\n_start:\n";
  if (program.fixed_slots) {
    source += fmt::format("ldc r0, {}\nldc r1, {}\nset ps[r0], r1\n", WEFT_PS_CTRL,
                          1 << WEFT_CTRL_FIXED_SLOTS);
  }
  for (size_t thread = 1; thread < program.threads.size(); ++thread) {
    source += fmt::format("ldc r0, {}\nldap r11, thread{}\ninit t[r0]:pc, r11\nstart t[r0]\n",
                          thread << 8 | WEFT_TYPE_THREAD, thread);
  }
  for (size_t thread = 0; thread < program.threads.size(); ++thread) {
    const ThreadCode& code = program.threads[thread];
    source += fmt::format("thread{}:\nldc r0, {}\nshl r0, r0, 8\nset sp, r0\n{}\n{}\nfreet\n",
                          thread, 0x1F0 + 2 * thread,
                          code.thread_class == Class::Burst ? "setsr 0x1000" : "clrsr 0x1000",
                          claim_of(code) + code.body);
  }
  return source;
}

template <typename Predicate>
std::vector<Retired> select(const std::vector<Retired>& all, Predicate predicate) {
  std::vector<Retired> some;
  std::copy_if(all.begin(), all.end(), std::back_inserter(some), predicate);
  return some;
}

template <typename Probe>
CoreRun run_on(const CoreProgram& program, unsigned max_cycles) {
  CoreRun run{toolchain::assemble_program(source_of(program), program.flags), {}};
  // Every register powers up as all ones, which shows a missing reset.
  VerilatedContext context;
  context.randReset(1);
  Probe core(&context);
  core.event_i = core.wake_i = 0;
  const auto tick = [&] {
    core.clk_i = 0;
    core.eval();
    core.clk_i = 1;
    core.eval();
  };

  core.rst_ni = 0;
  core.load_i = 1;
  for (size_t word = 0; word < run.image.bytes.size() / 4; ++word) {
    core.word_i = word;
    std::memcpy(&core.load_data_i, &run.image.bytes[4 * word], 4);
    core.load_flags_i = run.image.flags[2 * word] + 2 * run.image.flags[2 * word + 1];
    tick();
  }
  core.load_i = 0;
  core.rst_ni = 1;

  using trace::core::RetireKind;
  const std::vector<unsigned>& events = program.event_cycles;
  const std::vector<unsigned>& wakes = program.wake_cycles;
  const unsigned last_input =
      std::max(events.empty() ? 0 : events.back(), wakes.empty() ? 0 : wakes.back());
  bool was_late = false;
  // Cycle 0 has begun, and each tick begins another. The probe registers its inputs.
  for (unsigned cycle = 1; cycle < max_cycles; ++cycle) {
    core.wake_i = std::count(wakes.begin(), wakes.end(), cycle) != 0;
    core.event_i = std::count(events.begin(), events.end(), cycle) != 0;
    tick();
    const auto trace = std::bit_cast<trace::core::CoreTrace>(core.trace_o);
    if (was_late) run.retired.back().result = trace.late_value();
    run.ended_idle = core.idle_o && cycle > last_input;
    if (run.ended_idle) break;
    const auto retire = trace.retire();
    was_late = retire.is_late();
    if (retire.kind() == RetireKind::RetireDone) {
      run.retired.push_back({cycle - kIssueToRetire, retire.thread(), retire.pc(),
                             retire.first().valid() ? retire.first().value() : 0});
    } else if (retire.kind() == RetireKind::RetireHalted) {
      throw std::runtime_error(
          fmt::format("trap {} at {}", retire.trap_type(), run.image.describe(retire.pc())));
    }
  }
  return run;
}

}  // namespace

std::vector<Retired> CoreRun::between(const std::string& from, const std::string& to) const {
  const toolchain::AddressRange range{image.find_symbol(from)->value, image.find_symbol(to)->value};
  return select(retired, [&](const Retired& one) { return range.contains(one.pc); });
}

std::vector<Retired> CoreRun::of_thread(unsigned thread) const {
  return select(retired, [&](const Retired& one) { return one.thread == thread; });
}

CoreRun run_core(const CoreProgram& program, unsigned max_cycles) {
  return program.has_units ? run_on<Vcore_probe>(program, max_cycles)
                           : run_on<Vbare_core_probe>(program, max_cycles);
}

std::string loop(unsigned turns, const std::string& body) {
  return fmt::format("ldc r10, {}\n8:\n{}\nsub r10, r10, 1\nbt r10, 8b\n", turns, body);
}

std::string repeat(unsigned times, const std::string& text) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

Numbers gaps(const std::vector<Retired>& retired) {
  Numbers between;
  for (size_t i = 1; i < retired.size(); ++i) {
    between.push_back(retired[i].issue_cycle - retired[i - 1].issue_cycle);
  }
  return between;
}

std::string random_work(std::mt19937& rng, unsigned length, bool divides) {
  const std::vector<std::string> forms{
      "add r{0}, r{1}, r{2}",
      "xor r{0}, r{1}, r{2}",
      "ldc r{0}, {3}",
      "shr r{0}, r{1}, 3",
      "mul r{0}, r{1}, r{2}",
      "lmul r{0}, r{1}, r{2}, r{0}, r{1}, r{2}",
      "maccs r{0}, r{1}, r{2}, r{2}",
      "ladd r{0}, r{1}, r{2}, r{1}, r{0}",
      "crc32 r{0}, r{1}, r{2}",
      "crc8 r{0}, r{1}, r{2}, r{0}",
      "itof r{0}, r{1}",
      "fadd r{0}, r{1}, r{2}",
      "flt r{0}, r{1}, r{2}",
      "stw r{0}, sp[{1}]",
      "ldw r{0}, sp[{1}]",
      "bt r{0}, 1f\nnot r{1}, r{2}\n1:",
      "zext r{0}, 1\nbf r{0}, 1f\nldc r{1}, {3}\n1:",
      "bl 1f\nbu 2f\n1: retsp 0\n2:",
      "bl 1f\nbu 2f\n1: entsp 8\nretsp 8\n2:",
      "ldc r11, 0\nin r{0}, res[r11]",
      "ldc r11, 0\nout res[r11], r{0}",
      "ldap r11, 1f\nbau r11\n1:",
      "ldc r11, {3}\ndivu r{0}, r{1}, r11",
  };
  const auto below = [&](size_t limit) { return rng() % limit; };
  std::string work;
  while (length-- > 0) {
    const std::string& form = forms[below(forms.size() - (divides ? 0 : 1))];
    work += fmt::format(fmt::runtime(form + "\n"), below(5), below(5), below(5), 1 + below(60000));
  }
  return work;
}

Numbers field(const std::vector<Retired>& retired, unsigned Retired::* member) {
  Numbers values;
  for (const Retired& one : retired) values.push_back(one.*member);
  return values;
}

}  // namespace weft::test

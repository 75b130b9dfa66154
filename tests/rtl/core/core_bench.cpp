#include "tests/rtl/core/core_bench.hpp"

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
    source +=
        fmt::format("thread{}:\nldc r0, {}\nshl r0, r0, 8\nset sp, r0\n{}\n{}\nfreet\n", thread,
                    0x1F0 + 2 * thread,
                    code.thread_class == Class::Burst ? "setsr 0x1000" : "clrsr 0x1000", code.body);
  }
  return source;
}

template <typename Predicate>
std::vector<Retired> select(const std::vector<Retired>& all, Predicate predicate) {
  std::vector<Retired> some;
  std::copy_if(all.begin(), all.end(), std::back_inserter(some), predicate);
  return some;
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
  CoreRun run{toolchain::assemble_program(source_of(program), program.flags), {}};
  Vcore_probe core;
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
  for (unsigned cycle = 0; cycle < max_cycles; ++cycle) {
    core.event_i = std::count(events.begin(), events.end(), cycle) != 0;
    tick();
    if (core.idle_o && (events.empty() || cycle > events.back())) break;
    const auto retire = std::bit_cast<trace::core::CoreTrace>(core.trace_o).retire();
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

}  // namespace weft::test

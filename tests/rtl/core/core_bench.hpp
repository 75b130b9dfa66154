// Runs assembly on a bare RTL core, and records what each cycle issued and retired.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "tools/toolchain/driver/compile.hpp"

namespace weft::test {

enum class Class : uint8_t { Timed, Burst };

struct ThreadCode {
  Class thread_class = Class::Timed;
  std::string body;   // It starts with sp on a stack of its own, and is followed by FREET.
  unsigned pace = 0;  // A timed thread claims the slots of this pace first,
  unsigned slot = 0;  // from this one on.
};

struct CoreProgram {
  std::vector<ThreadCode> threads;  // Thread 0 starts the others in order, then runs its own.
  toolchain::FlagRule flags = toolchain::FlagRule::Full;
  bool fixed_slots = false;
  std::vector<unsigned> event_cycles{};  // when an event becomes pending for thread 1
  std::vector<unsigned> wake_cycles{};   // when it is woken
  bool has_units = true;                 // burst threads and the optional units
};

// SYNCR on these identifiers pauses once, is asked for again once, or traps.
inline constexpr unsigned kPausing = 1, kRetrying = 2, kRefusing = 3;

struct Retired {
  unsigned issue_cycle = 0;
  unsigned thread = 0;
  uint32_t pc = 0;
  uint32_t result = 0;  // the first, or 0
};

struct CoreRun {
  toolchain::Image image;
  std::vector<Retired> retired;
  bool ended_idle = false;

  // The instructions from label `from` up to, but not including, label `to`.
  std::vector<Retired> between(const std::string& from, const std::string& to) const;
  std::vector<Retired> of_thread(unsigned thread) const;
};

// Runs until the core is idle, or for `max_cycles`. A trap with no handler fails the test.
CoreRun run_core(const CoreProgram& program, unsigned max_cycles = 20000);

using Numbers = std::vector<unsigned>;

Numbers field(const std::vector<Retired>& retired, unsigned Retired::* member);
// The cycles from each issue to the next.
Numbers gaps(const std::vector<Retired>& retired);

std::string loop(unsigned turns, const std::string& body);
std::string repeat(unsigned times, const std::string& text);
// Every kind of instruction that must not cost a timed thread a cycle, with dense dependencies.
std::string random_work(std::mt19937& rng, unsigned length, bool divides);

}  // namespace weft::test

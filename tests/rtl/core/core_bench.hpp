// Runs assembly on a bare RTL core, and records what each cycle issued and retired.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/toolchain/driver/compile.hpp"

namespace weft::test {

enum class Class : uint8_t { Timed, Burst };

struct ThreadCode {
  Class thread_class = Class::Timed;
  std::string body;  // It starts with sp on a stack of its own, and is followed by FREET.
};

struct CoreProgram {
  std::vector<ThreadCode> threads;  // Thread 0 starts the others in order, then runs its own.
  toolchain::FlagRule flags = toolchain::FlagRule::Full;
  bool fixed_slots = false;
  std::vector<unsigned> event_cycles{};  // when an event becomes pending for thread 1
};

struct Retired {
  unsigned issue_cycle = 0;
  unsigned thread = 0;
  uint32_t pc = 0;
  uint32_t result = 0;  // the first, or 0
};

struct CoreRun {
  toolchain::Image image;
  std::vector<Retired> retired;

  // The instructions from label `from` up to, but not including, label `to`.
  std::vector<Retired> between(const std::string& from, const std::string& to) const;
  std::vector<Retired> of_thread(unsigned thread) const;
};

// Runs until the core is idle, or for `max_cycles`. A trap fails the test.
CoreRun run_core(const CoreProgram& program, unsigned max_cycles = 20000);

}  // namespace weft::test

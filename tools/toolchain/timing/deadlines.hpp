// Proves the deadlines that a program states with <weft/timing.h>.
#pragma once

#include "tools/toolchain/timing/timed_program.hpp"

namespace weft::toolchain {

struct DeadlineVerdict {
  bool holds = false;
  std::string text;  // one line, which starts with the file and the line
};

// One for each limit in the source, however often the compiler has copied it.
std::vector<DeadlineVerdict> check_deadlines(const TimedProgram& program, TimingFacts facts);

}  // namespace weft::toolchain

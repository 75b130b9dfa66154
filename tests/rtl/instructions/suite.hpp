// A file of instruction cases, and the program that runs them. Each case is
//
//     registers before | statements | registers after
//
// on one line, or with indented lines after it. `et` and `ed` stand for the trap that the case
// takes, which ends it or goes to its label @caught. `et` is 0 if not given, and 0x100 more for a
// trap that comes in by the KCALL vector. A case starts with cp, dp and sp at 0x1e000, 0x1e100 and
// 0x1e200, and must keep to RAM from 0x1e000 up. r10 is not its to use. CLASS is the burst bit of
// the class under test, for the threads that a case starts.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "tools/toolchain/linker/flag_pass.hpp"

namespace weft::test {

struct Value {
  std::string name;
  uint32_t value = 0;
};

struct Case {
  unsigned line = 0;
  std::vector<Value> before;
  std::string statements;
  std::vector<Value> after;
};

std::vector<Case> read_cases(const std::filesystem::path& file);

// The program prints the values that the cases name, as words. The statements of the case on line
// N lie between the symbols caseN_begin and caseN_end.
toolchain::Image build_suite(const std::vector<Case>& cases, bool burst,
                             toolchain::FlagRule flags = toolchain::FlagRule::Full);

}  // namespace weft::test

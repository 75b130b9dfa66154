// The code that stands in for XMOS's debug adapter, which sets up a chip, stops a thread at each
// system call and changes its registers. The host of a simulation need only write to RAM.
#pragma once

#include <span>
#include <vector>

#include "tools/xe/executable.hpp"

namespace weft::xe {

// It lies at the top of RAM, in the 256 bytes that XMOS's start-up code leaves free. A program's
// _DoSyscall branches to it. It jumps to where its word `next` points, which is itself to wait or a
// new program to start. If that word is 0, it returns with the r0 and r11 that the host has left
// for the thread.
class Monitor {
 public:
  static constexpr uint32_t kBytes = 96;
  static constexpr uint32_t kBranchBytes = 4;

  explicit Monitor(uint32_t ram_bytes);

  uint32_t address() const { return address_; }
  bool holds(uint32_t pc) const { return pc - address_ < kBytes; }
  std::span<const uint8_t> code() const;
  std::vector<uint8_t> branch_from(uint32_t source) const;

  // The addresses of its words.
  uint32_t next() const { return next_; }
  uint32_t r0_of(unsigned thread) const { return next_ + 4 + 8 * thread; }
  uint32_t r11_of(unsigned thread) const { return r0_of(thread) + 4; }

 private:
  uint32_t address_;
  uint32_t next_;
};

// Adds a first stage, which puts each node in the state that a program finds its chip in, and gives
// the last stage a program that does nothing for each core that has none.
void complete_stages(Executable& executable);

}  // namespace weft::xe

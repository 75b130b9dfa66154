#pragma once

#include <array>
#include <cstdint>

namespace weft::model {

enum class ThreadState : uint8_t {
  Free,
  Parked,  // allocated and not started, or in SSYNC
  Running,
  Paused,
  Halted,  // by a trap with KEP outside RAM; `et`, `ed` and `spc` describe that trap
};

// What a paused thread waits for.
enum class WaitKind : uint8_t { None, Event, Input, Output, Lock, Slaves, Master };

struct Wait {
  WaitKind kind = WaitKind::None;
  uint32_t resource = 0;  // identifier; 0 for WaitKind::Event
};

struct Thread {
  std::array<uint32_t, 16> r{};  // r0 to r11, cp, dp, sp, lr
  uint32_t pc = 0;
  uint32_t sr = 0;
  uint32_t spc = 0;
  uint32_t ssr = 0;
  uint32_t sed = 0;
  uint32_t et = 0;
  uint32_t ed = 0;
  uint32_t kep = 0;
  uint32_t ksp = 0;

  uint8_t number = 0;
  ThreadState state = ThreadState::Free;
  Wait wait;
  uint64_t instructions = 0;  // completed
};

}  // namespace weft::model

// How a program ends, in a simulation and on a board alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace weft::host {

// The exit statuses of `weft run` and `weft load` that are not the program's own.
inline constexpr int kStatusLoss = 120;
inline constexpr int kStatusTrap = 121;
inline constexpr int kStatusDeadlock = 122;
inline constexpr int kStatusFailedCheck = 123;
inline constexpr int kStatusCycleLimit = 124;
inline constexpr int kStatusBadInput = 125;
inline constexpr int kStatusInterrupted = 130;  // as a shell reports SIGINT

// When core 0 returns from `main`, or another core's `main` fails, the rest get the first number of
// node 0's cycles, counted from the latest text. One that can still return gets the second.
inline constexpr uint64_t kCyclesToReturn = 4'000'000;
inline constexpr uint64_t kMostCyclesToReturn = 40'000'000;

struct Trap {
  unsigned thread = 0;
  uint32_t type = 0;
  uint32_t data = 0;
  uint32_t pc = 0;
  uint32_t sp = 0;
  uint32_t lr = 0;
};

// The program's last word: an exit status, or a trap.
struct Farewell {
  unsigned core = 0;
  int status = 0;
  std::optional<Trap> trap;

  bool is_failure() const { return status != 0 || trap; }
};

// Such as LOAD_STORE.
std::string trap_name(uint32_t type);

}  // namespace weft::host

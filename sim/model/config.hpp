#pragma once

#include <weft/arch.h>

#include <array>
#include <cstdint>

#include "tools/isa/isa.hpp"

namespace weft::model {

inline constexpr unsigned kMaxThreads = WEFT_MAX_THREADS;
inline constexpr unsigned kMaxChanends = 32;
inline constexpr uint64_t kNever = ~uint64_t{0};  // as a cycle

// Ports are indexed in order of priority: narrowest first, then by bits 15:8 of the identifier.
inline constexpr std::array<unsigned, 5> kPortWidths{1, 4, 8, 16, 32};

// The hardware parameters of one core. The defaults are XS1's.
struct CoreConfig {
  unsigned threads = kMaxThreads;
  uint32_t ram_bytes = WEFT_MAX_RAM_BYTES;
  unsigned chanends = kMaxChanends;
  unsigned timers = 10;
  unsigned synchronisers = 7;
  unsigned locks = 4;
  unsigned clock_blocks = 6;
  std::array<unsigned, kPortWidths.size()> ports{16, 6, 4, 4, 2};  // how many of each width
  uint32_t plain_ports = 0;  // a bit for each, by its index among all of XS1's
  bool burst = true;
  bool divider = true;
  bool crc = true;
  bool fpu = false;
  bool wishbone = false;
  uint32_t boot_config = 0;  // what processor state register BOOT_CONFIG reads

  bool can_run(isa::Opcode opcode) const {
    if (isa::is_float(opcode)) return fpu;
    return isa::is_crc(opcode) ? crc : divider || isa::row(opcode).unit != isa::Unit::Divide;
  }
};

}  // namespace weft::model

// All the choices behind one random program, before any of its text is written.
//
// Each worker thread loops for ever over a list of blocks. Nothing keeps blocks from trapping or
// from waiting for what never comes: the trap handler skips an instruction, and a timer interrupt
// skips one that is marked as waiting. A run therefore ends at its cycle limit.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tb/random/generator/dice.hpp"
#include "tools/isa/isa.hpp"
#include "tools/system/system.hpp"
#include "tools/toolchain/linker/flag_pass.hpp"

namespace weft::random {

// A block's text follows from these alone, so that leaving one out changes no other.
struct Block {
  unsigned kind = 0;
  uint64_t seed = 0;
};

struct Worker {
  enum class Class { Timed, Burst, Changing };

  Class thread_class = Class::Timed;
  unsigned pace_request = 0;     // what a timed thread writes to WEFT_PACE as it starts
  unsigned interrupt_ticks = 0;  // 0: it has no timer, and no block that waits
  unsigned own_chanend = 0;      // counts only if the plan has sinks
  std::vector<Block> blocks;
};

struct Plan {
  uint64_t seed = 0;
  system::Hardware hardware;
  // It has no burst thread and leaves the fabric alone, so the model alone knows its every cycle.
  bool exactly_timed = false;
  std::vector<isa::Opcode> opcodes;          // those that the node has,
  std::vector<isa::Opcode> missing_opcodes;  // and those of the units that it lacks
  std::vector<isa::Opcode> operations;  // those of `opcodes` that only compute in general registers
  std::vector<Worker> workers;
  std::vector<uint32_t> ports;  // those that the workers share
  unsigned shared_timers = 0;
  unsigned shared_chanends = 0;
  unsigned shared_locks = 0;
  // If there are any, the program is all about channels. Each worker then mostly keeps to an end of
  // its own. This many of them receive, and the rest contend for their queues.
  unsigned sinks = 0;
  unsigned busiest_chanend = 0;        // With the next, it gets half of all uses.
  unsigned idle_synchronisers = 0;     // allocated first, so that those in use have higher numbers
  std::vector<unsigned> clock_blocks;  // the numbers of those that run from the start
  uint32_t control_bits = 0;           // of WEFT_CTRL, that KCALL may set
  std::optional<toolchain::FlagRule> flags;  // none: flags at random

  bool has_paced_thread() const;
};

Plan make_plan(uint64_t seed, const system::Hardware& hardware, bool exactly_timed = false);

// A pace and its first slot, as WEFT_PACE takes them.
unsigned choose_pace(Dice& dice);

}  // namespace weft::random

// The blocks of a random program.
//
// An event can end a block between any two instructions, and a trap can skip any that may fault.
// So that no store can reach the code, the address of a store never depends on one that may.
#pragma once

#include <span>
#include <string>

#include "tb/random/assembly.hpp"
#include "tb/random/generator/dice.hpp"
#include "tb/random/generator/plan.hpp"

namespace weft::random {

// cp points at this many constants, and sp and dp into the middle of data that all threads share.
inline constexpr unsigned kConstantWords = 64;
inline constexpr unsigned kDataWords = 256;
// The instruction that marks the one before it as waiting. It does nothing.
inline constexpr isa::Instruction kWaitMark{.opcode = isa::Opcode::Extdp};

class BlockWriter {
 public:
  BlockWriter(Assembly& assembly, const Plan& plan, const Worker& worker, uint64_t seed);

  // compute_blocks.cpp
  void arithmetic();
  void memory();
  void forward();
  void branch();
  void loop();
  void call();
  void jump_table();
  void patch_code();
  void fault();
  void status();
  void change_pace();
  void wishbone();

  // thread_blocks.cpp
  void fork_and_join();
  void start_thread();
  void lock();
  void timer();
  void event();
  void misuse();

  // channel_blocks.cpp
  void send();
  void await_room();
  void receive();
  void configure_chanend();
  void ask_server();

  // port_blocks.cpp
  void configure_port();
  void transfer();
  void transfer_afresh();
  void configure_clock();

 private:
  uint32_t class_of_helper();  // the SR bits of a thread that a block starts
  using Register = std::string;

  // A register that holds nothing needed later. Few are in use at once, so dependencies are dense.
  Register any();
  // Takes a register out of that set, to the end of the block.
  Register reserve();
  Register reserve_holding(uint32_t value);
  void reserve_r11();
  unsigned any_number();

  // Plain instructions on those registers. Unless `safe`, some reach memory or trap.
  void fill(unsigned most, bool safe = false);
  void operate(bool safe);
  void chain_floats();
  void access_memory();
  void illegal_encoding();
  void waiting(const std::string& statement);

  // Each gives an identifier of a resource that workers share, which may not exist.
  uint32_t shared_timer();
  uint32_t shared_chanend();
  uint32_t receiving_chanend();
  uint32_t shared_port();
  uint32_t shared_clock();
  void arm(const Register& resource, uint32_t id);
  void interrupt_on(const Register& resource);
  void set_destination(const Register& end);
  uint32_t port_setc(unsigned width);

  Assembly& code;
  const Plan& plan_;
  const Worker& worker_;
  Dice dice;
  std::vector<unsigned> free_;  // the first few are the usual ones
};

struct BlockKind {
  void (BlockWriter::*write)();
  unsigned weight = 0;
  bool waits = false;  // or can lead to a wait
};

// The first never waits.
std::span<const BlockKind> block_kinds();

}  // namespace weft::random

// The most of each resource that one core uses in a run.
#pragma once

#include <set>
#include <unordered_map>

#include "tb/harness/simulation.hpp"

namespace weft::fit {

// GETR gives the lowest free resource, so a count is one more than the highest number given.
class PeakUse final : public model::Observer {
 public:
  PeakUse(const harness::Simulation& simulation, unsigned core);

  bool retired(uint64_t cycle, const model::Retirement& retirement) override;

  // Of a type such as WEFT_TYPE_TIMER, without those that the runtime takes as it starts.
  unsigned count(unsigned type) const { return counts_[type]; }
  const std::set<uint32_t>& ports() const { return ports_; }
  const std::set<uint32_t>& buffered_ports() const { return buffered_ports_; }
  bool addresses_a_memory_server() const { return addresses_a_memory_server_; }
  bool takes_a_pace() const { return takes_a_pace_; }
  bool has_runtime() const { return start_up_ != nullptr; }
  uint32_t ram_bytes() const;

 private:
  void follow_memory(const model::Retirement& retirement);
  void follow_resources(const isa::Instruction& instruction, const model::Retirement& retirement);
  void note_control(uint32_t id, uint32_t mode);
  void note_in_use(uint32_t id);

  const harness::Simulation& simulation_;
  unsigned core_;
  const toolchain::Image& image_;
  std::unordered_map<uint32_t, isa::Instruction> watched_;  // by address

  // Up to the end of this function the runtime takes every resource, to find out how many there
  // are.
  const toolchain::Symbol* start_up_;
  bool has_reached_start_up_ = false;

  std::array<unsigned, WEFT_TYPE_CLOCK + 1> counts_{};
  std::set<uint32_t> ports_;
  std::set<uint32_t> buffered_ports_;
  bool addresses_a_memory_server_ = false;
  bool takes_a_pace_ = false;

  const toolchain::Symbol* heap_top_word_;
  uint32_t ram_end_;
  uint32_t low_end_;  // of all but the stack of `main`, which starts at `ram_end_`
  uint32_t stack_bytes_ = 0;
};

}  // namespace weft::fit

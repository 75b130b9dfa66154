// One node of the RTL, on its own clock, with all that is attached to it.
#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <vector>

#include "tb/harness/rtl/cabling.hpp"
#include "tb/harness/rtl/planted_fault.hpp"
#include "tb/harness/rtl/probe.hpp"
#include "tb/harness/rtl/traffic_follower.hpp"
#include "tb/harness/thread_shadow.hpp"

namespace weft::harness {

class LockStep;

// An idle node sleeps: it stays behind in time until something arrives, and then catches up. It
// skips what it can of the cycles between.
class RtlNode {
 public:
  RtlNode(const system::System& system, unsigned index, unsigned first_core,
          const std::filesystem::path& library, const Options& options, uint64_t seed);
  ~RtlNode();

  void attach(unsigned core, devices::Board& board) { cores_[core].board = &board; }
  void attach(unsigned core, model::Observer& observer) { cores_[core].observer = &observer; }
  void attach(Probe& probe);
  void plant(const PlantedFault& fault) { planted_.push_back(fault); }
  bool has_plant_left() const { return !planted_.empty(); }
  // Has the model follow an unchecked node too, for as long as the two agree.
  void watch_ports() { watches_ports_ = true; }
  // Call it once, when RAM is loaded and all is attached.
  void start();

  // When run() next has work; kNever for a node that sleeps with nothing on its way.
  Picoseconds next_time() const;
  // Simulates the edges before `end`, or up to one that asks for a stop. Any thread may call it.
  void run(Picoseconds end) noexcept;
  // Rethrows what run() caught.
  std::optional<Engine::Stop> take_stop();

  void catch_up(Picoseconds time);
  void wake(Picoseconds time);
  void check_at_end(bool system_is_at_rest);

  bool asleep() const { return idle_cycles_ >= kCyclesToSettle; }
  bool is_watched() const;
  // Whether a thread can run, or could be woken with no help from another node.
  bool can_act_alone();
  uint64_t cycle() const { return cycle_; }
  uint64_t evaluated_cycles() const { return cycle_ - skipped_cycles_; }

  VerilatedNode& rtl() { return rtl_; }
  Cabling& cabling() { return cabling_; }
  TrafficFollower& traffic() { return traffic_; }
  fabric::Node* golden() { return checked_ ? follower() : nullptr; }
  fabric::Node* follower();
  const model::Thread& thread(unsigned core, unsigned number);
  CoreCounts counts(unsigned core);

 private:
  // Traces and wires lag the state that they show by fewer cycles than this.
  static constexpr unsigned kCyclesToSettle = 12;

  struct Core {
    CoreCounts counts;  // Its checked ones are those from before the last reset.
    ThreadShadow shadow;
    std::optional<model::Retirement> late;  // It waits a cycle for its result.
    devices::Board* board = nullptr;
    model::Observer* observer = nullptr;

    bool has_moving_pins() const { return board != nullptr && board->moves(); }
  };
  class StopRelay;

  void step();
  void step_board(unsigned core);
  void follow(unsigned core);
  void report(Core& core, const model::Retirement& retirement, uint64_t cycle);
  void change_reset();
  void begin_lock_step();
  void skip_idle_cycles(uint64_t until_cycle);
  void ask_to_stop(Engine::Stop stop);

  const system::Node& description_;
  unsigned index_;
  bool checked_;
  bool watches_ports_ = false;
  bool skips_;
  VerilatedNode rtl_;
  NodePorts& ports_;
  Cabling cabling_;
  TrafficFollower traffic_;
  std::vector<Core> cores_;
  std::vector<std::unique_ptr<StopRelay>> relays_;
  std::unique_ptr<LockStep> lock_step_;
  std::vector<Probe*> probes_;
  std::vector<PlantedFault> planted_;
  std::vector<uint64_t> reset_changes_;  // cycles at which reset begins or ends; the next is last

  uint64_t cycle_ = 0;
  uint64_t skipped_cycles_ = 0;
  unsigned idle_cycles_ = 0;
  std::optional<Engine::Stop> stop_;
  std::exception_ptr failure_;
};

}  // namespace weft::harness

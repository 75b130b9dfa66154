// A system with its programs, devices and host, on one engine.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tb/harness/clock.hpp"
#include "tb/harness/engine.hpp"
#include "tb/harness/other_mains.hpp"
#include "tb/harness/report/packet_ledger.hpp"
#include "tools/host/host.hpp"
#include "tools/host/programs.hpp"

namespace weft::host {
class Booter;
}

namespace weft::xe {
struct Executable;
}

namespace weft::harness {

class DebugAdapter;
class RuntimeView;
class StackWatch;

struct StackOverflow {
  unsigned core;
  unsigned thread;
  std::string report;  // made at the instruction, before anything else could change
};

// How a run ended.
struct Ending {
  enum class Kind {
    kExit,
    kBlockedExit,  // whose message never reached the host
    kTrap,
    kStackOverflow,
    kLostPacket,
    kDeadlock,
    kMismatch,
    kDeviceError,
    kCycleLimit,
    kInterrupted
  };

  Kind kind = Kind::kExit;
  host::Farewell farewell{};  // of the first three
  std::optional<CheckFailure> failure{};
  std::string device_error{};
  // With any kind. They turn a status of 0, or a deadlock, into that of a loss.
  std::optional<PacketLoss> lost_packet{};
  std::vector<unsigned> lost_text{};  // by these cores

  std::optional<StackOverflow> overflow{};
  std::optional<OtherMains::Unfinished> unfinished{};

  int status() const;
};

class Simulation {
 public:
  // `system`, if given, stands in for the one that the options name.
  Simulation(const Options& options, host::Console& console,
             std::optional<system::System> system = {});
  ~Simulation();

  // Runs up to a cycle, or until an observer asks for a stop or the run ends.
  void advance(uint64_t until_cycle);
  void interrupt();
  const std::optional<Ending>& ending() const { return ending_; }

  // Any number of observers may watch one core. They are called on that node's thread.
  void observe(unsigned core, model::Observer& observer);

  const Options& options() const { return options_; }
  const system::System& system() const { return system_; }
  const std::vector<system::CoreLocation>& cores() const { return cores_; }
  const system::Node& node_of(unsigned core) const { return system_.nodes[cores_[core].node]; }
  unsigned first_core_of(unsigned node) const;
  const toolchain::Image& image(unsigned core) const;
  // Null if the core has no devices.
  devices::Board* board(unsigned core) const { return boards_[core].get(); }
  Engine& engine() const { return *engine_; }
  Picoseconds now() const { return time_of(system_.nodes[0], engine_->cycle()); }
  model::Core* golden(unsigned core) const;  // null when only the RTL runs
  std::optional<uint32_t> read_word(unsigned core, uint32_t address) const;
  CoreCounts total_counts() const;
  uint64_t discarded_packets() const { return ledger_.discards(); }

 private:
  class Observers;

  void load_programs();
  void watch_stacks();
  void connect_adapter(host::Console& console);
  void conclude_after(const std::function<void()>& work);
  void run_until(uint64_t cycle);
  bool exchange_with_host();
  bool come_to_rest();

  // endings.cpp
  RuntimeView runtime(unsigned core) const;
  bool awaits_other_mains();
  void end_after_farewell();
  void end_at_rest();
  void end_after_overflow();
  void look_for_stuck_messages();
  std::optional<Ending> unreported_ending() const;
  std::optional<host::Farewell> unreported_trap() const;
  std::vector<unsigned> collect_last_text(bool insist);
  void add_losses();

  Options options_;
  std::unique_ptr<xe::Executable> executable_;  // if the program is an .xe file
  system::System system_;
  std::vector<system::CoreLocation> cores_;
  host::Programs programs_;
  std::vector<std::unique_ptr<devices::Board>> boards_;
  std::vector<std::unique_ptr<Observers>> observers_;
  std::vector<std::unique_ptr<StackWatch>> stack_watches_;
  std::atomic<bool> has_overflow_ = false;
  PacketLedger ledger_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<DebugAdapter> adapter_;  // if programs end by XMOS's system calls
  host::Host host_;
  std::unique_ptr<host::Booter> booter_;
  std::optional<Ending> ending_;

  std::optional<OtherMains> other_mains_;  // once one has returned
  uint64_t next_look_ = 0;                 // for stuck messages
  bool seemed_stuck_ = false;              // at the last look
};

}  // namespace weft::harness

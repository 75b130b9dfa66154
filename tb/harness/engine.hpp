// What simulates a system: the golden model, the RTL, or both in lock step. Cores go by their index
// in the system, and the engine's cycles are node 0's.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <weft/trace.hpp>

#include "sim/fabric/network.hpp"
#include "sim/model/traffic.hpp"
#include "tb/checkers/core/core_checker.hpp"
#include "tb/devices/board.hpp"
#include "tb/harness/options.hpp"
#include "tools/toolchain/image/image.hpp"

namespace weft::harness {

class Probe;

inline constexpr unsigned kSlotKinds = static_cast<unsigned>(trace::core::Slot::SlotIdle) + 1;
inline constexpr std::array<const char*, kSlotKinds> kSlotNames{
    "used", "branch", "load", "multiply", "divide", "fetch", "resource", "idle"};

struct CoreCounts {
  uint64_t cycles = 0;
  uint64_t tokens = 0;  // that entered its channel ends
  std::array<uint64_t, model::kMaxThreads> instructions{};
  std::array<uint64_t, kSlotKinds> slots{};  // RTL only
  uint64_t checked_instructions = 0;
  uint64_t checked_tokens = 0;

  uint64_t all_instructions() const;
  CoreCounts operator+(const CoreCounts& other) const;
  CoreCounts operator-(const CoreCounts& earlier) const;
};

// Of the sending side of a link, but for errors, which its receiver finds.
struct LinkCounts {
  uint64_t tokens = 0;
  uint64_t transitions = 0;  // RTL only
  uint64_t errors = 0;
};

// A mismatch, and where it was found.
struct CheckFailure : std::runtime_error {
  CheckFailure(const checkers::Mismatch& found, unsigned node_index, uint64_t node_cycle)
      : std::runtime_error(found.what()), mismatch(found), node(node_index), cycle(node_cycle) {}

  checkers::Mismatch mismatch;
  unsigned node;
  uint64_t cycle;
};

class Engine {
 public:
  using Stop = fabric::Network::Stop;

  virtual ~Engine() = default;

  // Before the first run. Nothing attached is owned.
  virtual void load(unsigned core, const toolchain::Image& image) = 0;
  virtual void watch_ports(unsigned /*core*/) {}  // even if that takes a model that only follows
  virtual void attach(unsigned core, devices::Board& board) = 0;
  virtual void attach(unsigned core, model::Observer& observer) = 0;
  virtual void attach(unsigned node, Probe& probe) = 0;
  virtual void attach(model::PacketObserver& observer) = 0;  // called on the thread of run()

  // Both may throw CheckFailure. After kTime, everything attached has seen all before that cycle.
  virtual Stop run(uint64_t until_cycle) = 0;
  virtual void finish() = 0;
  virtual uint64_t cycle() const = 0;

  virtual void host_send(protocol::Token token) = 0;
  virtual std::optional<protocol::Token> host_receive() = 0;

  // Null when only the RTL runs.
  virtual fabric::Node* golden(unsigned node) = 0;
  // The model that knows what the node's ports have missed. Null if they can miss nothing.
  virtual fabric::Node* port_watcher(unsigned node) { return golden(node); }
  virtual model::Thread thread(unsigned core, unsigned number) = 0;
  virtual bool read(unsigned core, uint32_t address, std::span<uint8_t> bytes) = 0;
  // Between runs. No instruction that is under way may be reading those bytes.
  virtual bool write(unsigned core, uint32_t address, std::span<const uint8_t> bytes) = 0;

  virtual CoreCounts counts(unsigned core) = 0;
  virtual LinkCounts counts(system::Port port) = 0;
  // How many clock edges of the RTL were evaluated, over all nodes.
  virtual uint64_t evaluated_cycles() const = 0;
};

// `system` must outlive the engine.
std::unique_ptr<Engine> make_model_engine(const system::System& system);
std::unique_ptr<Engine> make_rtl_engine(const system::System& system, const Options& options);

}  // namespace weft::harness

// One instance of weft_node, from its shared library.
#pragma once

#include <cstdint>
#include <filesystem>
#include <numeric>
#include <span>
#include <string>
#include <vector>
#include <weft/trace.hpp>

#include "tb/devices/board.hpp"
#include "tb/node/node_api.hpp"
#include "tools/system/system.hpp"
#include "tools/toolchain/image/image.hpp"

namespace weft::harness {

using Pins = trace::Bits<32 * devices::kPinWords>;

// Over this many cycles, the fixed-slot counter and the timers' half clock come back to where they
// were.
inline constexpr unsigned kSkipQuantum = std::lcm(WEFT_PERIOD, WEFT_MAX_THREADS);

// The node's ports, in place. Those of the cores have an element for each core.
struct NodePorts {
#define PORT(member, type, name) std::span<type> member;
#include "tb/node/ports.def"
#undef PORT
};

class VerilatedNode {
 public:
  VerilatedNode(const std::filesystem::path& library, const system::Hardware& hardware,
                int power_up_seed);
  VerilatedNode(const VerilatedNode&) = delete;
  VerilatedNode& operator=(const VerilatedNode&) = delete;
  ~VerilatedNode();

  NodePorts& ports() { return ports_; }
  std::vector<WeftSignal> signals() const;
  void tick() { api_->tick(handle_); }

  void strap(const system::Straps& straps);
  void load(unsigned core, const toolchain::Image& image);
  bool read(unsigned core, uint32_t address, std::span<uint8_t> bytes) const;
  bool write(unsigned core, uint32_t address, std::span<const uint8_t> bytes);
  // Moves the timers on by a multiple of kSkipQuantum cycles. Nothing else of an idle node changes.
  void pass_idle_cycles(uint64_t cycles);

 private:
  struct AttachedCore {
    std::array<std::span<uint8_t>, 4> byte_lanes;  // each indexed by word
    std::array<std::span<uint8_t>, 2> flag_lanes;
    std::span<uint64_t> next_time;  // empty without timers
  };

  const WeftNodeApi* api_;
  void* handle_;
  NodePorts ports_;
  std::vector<AttachedCore> cores_;
};

}  // namespace weft::harness

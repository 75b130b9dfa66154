// Lock step of one core. The RTL says what happened and when; the model does the same and compares.
#pragma once

#include <weft/trace.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "sim/model/core.hpp"

namespace weft::checkers {

// `what()` says what differs, with both values. The catcher adds cycle, node and symbol.
class Mismatch : public std::runtime_error {
 public:
  explicit Mismatch(const std::string& text, std::optional<unsigned> thread_number = {},
                    uint32_t address = 0)
      : std::runtime_error(text), thread(thread_number), pc(address) {}

  std::optional<unsigned> thread;
  uint32_t pc;        // of that thread
  unsigned core = 0;  // within the node, for whoever knows it to fill in
};

model::Retirement from_trace(const trace::core::Retire& retire);

// These hold inputs as the last clock edge found them, and outputs as that edge left them.
struct BusPins {
  const uint8_t& cycle;
  const uint8_t& strobe;
  const uint8_t& write;
  const uint32_t& address;
  const uint8_t& select;
  const uint32_t& data_out;
  const uint32_t& data_in;
  const uint8_t& ack;
  const uint8_t& error;
};

struct CorePins {
  const model::PinWords& in;
  const model::PinWords& out;
  const model::PinWords& enable;
  std::optional<BusPins> bus{};
};

// Every call may throw Mismatch.
class CoreChecker {
 public:
  explicit CoreChecker(model::Core& core);
  ~CoreChecker();

  // One sample of the traces. Tokens for the fabric are left with the core, even those that the RTL
  // junked. Tokens from the fabric and writes by the memory server are for the caller to apply
  // next.
  void step(uint64_t cycle, const trace::core::CoreTrace& core,
            const trace::resource::ResourceTrace& resources,
            const trace::channel::ChanendTrace& chanends, const CorePins& pins);

  // When the RTL has come to rest: no thread may sleep that could run.
  void check_at_rest() const;

 private:
  class Follower;
  std::unique_ptr<Follower> follower_;
};

}  // namespace weft::checkers

// A whole system, running free. Links carry whole tokens and take no time.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/fabric/node.hpp"

namespace weft::fabric {

class Network {
 public:
  enum class Stop {
    kTime,      // It reached the cycle asked for.
    kHost,      // The host has tokens to take.
    kObserver,  // An observer of a core asked.
    kHalted,    // A thread has just halted.
    kAtRest,    // Nothing more can happen until the host sends.
  };

  explicit Network(const system::System& system);

  Node& node(unsigned index);

  // Cycles are node 0's.
  Stop run(std::uint64_t until_cycle);
  std::uint64_t cycle() const;

  // The tokens of the host's port, headers and all.
  void host_send(model::Token token);
  std::optional<model::Token> host_receive();

  // The tokens that have left by a system link.
  std::uint64_t tokens_sent(system::Port port) const;
};

}  // namespace weft::fabric

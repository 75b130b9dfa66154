// A whole system, running free. Links carry whole tokens and take no time.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/fabric/free/free_node.hpp"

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
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  Node& node(unsigned index) { return members_[index]->free.node(); }

  // Cycles are node 0's.
  Stop run(std::uint64_t until_cycle);
  std::uint64_t cycle() const;

  // The tokens of the host's port, headers and all.
  void host_send(protocol::Token token);
  std::optional<protocol::Token> host_receive();

  // The tokens that have left by a system link.
  std::uint64_t tokens_sent(system::Port port) const;

 private:
  struct Member {
    Member(const system::Node& description, unsigned number, Agenda& agenda)
        : period(description.period), free(description, number, agenda) {}

    system::Picoseconds period;
    FreeNode free;
  };

  struct Leg {
    std::uint64_t end = 0;
    bool began_busy = false;
  };

  std::uint64_t local_cycle(const Member& member, std::uint64_t cycle) const;
  std::optional<std::uint64_t> next_activity();
  std::optional<Stop> run_core(unsigned index, unsigned number, std::uint64_t pause);
  std::optional<Stop> finish_turn(std::uint64_t until_cycle);
  void settle(unsigned index);
  void settle();

  Agenda unsettled_;
  std::vector<std::unique_ptr<Member>> members_;
  std::uint64_t turn_;  // in cycles
  system::Port host_;
  protocol::TokenQueue to_host_;
  std::uint64_t host_tokens_ = 0;
  std::uint64_t cycle_ = 0;    // Every core has reached it,
  std::uint64_t horizon_ = 0;  // and none has passed this.
  // How far the turn between those two has come.
  unsigned members_to_run_ = 0;
  unsigned cores_done_ = 0;
  std::optional<Leg> leg_;
};

}  // namespace weft::fabric

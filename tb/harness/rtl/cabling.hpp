// The cables of one node: what it sends becomes timed arrivals at other nodes, and what has arrived
// drives its inputs. Nodes share nothing else, so each can run on any thread.
#pragma once

#include <deque>
#include <queue>
#include <random>
#include <vector>

#include "tb/harness/clock.hpp"
#include "tb/harness/engine.hpp"
#include "tb/harness/rtl/verilated_node.hpp"

namespace weft::harness {

struct Arrival {
  enum class Kind : uint8_t { kEdge, kToken, kRoom };

  Picoseconds time = 0;
  system::Port port;
  Kind kind = Kind::kEdge;
  uint16_t value = 0;  // the wires that move, or the token

  bool operator>(const Arrival& other) const { return time > other.time; }
};

// Nothing that a node sends arrives sooner: the shortest cable, but at least the shortest period.
Picoseconds lookahead(const system::System& system);

class Cabling {
 public:
  Cabling(const system::System& system, unsigned node, NodePorts& ports, uint64_t seed);

  void before_edge(Picoseconds time);
  void after_edge(Picoseconds time);

  std::vector<Arrival>& sent() { return sent_; }
  void expect(const Arrival& arrival) { expected_.push(arrival); }
  // When an input will next change or a fault begin or end, as far as is known.
  Picoseconds next_event() const;
  bool has_tokens_to_enter() const;
  bool has_faults_to_come() const { return !faults_.empty(); }

  // Node 0 only.
  void host_send(protocol::Token token);
  std::optional<protocol::Token> host_receive();
  bool host_has_packet() const { return host_has_packet_; }

  const LinkCounts& counts(unsigned link) const { return counts_[link]; }
  uint64_t tokens_entered() const { return tokens_entered_; }  // by parallel ports

 private:
  struct Cable {
    unsigned link = 0;
    system::Port far;
    Picoseconds delay = 0;
  };
  struct WireCable : Cable {
    std::array<Picoseconds, 5> skews{};
    Picoseconds jitter = 0;
    uint8_t driven = 0;
    uint8_t carried = 0;  // what the far end will see
    uint8_t inverted = 0;
    unsigned edges_to_drop = 0;
    unsigned cuts = 0;
  };
  struct TokenCable : Cable {
    unsigned port = 0;
    bool to_host = false;
    unsigned room = 0;  // at the far end
    std::deque<uint16_t> arrived{};
  };
  struct FaultStep {
    Picoseconds time = 0;
    system::Fault::Kind kind{};
    bool begins = true;
    unsigned link = 0;
    unsigned wire = 0;
  };

  void connect(const system::System& system, const system::Link& link, unsigned end);
  void plan_faults(const system::System& system, unsigned node);
  void take(const Arrival& arrival);
  void apply(const FaultStep& step);
  void exchange_tokens(TokenCable& cable, Picoseconds time);
  void send_edges(WireCable& cable, Picoseconds time);

  NodePorts& ports_;
  std::vector<WireCable> wire_cables_;
  std::vector<TokenCable> token_cables_;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> expected_;
  std::vector<Arrival> sent_;
  std::vector<FaultStep> faults_;  // the next is last
  std::vector<LinkCounts> counts_;
  uint64_t tokens_entered_ = 0;
  std::deque<protocol::Token> for_host_;
  bool host_has_packet_ = false;
  std::minstd_rand random_;
};

}  // namespace weft::harness

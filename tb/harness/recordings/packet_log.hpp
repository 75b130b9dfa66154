// The packets that threads send and receive, worked out from their instructions alone, so that it
// is the same on every engine.
#pragma once

#include <map>
#include <vector>

#include "tb/harness/simulation.hpp"
#include "tb/harness/thread_shadow.hpp"

namespace weft::harness {

// All that one channel end sent, or received, up to a closer other than PAUSE.
struct Packet {
  unsigned core = 0;
  unsigned thread = 0;  // that handled its first token
  Picoseconds time = 0;
  uint32_t source = 0;  // unknown to a receiver
  uint32_t destination = 0;
  std::vector<protocol::Token> first_tokens;
  size_t size = 0;
};

class PacketLog final : public model::Observer {
 public:
  PacketLog(const Simulation& simulation, unsigned core) : simulation_(simulation), core_(core) {}

  bool retired(uint64_t cycle, const model::Retirement& retirement) override;

  const std::vector<Packet>& sent() const { return sent_.packets; }
  const std::vector<Packet>& received() const { return received_.packets; }

 private:
  struct Direction {
    std::vector<Packet> packets;
    std::map<uint32_t, size_t> open;  // by channel end
  };

  static void add(Direction& direction, uint32_t chanend, const Packet& start,
                  protocol::Token token);

  const Simulation& simulation_;
  unsigned core_;
  ThreadShadow shadow_;
  std::map<uint32_t, uint32_t> destinations_;
  Direction sent_;
  Direction received_;
};

struct Delivery {
  const Packet* sent;
  const Packet* received;
};

// Pairs each received packet with the earliest sent one that went there and began the same way.
std::vector<Delivery> match_packets(const std::vector<const PacketLog*>& logs);

}  // namespace weft::harness

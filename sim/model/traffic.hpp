// What one core's packets do, for whoever keeps account of them. Packets between two channel ends
// of the core are left out, but for the two cases that `Traffic` names.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sim/model/config.hpp"
#include "tools/protocol/token.hpp"

namespace weft::model {

// The instruction that sends a token.
struct Sending {
  uint8_t end = 0;
  uint8_t thread = 0;
  uint32_t pc = 0;
  uint32_t destination = 0;  // resource identifier
};

struct PacketEvent {
  enum class Kind : uint8_t {
    Opened,     // `sending` has sent its first token,
    Closed,     // or its last.
    Cuts,       // `sending` claims an end of its own core at which a stream has paused.
    Arrived,    // Its last token has entered `sending.end`.
    Discarded,  // It was for `sending.destination`, which is 0 if that is not known.
    Damaged,    // System link `link` of the core's node has lost tokens, or has cut it short.
  };

  Kind kind = Kind::Opened;
  unsigned core = 0;  // its index in the system
  Sending sending{};
  uint32_t digest = 0;  // of all its tokens, when it has closed or arrived
  bool paused = false;  // Its closer is PAUSE.
  uint8_t link = 0;
};

class PacketObserver {
 public:
  virtual ~PacketObserver() = default;
  virtual void note(const PacketEvent& event) = 0;
};

// Turns a core's tokens into events.
class Traffic {
 public:
  Traffic(unsigned core, PacketObserver& observer) : core_(core), observer_(&observer) {}

  // Tokens for the fabric, or for a local end that is not there. Only the last may be a closer.
  void sent(const Sending& sending, std::span<const protocol::Token> tokens);
  // The same, from the fabric.
  void delivered(unsigned end, std::span<const protocol::Token> tokens);
  // By this core, or by the system switch of its node.
  void discarded(uint32_t destination);
  void damaged(unsigned link);

  // Whether a stream from the fabric has paused at an end. A local packet for it must then be told.
  bool is_paused_at(unsigned end) const { return ends_[end].paused; }
  void cuts(const Sending& sending);

 private:
  // A digest is 0 between packets.
  struct End {
    uint32_t outgoing = 0;
    uint32_t incoming = 0;
    bool paused = false;
  };

  unsigned core_;
  PacketObserver* observer_;
  std::array<End, kMaxChanends> ends_{};
};

}  // namespace weft::model

// Keeps account of the packets of a system, and finds what hardware lets go wrong in silence.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/model/traffic.hpp"
#include "tools/system/system.hpp"

namespace weft::harness {

struct PacketSender {
  unsigned core = 0;
  model::Sending sending;

  bool is_same_end(const PacketSender& other) const {
    return core == other.core && sending.end == other.sending.end;
  }
};

struct PacketLoss {
  enum class Kind {
    kDiscarded,
    kDamaged,    // on `link`
    kOvertaken,  // by `other`, a later packet between the same two ends
    kCutInto,    // by `other`, where the runtime has paused it to let a message by
  };

  Kind kind = Kind::kDiscarded;
  uint32_t destination = 0;            // 0 if it is not known
  std::optional<PacketSender> sender;  // none for a reply from hardware or the host
  std::optional<PacketSender> other{};
  unsigned found_at = 0;  // a core of the node that discarded or damaged it
  unsigned link = 0;
};

class PacketLedger final : public model::PacketObserver {
 public:
  struct Rules {
    bool allow_discards = false;
    bool allow_reordering = false;
    // Whether an instruction of a core is the runtime's own PAUSE.
    std::function<bool(unsigned core, uint32_t pc)> is_runtimes_pause;
    // Whether a core's program has a checked channel, which mends what a link's reset destroys.
    std::function<bool(unsigned core)> expects_damage;
  };

  // `system` must outlive it.
  PacketLedger(const system::System& system, Rules rules);

  void note(const model::PacketEvent& event) override;

  // The host got a packet that is no message.
  void note_refused_by_host();

  // The first that the rules do not allow.
  const std::optional<PacketLoss>& loss() const { return loss_; }
  uint64_t discards() const { return discards_; }

 private:
  struct Packet {
    PacketSender sender;
    uint32_t digest = 0;  // 0 until it has closed
  };
  struct Destination {
    std::deque<Packet> on_their_way;
    std::optional<PacketSender> latest;  // to open a packet for it
    std::optional<PacketSender> cut;     // whose packet the runtime has paused
    bool ambiguous = false;  // Two senders' packets were equal, so the wrong one may be struck off.
  };

  void open(const PacketSender& sender);
  void close(const PacketSender& sender, const model::PacketEvent& event);
  void arrive(uint32_t id, uint32_t digest);
  void discard(uint32_t id, unsigned core);
  void damage(unsigned core, unsigned link);
  void check_is_not_cut(const Destination& destination, const PacketSender& sender);
  void report(const PacketLoss& loss);

  const system::System& system_;
  Rules rules_;
  std::vector<system::CoreLocation> cores_;
  bool has_faults_;  // or damage that is allowed: a packet may then vanish, or go anywhere
  bool can_overtake_;
  std::unordered_map<uint32_t, Destination> destinations_;
  std::optional<PacketSender> latest_stranger_;  // to send to the host with an end of its own
  std::optional<PacketLoss> loss_;
  uint64_t discards_ = 0;
};

}  // namespace weft::harness

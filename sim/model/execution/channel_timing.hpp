// When a free run issues an instruction on a channel end again, and whom that instruction wakes.
// These are the rules of "Cycle by cycle" in docs/channel-ends.md.
#pragma once

#include <array>
#include <optional>
#include <utility>

#include "sim/model/bits.hpp"
#include "sim/model/execution/room_scans.hpp"
#include "sim/model/resources/resources.hpp"

namespace weft::model {

class ChannelTiming final : public ChannelGate {
 public:
  explicit ChannelTiming(Resources& core) : core_(core) {}

  bool admits(const Request& request) override;
  void note(const Request& request, const Response& response) override;

  // The thread has taken an event in place of the instruction that it waited with.
  void end_wait(unsigned thread) {
    if ((waiting_ & bit(thread)) != 0) contend(thread, std::nullopt);
    waiting_ &= ~bit(thread);
  }
  bool has_waiter_for_claim() const;
  bool has_woken() const { return woken_ != 0; }
  uint32_t take_woken() { return std::exchange(woken_, 0); }
  // The end at which an instruction has just sent or taken tokens.
  bool has_moved_tokens() const { return moving_end_ != nullptr; }
  Chanend* take_moving_end() { return std::exchange(moving_end_, nullptr); }

  // As the event logic will see it in the next cycle.
  bool is_ready(const Chanend& end) const {
    return end.waits_to_send() ? ends_[end.number()].has_room : end.ready();
  }
  bool is_scanning() const { return !scans_.is_at_rest(); }
  void use_spare_cycle(uint64_t cycle);
  void note_fabric_moved() { scans_.note_change(core_.cycle); }

  // Whether a link of the fabric may ask for the claim. If not, it waits its turn.
  bool is_turn_of_link(unsigned end, unsigned link);

 private:
  // Those who take turns at a claim: the threads, and after them the fabric's links.
  static constexpr unsigned kContenders = kMaxThreads + 8;

  // The parts of an end's state, as sets.
  enum Part : uint8_t { kNoPart = 0, kSender = 1, kHead = 2, kTail = 4, kWhole = 7 };

  // Tokens that have entered or left a queue so lately that not all instructions see it.
  struct Movement {
    uint64_t seen_from = 0;
    unsigned tokens = 0;

    unsigned unseen(uint64_t cycle) const { return cycle < seen_from ? tokens : 0; }
  };

  struct End {
    // The first cycles in which an instruction can use each part.
    uint64_t sender_free = 0;
    uint64_t head_free = 0;
    uint64_t tail_free = 0;
    bool has_room = false;  // to send, by its last scan
    Movement entered;
    Movement left;
    unsigned last_holder = kContenders - 1;
    uint32_t waiting_links = 0;  // a bit for each contender
  };

  struct Wait {
    enum class For : uint8_t { kNothing, kTokens, kRoom, kClaim };

    For what = For::kNothing;
    unsigned own_end = 0;
    unsigned queue = 0;  // the end whose tokens, room or claim it wants
    bool is_for_a_word = false;
  };

  // The end whose claim a waiting thread failed to get at its last try. Others see that only later.
  struct Contention {
    std::optional<unsigned> before;
    std::optional<unsigned> after;
    uint64_t seen_from = 0;
  };

  static unsigned parts_used(const Request& request);
  static unsigned parts_changed(const Request& request);
  bool clashes(unsigned end, unsigned parts, uint64_t cycle) const;
  bool can_act(const Request& request) const;
  bool admits_output(const Request& request, const Chanend& sender) const;
  bool is_room_unseen(unsigned end, unsigned tokens, uint64_t cycle) const;
  bool is_turn_of(unsigned contender, unsigned end) const;
  void change(unsigned end, unsigned parts);
  void contend(unsigned thread, std::optional<unsigned> end);
  void note_failed_try(const Request& request);
  void note_pause(const Request& request, const Chanend& end);
  void note_output(const Request& request);
  void wake_waiters(const Request& request, unsigned end);
  bool is_woken(const Wait& wait, const Request& request, unsigned end) const;

  Resources& core_;
  std::array<End, kMaxChanends> ends_{};
  std::array<Wait, kMaxThreads> waits_{};
  std::array<Contention, kMaxThreads> contentions_{};
  RoomScans scans_;
  Chanend* moving_end_ = nullptr;
  uint64_t pool_free_ = 0;
  // Sets of threads.
  uint32_t waiting_ = 0;
  uint32_t woken_ = 0;
};

}  // namespace weft::model

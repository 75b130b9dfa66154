#pragma once

#include <span>

#include "sim/model/core.hpp"
#include "sim/model/resources/resource.hpp"
#include "sim/model/resources/unsent_tokens.hpp"
#include "sim/model/traffic.hpp"

namespace weft::model {

// In the order of the RTL's route_e.
enum class Route : uint8_t { Closed, Local, Fabric, Junk };

// What an output instruction did with its route.
struct Transfer {
  Route route = Route::Closed;
  uint8_t receiver = 0;  // of a local route
  bool opened = false;
  bool moved = false;
  bool is_word = false;
  uint32_t data = 0;  // the word, or the token's nine bits

  bool operator==(const Transfer&) const = default;
};

inline constexpr unsigned kWordTokens = 4;

inline unsigned end_number(uint32_t id) { return id >> 8 & 0xFF; }

inline bool sends(Opcode op) {
  return op == Opcode::Out || op == Opcode::Outt || op == Opcode::Outct;
}
inline bool sets_route(Opcode op) { return sends(op) || op == Opcode::Setd || op == Opcode::Setn; }
inline unsigned token_count(Opcode op) {
  return op == Opcode::Out || op == Opcode::In ? kWordTokens : 1;
}

class Chanend final : public EventSource {
 public:
  using EventSource::EventSource;

  uint32_t id() const override;
  void allocate(unsigned thread) override;
  Fault check(const Request& request) const override;
  bool blocks(const Request& request) const override;
  bool may_block(const Request& request) const override;
  bool excludes(const Request& one, const Request& other) const override;
  WaitKind pause(const Request& request) override;
  uint32_t perform(const Request& request) override;
  bool ready() const override;
  bool readiness_unknown() const override;
  unsigned notice_cycles() const override;
  std::optional<unsigned> user() const override { return user_; }
  std::string name() const override;
  std::string status() const override;
  ChanendSummary summary() const;

  // That of the open packet, or else the one that a packet would take.
  Route route() const { return is_open() ? route_ : route_to_open(); }
  bool is_open() const { return route_ != Route::Closed; }
  // The end of this core that it is aimed at, allocated or not.
  std::optional<unsigned> local_target() const;
  bool is_claimed() const { return claimed_; }
  unsigned queued() const { return size_; }
  // Whether an input or test would pause if the queue held only its first `count` tokens.
  bool lacks_input(Opcode op, unsigned count) const;
  bool waits_to_send() const { return ready_for_output_; }  // by COND_OUTRDY
  // Whether a word would have to wait, for room or for a claim.
  bool lacks_room_for_word() const { return lacks_room(kWordTokens); }

  Outgoing outgoing() const { return unsent_.oldest_packet(); }
  void take_outgoing(size_t count);
  Claim claim_for_fabric(unsigned source);
  std::optional<unsigned> claiming_link() const { return claimed_ ? fabric_sender_ : std::nullopt; }
  unsigned room() const { return queue_.size() - size_; }
  bool has_room(unsigned count) const { return count <= room(); }
  void deliver(std::span<const Token> tokens);  // Only the last may be a closer.

 private:
  bool has_waiter_but(unsigned thread) const;
  Fault check_setc(const Request& request) const;
  Fault check_output(const Request& request) const;
  Fault check_input(const Request& request) const;

  bool counts_as_data(Token token) const;
  unsigned control_position() const;
  uint32_t remove(unsigned count);

  Route route_to_open() const;
  Chanend& receiver() const;
  bool lacks_room(unsigned count) const;
  void open();
  void send(const Request& request);
  void send(std::span<const Token> tokens);
  Sending sending() const;

  std::array<Token, WEFT_CHANEND_DEPTH> queue_{};
  uint8_t size_ = 0;
  bool claimed_ = false;
  // Who holds the claim: an input of the fabric, or else the end `local_sender_`.
  std::optional<uint8_t> fabric_sender_;
  uint8_t local_sender_ = 0;

  uint32_t destination_ = 0;
  uint8_t network_ = 0;
  Route route_ = Route::Closed;
  bool header_due_ = false;
  bool used_fabric_ = false;
  UnsentTokens unsent_;

  uint8_t user_ = 0;
  bool raw_ = false;
  bool ready_for_output_ = false;
};

}  // namespace weft::model

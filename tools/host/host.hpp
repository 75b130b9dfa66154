// The party on the fabric that serves the runtime's messages (<weft/protocol.h>): the console,
// files, the start of `main`, and the end of the program.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/host/console.hpp"
#include "tools/host/ending.hpp"
#include "tools/host/file_calls.hpp"
#include "tools/host/message.hpp"

namespace weft::host {

using protocol::Token;

class Host {
 public:
  // `main` starts everywhere once `cores_with_runtime` cores are ready. Programs can open the files
  // of `folder`, or none if it is empty.
  Host(Console& console, unsigned cores, unsigned cores_with_runtime,
       std::filesystem::path folder = {}, uint16_t core_id = WEFT_HOST_CORE_ID);

  // For a program that has been running: what it sent before now is not missed.
  void join_late();

  // Tokens of the host's port, headers included.
  void take(Token token);
  std::optional<Token> next();

  // Gets each whole packet that is for another channel or core.
  std::function<void(std::span<const Token>)> on_other_packet;

  // Gives the first values of a core's variables in the Wishbone window.
  std::function<std::string_view(unsigned core)> wishbone_values;

  // Answers reads that were waiting for somebody to type.
  void serve_input(bool may_wait);
  bool wants_input() const { return !reads_.empty(); }

  // Stops waiting for text that was lost on the way, and shows all that is held.
  void flush();

  // The first trap or status that is not 0, or else the first status.
  const std::optional<Farewell>& farewell() const { return farewell_; }
  // Whether all that has come is returns from `main`, so that other cores may still finish.
  bool only_mains_returned() const { return farewell_ && !told_to_stop_; }
  // Whether every core with a runtime has said that its `main` has returned.
  bool all_mains_returned() const { return mains_returned_ >= cores_with_runtime_; }

  // How many of a core's text messages have come, modulo 256.
  uint8_t texts_taken(unsigned core) const { return senders_[core].texts_taken; }
  // The same for all cores together, in full.
  uint64_t all_texts_taken() const { return all_texts_taken_; }
  // Whether only the beginning of a call's text has come.
  bool is_in_mid_call(unsigned core) const { return senders_[core].in_mid_call; }
  // Whether only some parts of a message have come.
  bool misses_parts(unsigned core) const { return !senders_[core].parts.is_empty(); }
  // Whether a message waits for earlier text.
  bool misses_text(unsigned core) const { return !senders_[core].early.empty(); }
  // Whether flush() has given up on any text.
  bool has_lost_text(unsigned core) const { return senders_[core].lost_text; }
  // Packets that were no message, and which nobody else took.
  uint64_t malformed_packets() const { return malformed_packets_; }

 private:
  struct Sender {
    uint8_t texts_taken = 0;
    bool count_is_known = true;
    bool ready = false;
    bool in_mid_call = false;
    bool lost_text = false;
    PartJoiner parts;
    std::vector<Message> early;  // They have overtaken text.
    std::string held;            // of a call that has more to print
    uint8_t held_kind = 0;
  };
  struct Read {
    uint32_t reply_to = 0;
    uint32_t count = 0;
  };
  struct PermitRequest {
    unsigned core = 0;
    uint32_t reply_to = 0;
  };

  bool take_message(std::span<const Token> packet);
  void accept(Message message);
  void act_on_those_due(Sender& sender);
  void act(const Message& message);
  void take_text(const Message& message);
  void deliver_held(unsigned core);
  void take_ready(const Message& message);
  void take_farewell(const Farewell& farewell);
  void ask_for_permit(const Message& message);
  void take_permit_back(unsigned core);
  FileCalls& files_of(unsigned core);
  void reply(uint32_t chanend, std::string_view bytes = {});

  Console& console_;
  uint16_t core_id_;
  std::filesystem::path folder_;
  std::vector<Sender> senders_;
  std::map<unsigned, FileCalls> files_;  // by core
  unsigned cores_with_runtime_;
  unsigned cores_not_ready_;
  unsigned mains_returned_ = 0;
  std::vector<uint32_t> waiting_to_start_;
  std::deque<Read> reads_;
  std::deque<PermitRequest> permits_;  // The first WEFT_PERMITS have theirs.
  std::vector<Token> packet_;
  std::deque<Token> outgoing_;
  std::optional<Farewell> farewell_;
  bool told_to_stop_ = false;
  uint64_t all_texts_taken_ = 0;
  uint64_t malformed_packets_ = 0;
};

}  // namespace weft::host

// Lock step of one core: its core, and the packets between the core and its processor links.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>

#include "sim/fabric/node.hpp"
#include "tb/checkers/fabric/verdict.hpp"

namespace weft::checkers {

class AttachedCoreChecker {
 public:
  AttachedCoreChecker(fabric::Node& node, unsigned processor);

  void step(std::uint64_t cycle, const trace::core::CoreTrace& core,
            const trace::resource::ResourceTrace& resources,
            const trace::channel::ChanendTrace& chanends, const trace::channel::ServerTrace& server,
            const CorePins& pins);

  // The core sees the switch's new settings a little later than the model does.
  void note_new_settings(std::uint64_t cycle) { unsure_until_ = cycle + kLag; }

  // Between the core and the switch.
  void check_up(unsigned link, Token token);
  std::optional<Token> next_up(unsigned link) const;  // unless it waits for RAM
  void accept_down(unsigned link, Token token) { downlinks_[link].tokens.push_back(token); }
  bool could_accept(unsigned link) const;

  void find_delays(Delays& delays) const;
  void check_at_rest() const;

 private:
  struct Uplink {
    std::deque<fabric::ReplyToken> tokens;
    bool held = false;
  };
  struct Downlink {
    protocol::TokenQueue tokens;
    std::optional<fabric::AttachedCore::Sink> sink;  // none before the header has been acted on
    std::uint8_t channel = 0;
    std::uint64_t progress = 0;

    // A header is acted on with the token after it, which a slow or broken link may hold back.
    bool has_token() const { return tokens.size() > (sink ? 0U : 1U); }
  };
  struct RamRead {
    std::uint32_t address = 0;
    std::uint8_t value = 0;
  };

  void open_up(std::uint64_t cycle, std::optional<unsigned> link, protocol::Address destination,
               unsigned network);
  void push_up(unsigned link, fabric::ReplyToken token);
  void check_output(std::uint64_t cycle, const trace::channel::ChanendTrace& chanends);
  fabric::AttachedCore::Sink open_down(unsigned link);
  Token take_down(unsigned link, Token rtl);
  bool can_move_down(const Downlink& down) const;
  void check_input(const trace::channel::ChanendTrace& chanends);
  void check_server(std::uint64_t cycle, const trace::channel::ServerTrace& server);
  void check_ram(const trace::request::RamRequest& access);

  fabric::Node& node_;
  fabric::AttachedCore& attached_;
  unsigned processor_;
  CoreChecker core_checker_;
  std::array<Uplink, WEFT_PROCESSOR_LINKS> uplinks_;
  std::array<Downlink, WEFT_PROCESSOR_LINKS> downlinks_;
  std::array<std::optional<unsigned>, model::kMaxChanends> chanend_links_;
  std::uint64_t unsure_until_ = 0;

  std::optional<unsigned> served_link_;
  unsigned reply_network_ = 0;
  std::optional<fabric::ServerReply> reply_;
  bool allowed_at_open_ = false;
  bool booted_ = false;
  fabric::Stores stores_;
  std::deque<RamRead> reads_;  // the latest, since RAM may change before their bytes leave
};

}  // namespace weft::checkers

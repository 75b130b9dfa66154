#include "sim/fabric/free/free_core.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace weft::fabric {
namespace {

// A header and four words.
constexpr std::size_t kUplinkTokens = protocol::kLongHeaderTokens + 16;

}  // namespace

FreeCore::FreeCore(Node& node, unsigned processor)
    : node_(node),
      switch_(node.system_switch()),
      attached_(node.attached(processor)),
      processor_(processor) {
  attached_.core().attach(static_cast<model::OpenRoutes*>(this));
}

void FreeCore::settle() {
  // What comes down can free a channel end for another link, or give the server a reply to send.
  for (bool came_down = true; came_down;) {
    came_down = false;
    step_reply();
    step_chanends();
    const unsigned first = first_downlink_;
    for (unsigned held = std::rotr(held_downlinks(), static_cast<int>(first)); held != 0;
         held &= held - 1) {
      const unsigned link =
          (first + std::countr_zero(held)) % std::numeric_limits<unsigned>::digits;
      if (!switch_.output(port_of(link)).tokens.empty()) came_down |= step_down(link);
    }
  }
}

bool FreeCore::is_busy() const {
  if (held_downlinks() != 0) return true;
  for (unsigned link = 0; link < links(); ++link) {
    if (!is_drained(link)) return true;
  }
  return false;
}

bool FreeCore::is_drained(unsigned link) const {
  return !uplinks_[link].held && switch_.input(port_of(link)).tokens.empty();
}

bool FreeCore::open_up(unsigned source, protocol::Address destination, unsigned network) {
  const unsigned candidates = node_.uplinks(processor_, destination, network);
  std::optional<unsigned> chosen;
  for (unsigned link = 0; link < links(); ++link) {
    const Uplink& last = uplinks_[link];
    if (is_drained(link)) {
      if (!chosen && system::has_bit(candidates, link)) chosen = link;
    } else if (last.source == source && last.destination == destination) {
      return false;  // It would overtake its own last packet.
    }
  }
  if (candidates != 0 && !chosen) return false;
  sources_[source] = {true, chosen};
  if (!chosen) {
    attached_.note_discarded(destination.id());
    return true;
  }
  uplinks_[*chosen] = {true, source, destination};
  switch_.enter(port_of(*chosen), protocol::long_header(destination));
  if (source != kServer) first_chanend_ = (source + 1) % model::kMaxChanends;
  return true;
}

// In tokens. It opens the route first if need be.
std::size_t FreeCore::room_to_send(unsigned source, protocol::Address destination,
                                   unsigned network) {
  if (!sources_[source].open && !open_up(source, destination, network)) return 0;
  const std::optional<unsigned> link = sources_[source].link;
  return link ? kUplinkTokens - std::min(kUplinkTokens, switch_.input(port_of(*link)).tokens.size())
              : kUplinkTokens;
}

// Only the last may be a closer.
void FreeCore::send(unsigned source, std::span<const Token> tokens) {
  Source& state = sources_[source];
  state.open = !tokens.back().is_closer();
  if (!state.link) return;
  switch_.enter(port_of(*state.link), tokens);
  uplinks_[*state.link].held = state.open;
}

// Sends what it can of the first packet that waits at a channel end. Returns whether that was any.
bool FreeCore::send_packet(unsigned end) {
  const model::Outgoing waiting = attached_.core().outgoing(end);
  if (waiting.tokens.empty()) return false;
  const std::size_t count =
      std::min(waiting.tokens.size(),
               room_to_send(end, protocol::Address::from_id(waiting.destination), waiting.network));
  if (count == 0) return false;
  send(end, waiting.tokens.first(count));
  attached_.core().take_outgoing(end, count);
  return true;
}

void FreeCore::take_from(unsigned end) {
  if (sources_[end].open) send_packet(end);
}

void FreeCore::step_chanends() {
  const unsigned first = first_chanend_;
  for (auto ends = std::rotr(attached_.core().senders(), static_cast<int>(first)); ends != 0;
       ends &= ends - 1) {
    const unsigned end = (first + std::countr_zero(ends)) % model::kMaxChanends;
    while (send_packet(end)) {
    }
  }
}

void FreeCore::step_reply() {
  while (reply_ && room_to_send(kServer, reply_->to, reply_network_) != 0) {
    const ReplyToken& next = reply_->tokens.front();
    const Token token = next.address ? Token::data(attached_.read_byte(*next.address)) : next.token;
    send(kServer, std::array{token});
    reply_->tokens.pop_front();
    if (reply_->tokens.empty()) reply_.reset();
  }
}

bool FreeCore::open_down(unsigned link, std::uint8_t channel) {
  AttachedCore::Sink sink = attached_.sink_of(channel);
  if (sink == AttachedCore::Sink::kChanend) {
    const model::Claim claim = attached_.core().claim_in_turn(channel, link);
    if (claim == model::Claim::Busy) return false;
    if (claim == model::Claim::Absent) sink = AttachedCore::Sink::kNobody;
  } else if (sink != AttachedCore::Sink::kNobody) {
    if (serving_ || reply_) return false;
    serving_ = true;
    reply_network_ = switch_.settings().ports[port_of(link)].network();
    first_downlink_ = link + 1;
  }
  if (sink == AttachedCore::Sink::kNobody) {
    attached_.note_discarded(
        protocol::Address{attached_.core().core_id(), Token::data(channel)}.id());
  }
  downlinks_[link] = {sink, channel};
  return true;
}

// Fills a channel end's queue, with what the switch's input holds too. Returns whether it took any.
bool FreeCore::deliver(unsigned link) {
  const unsigned port = port_of(link);
  const Switch::Output& output = switch_.output(port);
  Downlink& down = downlinks_[link];
  const std::size_t room_before = attached_.core().room(down.channel);
  std::size_t room = room_before;
  while (room != 0 && down.sink) {
    const bool is_from_input = output.tokens.empty();
    const unsigned input = output.route->input;
    const std::span<const Token> tokens =
        (is_from_input ? switch_.input(input).tokens : output.tokens).first_run(room);
    if (tokens.empty()) break;
    attached_.core().deliver(down.channel, tokens);
    if (model::Traffic* traffic = attached_.traffic()) traffic->delivered(down.channel, tokens);
    if (tokens.back().is_closer()) down.sink.reset();
    room -= tokens.size();
    if (is_from_input) {
      switch_.pass(input, tokens.size());
    } else {
      switch_.take(port, tokens.size());
    }
  }
  return room != room_before;
}

// Returns whether any token came down.
bool FreeCore::step_down(unsigned link) {
  const unsigned port = port_of(link);
  const TokenBuffer& tokens = switch_.output(port).tokens;
  Downlink& down = downlinks_[link];
  bool came_down = false;
  if (!down.sink) {
    if (!open_down(link, tokens.front().value)) return false;
    switch_.take(port);
    came_down = true;
  }
  if (down.sink == AttachedCore::Sink::kChanend) return deliver(link) || came_down;
  for (; down.sink && !tokens.empty(); came_down = true) {
    const Token token = switch_.take(port);
    if (*down.sink != AttachedCore::Sink::kNobody) serve(*down.sink, token);
    if (token.is_closer()) down.sink.reset();
  }
  return came_down;
}

void FreeCore::serve(AttachedCore::Sink sink, Token token) {
  serving_ = !token.is_closer();
  reply_ = attached_.serve(sink, token, attached_.core().remote_allowed(), stores_);
  for (const ByteStore byte : stores_) attached_.store(byte);
  stores_.clear();
  if (!reply_ || sink != AttachedCore::Sink::kBootLoader) return;
  attached_.start();
  if (reply_->to.is_null()) reply_.reset();
}

}  // namespace weft::fabric

#include "sim/fabric/free/free_core.hpp"

#include <bit>

namespace weft::fabric {
namespace {

// A header and four words.
constexpr std::size_t kUplinkTokens = protocol::kLongHeaderTokens + 16;

}  // namespace

FreeCore::FreeCore(Node& node, unsigned processor)
    : node_(node),
      switch_(node.system_switch()),
      attached_(node.attached(processor)),
      processor_(processor) {}

void FreeCore::settle() {
  // What comes down can free a channel end for another link, or give the server a reply to send.
  for (bool came_down = true; came_down;) {
    came_down = false;
    step_reply();
    step_chanends();
    for (unsigned left = links(), link = first_downlink_; left > 0; --left, ++link) {
      if (link == links()) link = 0;
      if (!switch_.output(port_of(link)).tokens.empty()) came_down |= step_down(link);
    }
  }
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

bool FreeCore::send(unsigned source, protocol::Address destination, unsigned network, Token token) {
  Source& state = sources_[source];
  if (!state.open && !open_up(source, destination, network)) return false;
  if (const std::optional<unsigned> link = state.link) {
    if (switch_.input(port_of(*link)).tokens.size() >= kUplinkTokens) return false;
    switch_.enter(port_of(*link), token);
    uplinks_[*link].held = !token.is_closer();
  }
  state.open = !token.is_closer();
  return true;
}

void FreeCore::step_chanends() {
  model::Core& core = attached_.core();
  const unsigned first = first_chanend_;
  for (auto ends = std::rotr(core.senders(), static_cast<int>(first)); ends != 0;
       ends &= ends - 1) {
    const unsigned end = (first + std::countr_zero(ends)) % model::kMaxChanends;
    while (system::has_bit(core.senders(), end)) {
      const model::Outgoing& next = core.outgoing(end);
      if (!send(end, protocol::Address::from_id(next.destination), next.network, next.token)) break;
      core.take_outgoing(end);
    }
  }
}

void FreeCore::step_reply() {
  while (reply_) {
    const ReplyToken& next = reply_->tokens.front();
    const Token token = next.address ? Token::data(attached_.read_byte(*next.address)) : next.token;
    if (!send(kServer, reply_->to, reply_network_, token)) break;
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

bool FreeCore::step_down(unsigned link) {
  const unsigned port = port_of(link);
  const TokenBuffer& tokens = switch_.output(port).tokens;
  Downlink& down = downlinks_[link];
  const std::size_t before = tokens.size();
  while (!tokens.empty()) {
    if (!down.sink) {
      if (!open_down(link, tokens.front().value)) break;
      switch_.take(port);
      continue;
    }
    const AttachedCore::Sink sink = *down.sink;
    if (sink == AttachedCore::Sink::kChanend && !attached_.core().has_room(down.channel)) break;
    const Token token = switch_.take(port);
    if (sink == AttachedCore::Sink::kChanend) {
      attached_.core().deliver(down.channel, token);
      if (model::Traffic* traffic = attached_.traffic()) traffic->delivered(down.channel, token);
    } else if (sink != AttachedCore::Sink::kNobody) {
      serve(sink, token);
    }
    if (token.is_closer()) down.sink.reset();
  }
  return tokens.size() != before;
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

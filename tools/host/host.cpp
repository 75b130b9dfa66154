#include "tools/host/host.hpp"

#include <algorithm>

#include "sw/runtime/include/weft/protocol.h"

namespace weft::host {
namespace {

constexpr size_t kHeaderTokens = 3;
constexpr size_t kPrefixTokens = 4;
constexpr size_t kLongestPacket = 256;  // well above any message; the rest of a stream is dropped

}  // namespace

uint32_t Host::Message::word(unsigned index) const {
  uint32_t value = 0;
  for (const char byte : std::string_view(body).substr(4 * index, 4)) {
    value = value << 8 | static_cast<uint8_t>(byte);
  }
  return value;
}

bool Host::Message::is_text() const {
  const unsigned plain = kind & ~WEFT_MESSAGE_MORE;
  return plain == WEFT_MESSAGE_STDOUT || plain == WEFT_MESSAGE_STDERR;
}

bool Host::Message::is_well_formed() const {
  switch (kind) {
    case WEFT_MESSAGE_READY:
    case WEFT_MESSAGE_SYNC:
    case WEFT_MESSAGE_EXIT:
      return body.size() == 4;
    case WEFT_MESSAGE_READ:
      return body.size() == 8;
    case WEFT_MESSAGE_TRAP:
      return body.size() == 4 * WEFT_TRAP_WORDS && word(0) < WEFT_MAX_THREADS;
    default:
      return is_text() && body.size() <= WEFT_MAX_TEXT_BYTES;
  }
}

Host::Host(Console& console, unsigned cores, unsigned cores_with_runtime)
    : console_(console), senders_(cores), cores_not_ready_(cores_with_runtime) {}

void Host::take(Token token) {
  if (packet_.size() < kLongestPacket || token.is_closer()) packet_.push_back(token);
  if (!token.is_closer()) return;

  const bool is_for_another =
      packet_.size() > kHeaderTokens && packet_[2] != Token::data(WEFT_HOST_CHANNEL);
  if (is_for_another && on_other_packet) {
    on_other_packet(packet_);
  } else if (auto message = parse_packet(); message && !is_for_another) {
    accept(std::move(*message));
  } else {
    ++malformed_packets_;
  }
  packet_.clear();
}

std::optional<Token> Host::next() {
  if (outgoing_.empty()) return std::nullopt;
  const Token token = outgoing_.front();
  outgoing_.pop_front();
  return token;
}

std::optional<Host::Message> Host::parse_packet() const {
  if (packet_.size() <= kHeaderTokens + kPrefixTokens || !packet_.back().is(WEFT_CT_END)) return {};
  const auto payload = std::span(packet_).first(packet_.size() - 1).subspan(kHeaderTokens);
  if (std::ranges::any_of(payload, &Token::is_control)) return {};

  Message message{.kind = payload[0].value,
                  .sequence = payload[1].value,
                  .core = unsigned{payload[2].value} << 8 | payload[3].value,
                  .body = {}};
  for (const Token token : payload.subspan(kPrefixTokens)) message.body += token.value;
  if (message.core >= senders_.size() || !message.is_well_formed()) return {};
  return message;
}

void Host::accept(Message message) {
  if (message.kind == WEFT_MESSAGE_TRAP || message.kind == WEFT_MESSAGE_READY) return act(message);
  Sender& sender = senders_[message.core];
  sender.early.push_back(std::move(message));
  act_on_those_due(sender);
}

void Host::act_on_those_due(Sender& sender) {
  const auto is_due = [&](const Message& message) {
    return static_cast<int8_t>(message.sequence - sender.texts_taken) <= 0;
  };
  for (;;) {
    const auto due = std::ranges::find_if(sender.early, is_due);
    if (due == sender.early.end()) return;
    const Message message = std::move(*due);
    sender.early.erase(due);
    act(message);
  }
}

void Host::act(const Message& message) {
  switch (message.kind) {
    case WEFT_MESSAGE_READY:
      return take_ready(message);
    case WEFT_MESSAGE_SYNC:
      return reply(message.word(0));
    case WEFT_MESSAGE_READ:
      reads_.push_back({message.word(0), message.word(1)});
      return serve_input(false);
    case WEFT_MESSAGE_EXIT:
      if (!farewell_) farewell_ = {message.core, static_cast<int>(message.word(0) & 0xFF), {}};
      return;
    case WEFT_MESSAGE_TRAP:
      if (!farewell_) {
        farewell_ = {message.core, 0,
                     Trap{message.word(0), message.word(1), message.word(2), message.word(3),
                          message.word(4), message.word(5)}};
      }
      return;
    default:
      return take_text(message);
  }
}

void Host::take_text(const Message& message) {
  Sender& sender = senders_[message.core];
  const auto stream = (message.kind & ~WEFT_MESSAGE_MORE) == WEFT_MESSAGE_STDOUT
                          ? Console::Stream::kOutput
                          : Console::Stream::kErrors;
  if (stream != sender.held_stream) show_held(sender);
  sender.held_stream = stream;
  sender.held += message.body;
  sender.texts_taken = message.sequence + 1;
  if ((message.kind & WEFT_MESSAGE_MORE) == 0) show_held(sender);
}

void Host::show_held(Sender& sender) {
  if (!sender.held.empty()) console_.write(sender.held_stream, sender.held);
  sender.held.clear();
}

// A core that is ready a second time has been reset, and counts its text from 0 again.
void Host::take_ready(const Message& message) {
  Sender& sender = senders_[message.core];
  if (!sender.ready && cores_not_ready_ > 0) --cores_not_ready_;
  if (sender.ready) sender.texts_taken = 0;
  sender.ready = true;
  waiting_to_start_.push_back(message.word(0));
  if (cores_not_ready_ > 0) return;

  // Highest first: far cores tend to have high addresses, so all start at nearly the same time.
  std::ranges::sort(waiting_to_start_, std::greater{});
  for (const uint32_t chanend : waiting_to_start_) reply(chanend);
  waiting_to_start_.clear();
}

void Host::serve_input(bool may_wait) {
  while (!reads_.empty()) {
    const auto bytes = console_.read(reads_.front().count, may_wait);
    if (!bytes) return;
    reply(reads_.front().reply_to, *bytes);
    reads_.pop_front();
  }
}

void Host::reply(uint32_t chanend, std::string_view bytes) {
  for (const unsigned shift : {24, 16, 8}) outgoing_.push_back(Token::data(chanend >> shift));
  for (const char byte : bytes) outgoing_.push_back(Token::data(byte));
  outgoing_.push_back(Token::control(WEFT_CT_END));
}

void Host::flush() {
  for (Sender& sender : senders_) {
    for (; !sender.early.empty(); act_on_those_due(sender)) ++sender.texts_taken;
    show_held(sender);
  }
}

}  // namespace weft::host

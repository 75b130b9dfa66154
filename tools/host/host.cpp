#include "tools/host/host.hpp"

#include <algorithm>
#include <utility>

#include "tools/protocol/packet.hpp"

namespace weft::host {
namespace {

constexpr size_t kLongestPacket = 256;  // well above any message; the rest of a stream is dropped

bool waits_for_earlier_text(uint8_t kind) {
  return kind != WEFT_MESSAGE_TRAP && kind != WEFT_MESSAGE_READY &&
         kind != WEFT_MESSAGE_TAKE_PERMIT && kind != WEFT_MESSAGE_GIVE_PERMIT;
}

}  // namespace

Host::Host(Console& console, unsigned cores, unsigned cores_with_runtime,
           std::filesystem::path folder, uint16_t core_id)
    : console_(console),
      core_id_(core_id),
      folder_(std::move(folder)),
      senders_(cores),
      cores_with_runtime_(cores_with_runtime),
      cores_not_ready_(cores_with_runtime) {
  files_of(0);  // A folder that is not there is refused before the program runs.
}

void Host::join_late() {
  for (Sender& sender : senders_) sender.count_is_known = false;
}

void Host::take(Token token) {
  if (packet_.size() < kLongestPacket || token.is_closer()) packet_.push_back(token);
  if (!token.is_closer()) return;

  const std::vector<Token> packet = std::exchange(packet_, {});
  const protocol::Address own{core_id_, Token::data(WEFT_HOST_CHANNEL)};
  const bool is_for_another =
      packet.size() > protocol::kLongHeaderTokens &&
      (protocol::read_field(packet, 0, 2) != own.core_id || packet[2] != own.channel);
  if (is_for_another && on_other_packet) {
    on_other_packet(packet);
  } else if (is_for_another || !take_message(packet)) {
    ++malformed_packets_;
  }
}

std::optional<Token> Host::next() {
  if (outgoing_.empty()) return std::nullopt;
  const Token token = outgoing_.front();
  outgoing_.pop_front();
  return token;
}

bool Host::take_message(std::span<const Token> packet) {
  std::optional<Message> message = Message::parse(packet);
  if (!message || message->core >= senders_.size()) return false;
  if (message->is_part()) {
    message = senders_[message->core].parts.take(*message);
    if (!message) return true;
  }
  if (!message->is_well_formed()) return false;
  accept(std::move(*message));
  return true;
}

void Host::accept(Message message) {
  Sender& sender = senders_[message.core];
  if (!std::exchange(sender.count_is_known, true)) sender.texts_taken = message.sequence;
  if (!waits_for_earlier_text(message.kind)) return act(message);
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
    case WEFT_MESSAGE_FILE:
      return reply(message.word(0),
                   files_of(message.core)
                       .answer(message, wishbone_values ? wishbone_values(message.core) : ""));
    case WEFT_MESSAGE_TAKE_PERMIT:
      return ask_for_permit(message);
    case WEFT_MESSAGE_GIVE_PERMIT:
      return take_permit_back(message.core);
    case WEFT_MESSAGE_EXIT:
    case WEFT_MESSAGE_RETURN:
      told_to_stop_ |= message.kind == WEFT_MESSAGE_EXIT;
      mains_returned_ += message.kind == WEFT_MESSAGE_RETURN ? 1 : 0;
      // Another core's success does not end the program.
      if (!told_to_stop_ && message.core != 0 && (message.word(0) & 0xFF) == 0) return;
      return take_farewell({message.core, static_cast<int>(message.word(0) & 0xFF), {}});
    case WEFT_MESSAGE_TRAP:
      told_to_stop_ = true;
      return take_farewell({message.core, 0,
                            Trap{message.word(0), message.word(1), message.word(2), message.word(3),
                                 message.word(4), message.word(5)}});
    default:
      return take_text(message);
  }
}

void Host::take_text(const Message& message) {
  Sender& sender = senders_[message.core];
  const uint8_t kind = message.kind & ~WEFT_MESSAGE_MORE;
  if (kind != sender.held_kind) deliver_held(message.core);
  sender.held_kind = kind;
  sender.held += message.body;
  sender.texts_taken = message.sequence + 1;
  ++all_texts_taken_;
  sender.in_mid_call = kind != message.kind;
  if (!sender.in_mid_call) deliver_held(message.core);
}

void Host::deliver_held(unsigned core) {
  const uint8_t kind = senders_[core].held_kind;
  const std::string text = std::exchange(senders_[core].held, {});
  if (text.empty()) return;
  if (kind >= WEFT_MESSAGE_FILE_TEXT) {
    files_of(core).take_text(kind - WEFT_MESSAGE_FILE_TEXT, text);
  } else {
    console_.write(
        kind == WEFT_MESSAGE_STDOUT ? Console::Stream::kOutput : Console::Stream::kErrors, text);
  }
}

// A core that is ready a second time has been reset. It counts its text from 0 again, and has
// forgotten its files and its permit.
void Host::take_ready(const Message& message) {
  Sender& sender = senders_[message.core];
  if (!sender.ready && cores_not_ready_ > 0) --cores_not_ready_;
  if (sender.ready) {
    sender.texts_taken = 0;
    sender.parts.clear();
    files_.erase(message.core);
    take_permit_back(message.core);
  }
  sender.ready = true;
  waiting_to_start_.push_back(message.word(0));
  if (cores_not_ready_ > 0) return;

  // Highest first: far cores tend to have high addresses, so all start at nearly the same time.
  std::ranges::sort(waiting_to_start_, std::greater{});
  for (const uint32_t chanend : waiting_to_start_) reply(chanend);
  waiting_to_start_.clear();
}

void Host::take_farewell(const Farewell& farewell) {
  if (!farewell_ || (farewell.is_failure() && !farewell_->is_failure())) farewell_ = farewell;
}

void Host::ask_for_permit(const Message& message) {
  permits_.push_back({message.core, message.word(0)});
  if (permits_.size() <= WEFT_PERMITS) reply(message.word(0));
}

void Host::take_permit_back(unsigned core) {
  const auto permit = std::ranges::find(permits_, core, &PermitRequest::core);
  if (permit == permits_.end()) return;
  const bool was_granted = permit - permits_.begin() < WEFT_PERMITS;
  permits_.erase(permit);
  if (was_granted && permits_.size() >= WEFT_PERMITS) reply(permits_[WEFT_PERMITS - 1].reply_to);
}

FileCalls& Host::files_of(unsigned core) { return files_.try_emplace(core, folder_).first->second; }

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
  for (unsigned core = 0; core < senders_.size(); ++core) {
    Sender& sender = senders_[core];
    sender.lost_text |= !sender.early.empty();
    for (; !sender.early.empty(); act_on_those_due(sender)) ++sender.texts_taken;
    // A path or the data of a call is of use only when it is whole.
    if (sender.held_kind != WEFT_MESSAGE_FILE_TEXT) deliver_held(core);
  }
}

}  // namespace weft::host

#include "tb/harness/recordings/packet_log.hpp"

#include <algorithm>
#include <deque>

#include "tb/harness/report/inspect.hpp"

namespace weft::harness {
namespace {

constexpr size_t kTokensKept = 16;
// How many earlier packets one may overtake, or that may have been lost.
constexpr size_t kCandidates = 1024;

struct Transfer {
  bool is_output = false;
  std::vector<protocol::Token> tokens;
};

Transfer transfer_of(const isa::Instruction& instruction, const model::Thread& before,
                     uint32_t result) {
  using isa::Opcode;
  using protocol::Token;
  const auto word = [](uint32_t value) {
    return std::vector{Token::data(value >> 24), Token::data(value >> 16), Token::data(value >> 8),
                       Token::data(value)};
  };
  switch (instruction.opcode) {
    case Opcode::Out:
      return {true, word(before.r[instruction.a])};
    case Opcode::Outt:
      return {true, {Token::data(before.r[instruction.a])}};
    case Opcode::Outct:
      return {true, {Token::control(before.r[instruction.b])}};
    case Opcode::Outcti:
      return {true, {Token::control(instruction.immediate)}};
    case Opcode::In:
      return {false, word(result)};
    case Opcode::Int:
      return {false, {Token::data(result)}};
    case Opcode::Inct:
      return {false, {Token::control(result)}};
    case Opcode::Chkct:
      return {false, {Token::control(before.r[instruction.b])}};
    case Opcode::Chkcti:
      return {false, {Token::control(instruction.immediate)}};
    default:
      return {};
  }
}

bool begin_alike(const Packet& sent, const Packet& received) {
  return std::ranges::mismatch(sent.first_tokens, received.first_tokens).in2 ==
         received.first_tokens.end();
}

}  // namespace

bool PacketLog::retired(uint64_t cycle, const model::Retirement& retirement) {
  shadow_.follow(retirement);
  if (retirement.kind != model::RetireKind::Done) return true;
  const auto instruction = instruction_at(simulation_, core_, retirement.pc);
  const auto operand = instruction ? resource_register(*instruction) : std::nullopt;
  const model::Thread& before = shadow_.thread(retirement.thread);
  if (!operand || (before.r[*operand] & 0xFF) != WEFT_TYPE_CHANEND) return true;

  const uint32_t chanend = before.r[*operand];
  if (instruction->opcode == isa::Opcode::Setd) destinations_[chanend] = before.r[instruction->a];
  const auto [is_output, tokens] = transfer_of(*instruction, before, retirement.first.value);
  const Packet start{.core = core_,
                     .thread = retirement.thread,
                     .time = time_of(simulation_.node_of(core_), cycle),
                     .source = is_output ? chanend : 0,
                     .destination = is_output ? destinations_[chanend] : chanend,
                     .first_tokens = {}};
  for (const protocol::Token token : tokens)
    add(is_output ? sent_ : received_, chanend, start, token);
  return true;
}

void PacketLog::add(Direction& direction, uint32_t chanend, const Packet& start,
                    protocol::Token token) {
  if (token.is(WEFT_CT_PAUSE)) return;
  const auto [open, is_new] = direction.open.try_emplace(chanend, direction.packets.size());
  if (is_new) direction.packets.push_back(start);
  Packet& packet = direction.packets[open->second];
  if (++packet.size <= kTokensKept) packet.first_tokens.push_back(token);
  if (token.is_closer()) direction.open.erase(open);
}

std::vector<Delivery> match_packets(const std::vector<const PacketLog*>& logs) {
  std::map<uint32_t, std::deque<const Packet*>> under_way;
  for (const PacketLog* log : logs) {
    for (const Packet& packet : log->sent()) under_way[packet.destination].push_back(&packet);
  }
  for (auto& [destination, packets] : under_way) {
    std::ranges::stable_sort(packets, {}, &Packet::time);
  }

  std::vector<Delivery> deliveries;
  for (const PacketLog* log : logs) {
    for (const Packet& received : log->received()) {
      auto& packets = under_way[received.destination];
      const auto last = packets.begin() + std::min(packets.size(), kCandidates);
      const auto sent = std::find_if(packets.begin(), last, [&](const Packet* candidate) {
        return begin_alike(*candidate, received);
      });
      if (sent == last) continue;
      deliveries.push_back({*sent, &received});
      packets.erase(sent);
    }
  }
  return deliveries;
}

}  // namespace weft::harness

#include "sim/fabric/server.hpp"

namespace weft::fabric {
namespace {

// Where each field of a request starts.
constexpr unsigned kMemoryField = 1;
constexpr unsigned kReturnField = kMemoryField + 4;
constexpr unsigned kLastField = kReturnField + 3;

bool is_memory_command(Token token) {
  return token.is_control && token.value >= WEFT_CT_READN && token.value <= WEFT_CT_WRITE8;
}

}  // namespace

bool MemoryServer::is_write() const { return request_.fields[0].value >= WEFT_CT_WRITEN; }

unsigned MemoryServer::fixed_size() const {
  return 1U << (request_.fields[0].value - (is_write() ? WEFT_CT_WRITEN : WEFT_CT_READN)) >> 1U;
}

unsigned MemoryServer::field_count() const {
  if (fixed_size() == 0) return kLastField + 4;
  return kLastField + (is_write() ? fixed_size() : 0);
}

std::uint32_t MemoryServer::address() const {
  return protocol::read_field(request_.fields, kMemoryField, 4);
}

std::uint32_t MemoryServer::size() const {
  return fixed_size() != 0 ? fixed_size() : protocol::read_field(request_.fields, kLastField, 4);
}

bool MemoryServer::permitted() const {
  if (!request_.allowed || (fixed_size() != 0 && address() % fixed_size() != 0)) return false;
  const std::uint64_t offset = address() - WEFT_RAM_BASE;
  return size() == 0 || offset + size() <= ram_bytes_;
}

std::optional<ServerReply> MemoryServer::take(Token token, bool allowed, Stores& stores) {
  if (!token.is_closer()) {
    if (!request_.malformed) take_field(token, allowed, stores);
    return std::nullopt;
  }
  std::optional<ServerReply> reply = finish(token, stores);
  request_ = {};
  if (reply && reply->to.is_null()) return std::nullopt;
  return reply;
}

void MemoryServer::take_field(Token token, bool allowed, Stores& stores) {
  protocol::Tokens& fields = request_.fields;
  if (fields.empty() ? !is_memory_command(token) : token.is_control) {
    request_.malformed = true;
  } else if (fields.empty() || fields.size() < field_count()) {
    fields.push_back(token);
    if (fields.size() == kReturnField) request_.allowed = allowed;
  } else {
    request_.malformed = !fields[0].is(WEFT_CT_WRITEN) || request_.streamed == size();
    if (!request_.malformed && permitted()) {
      stores.push_back({address() + request_.streamed++, token.value});
    }
  }
}

std::optional<ServerReply> MemoryServer::finish(Token closer, Stores& stores) const {
  const protocol::Tokens& fields = request_.fields;
  if (fields.size() < kLastField) return std::nullopt;
  const bool complete = closer == protocol::kEnd && !request_.malformed &&
                        fields.size() == field_count() &&
                        (!fields[0].is(WEFT_CT_WRITEN) || request_.streamed == size());
  const bool accepted = complete && permitted();

  ServerReply reply{protocol::Address::from_field(fields, kReturnField),
                    {{accepted ? protocol::kAck : protocol::kNack, {}}}};
  for (std::uint32_t i = 0; accepted && i < size(); ++i) {
    // A value goes most significant byte first, and a block in rising order.
    const std::uint32_t byte = address() + (fixed_size() != 0 ? size() - 1 - i : i);
    if (!is_write()) reply.tokens.push_back({{}, byte});
    if (is_write() && fixed_size() != 0) stores.push_back({byte, fields[kLastField + i].value});
  }
  reply.tokens.push_back({protocol::kEnd, {}});
  return reply;
}

}  // namespace weft::fabric

#include "tb/harness/recordings/token_names.hpp"

#include <fmt/core.h>

#include "tools/link/token.hpp"

namespace weft::harness {

std::string token_name(uint32_t nine_bits) {
  return link::name_of(protocol::Token::from_bits(nine_bits));
}

std::string sent_token(const trace::fabric::LinkTrace& link) {
  if (link.sent_nop()) return link::name_of(link::kNop);
  if (link.sent_check()) return "CHECK";
  return link.sent() ? token_name(link.sent_token().bits()) : "";
}

std::string received_token(const trace::fabric::LinkTrace& link) {
  if (link.error() != trace::fabric::LinkError::LinkErrorNone) return name_of(link.error());
  if (link.received_nop()) return link::name_of(link::kNop);
  if (link.received_check()) return "CHECK";
  return link.received() ? token_name(link.received_token().bits()) : "";
}

std::string delivered_tokens(const trace::channel::ChanendTrace& chanend) {
  if (!chanend.moved() || chanend.route() != trace::channel::Route::RouteLocal) return "";
  return chanend.is_word() ? fmt::format("{:#010x}", chanend.data()) : token_name(chanend.data());
}

}  // namespace weft::harness

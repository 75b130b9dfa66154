#include "tools/link/token.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

namespace weft::link {
namespace {

constexpr std::pair<std::uint8_t, std::string_view> kTokenNames[] = {
    {WEFT_CT_END, "END"},           {WEFT_CT_PAUSE, "PAUSE"},       {WEFT_CT_ACK, "ACK"},
    {WEFT_CT_NACK, "NACK"},         {WEFT_CT_READN, "READN"},       {WEFT_CT_READ1, "READ1"},
    {WEFT_CT_READ2, "READ2"},       {WEFT_CT_READ4, "READ4"},       {WEFT_CT_READ8, "READ8"},
    {WEFT_CT_WRITEN, "WRITEN"},     {WEFT_CT_WRITE1, "WRITE1"},     {WEFT_CT_WRITE2, "WRITE2"},
    {WEFT_CT_WRITE4, "WRITE4"},     {WEFT_CT_WRITE8, "WRITE8"},     {WEFT_CT_EOP, "EOP"},
    {WEFT_CT_EOD, "EOD"},           {WEFT_CT_WRITEC, "WRITEC"},     {WEFT_CT_READC, "READC"},
    {WEFT_CT_PSCTRL, "PSCTRL"},     {WEFT_CT_SSCTRL, "SSCTRL"},     {WEFT_CT_WRITEID, "WRITEID"},
    {WEFT_CT_READID, "READID"},     {WEFT_CT_READTY, "READTY"},     {WEFT_CT_START, "START"},
    {WEFT_CT_STOP, "STOP"},         {WEFT_CT_QSTATUS, "QSTATUS"},   {WEFT_CT_CREDIT8, "CREDIT8"},
    {WEFT_CT_CREDIT16, "CREDIT16"}, {WEFT_CT_CREDIT64, "CREDIT64"}, {WEFT_CT_LRESET, "LRESET"},
    {WEFT_CT_HELLO, "HELLO"},       {WEFT_CT_ASK, "ASK"},           {WEFT_CT_RTZ0, "RTZ0"},
    {WEFT_CT_RTZ0 + 1, "RTZ1"},     {WEFT_CT_RTZ0 + 2, "RTZ2"},     {WEFT_CT_RTZ0 + 3, "RTZ3"},
    {WEFT_CT_PROBE0, "PROBE0"},     {WEFT_CT_PROBE1, "PROBE1"},     {WEFT_CT_DRAINED0, "DRAINED0"},
    {WEFT_CT_DRAINED1, "DRAINED1"},
};

}  // namespace

std::string to_string(LinkToken token) {
  if (token.is_nop()) return "NOP";
  return fmt::format("{}{:02X}", token.token().is_control ? 'C' : 'D', token.token().value);
}

std::optional<LinkToken> parse_token(std::string_view text) {
  if (text.size() != 3) return std::nullopt;
  std::string upper(text);
  std::transform(upper.begin(), upper.end(), upper.begin(),
                 [](unsigned char letter) { return std::toupper(letter); });
  if (upper == "NOP") return kNop;

  unsigned value = 0;
  const char* end = upper.data() + upper.size();
  if (std::from_chars(upper.data() + 1, end, value, 16).ptr != end) return std::nullopt;
  if (upper[0] == 'D') return Token::data(value);
  if (upper[0] == 'C') return Token::control(value);
  return std::nullopt;
}

std::string name_of(LinkToken token) {
  for (const auto& [value, name] : kTokenNames) {
    if (token.is(value)) return std::string(name);
  }
  return to_string(token);
}

}  // namespace weft::link

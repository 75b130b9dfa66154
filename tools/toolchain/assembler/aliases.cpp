#include "tools/toolchain/assembler/aliases.hpp"

#include <weft/arch.h>

#include "tools/support/error.hpp"

namespace weft::toolchain {
namespace {

struct Alias {
  std::string_view mnemonic;
  size_t operands;
  std::vector<std::string_view> expansion;
};

// A resource that is an instruction's first operand needs no res[] around it, so @0 may be either.
// $0 is the register alone.
const std::vector<Alias>& aliases() {
  static const std::vector<Alias> table{
      {"mov", 2, {"add @0, @1, 0"}},
      {"nop", 0, {"add r0, r0, 0"}},
      {"outtshl", 2, {"byterev @1, @1", "outt @0, @1", "shr @1, @1, 8", "byterev @1, @1"}},
      {"intshl", 2, {"intshl @0, @1, r11"}},
      {"intshl", 3, {"int @2, res[$0]", "shl @1, @1, 8", "or @1, @1, @2"}},
      {"inttshl", 2, {"intshl @0, @1"}},
      {"inttshl", 3, {"intshl @0, @1, @2"}},
      {"outeom", 1, {"outct @0, EOM"}},
      {"chkeom", 1, {"chkct @0, EOM"}},
      {"outpause", 1, {"outct @0, PAUSE"}},
      {"outhdr", 2, {"setd @0, @1"}},
      {"tse", 1, {"setsr @0"}},
      {"tsd", 1, {"clrsr @0"}},
      {"rfint", 0, {"kret"}},
      {"setv", 2, {"mov r11, @1", "setv @0, r11"}},
      {"free", 1, {"freer @0"}},
      {"bff", 2, {"bf @0, @1"}},
      {"bfu", 1, {"bu @0"}},
  };
  return table;
}

std::string register_of(std::string_view operand) {
  Cursor cursor(operand);
  const std::string first = canonical_word(cursor.word());
  return first == "res" && cursor.accept("[") ? canonical_word(cursor.word()) : first;
}

// A macro must not overwrite its own operands with its scratch register.
void check_scratch(std::string_view mnemonic, const std::vector<std::string_view>& operands) {
  if (mnemonic == "setv" && register_of(operands[0]) == "r11") {
    support::fail("setv copies its vector to r11, so the resource cannot be there");
  }
  if (mnemonic == "intshl" && operands.size() == 3 &&
      (register_of(operands[2]) == register_of(operands[0]) ||
       register_of(operands[2]) == register_of(operands[1]))) {
    support::fail("intshl overwrites {}; name another scratch register as a third operand",
                  operands[2]);
  }
}

std::string substitute(std::string_view pattern, const std::vector<std::string_view>& operands) {
  std::string text;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '@') {
      text += operands[pattern[++i] - '0'];
    } else if (pattern[i] == '$') {
      text += register_of(operands[pattern[++i] - '0']);
    } else {
      text += pattern[i];
    }
  }
  return text;
}

struct NamedConstant {
  std::string_view name;
  int64_t value;
};

template <const auto& kNames>
std::optional<int64_t> find_constant(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const NamedConstant& constant : kNames) {
    if (constant.name == wanted) return constant.value;
  }
  return std::nullopt;
}

constexpr std::array kStatusNames =
    std::to_array<NamedConstant>({{"ee", 1 << WEFT_SR_EEBLE}, {"ie", 1 << WEFT_SR_IEBLE}});

constexpr std::array kResourceNames = std::to_array<NamedConstant>({{"chan", WEFT_TYPE_CHANEND}});

// The patent names the level that is driven and XS1 the resistor, so the pulls are swapped.
constexpr std::array kModeNames = std::to_array<NamedConstant>({
    {"in", WEFT_SETC_DIR_IN},
    {"out", WEFT_SETC_DIR_OUT},
    {"event", WEFT_SETC_IE_MODE_EVENT},
    {"interrupt", WEFT_SETC_IE_MODE_INTERRUPT},
    {"drive", WEFT_SETC_DRIVE_DRIVE},
    {"pulldown", WEFT_SETC_DRIVE_PULL_UP},
    {"pullup", WEFT_SETC_DRIVE_PULL_DOWN},
    {"uncond", WEFT_SETC_COND_NONE},
    {"equal", WEFT_SETC_COND_EQ},
    {"ne", WEFT_SETC_COND_NEQ},
    {"transition", WEFT_SETC_COND_TRANSITION},
    {"gr", WEFT_SETC_COND_GR},
    {"ls", WEFT_SETC_COND_LS},
});

constexpr std::array kTokenNames = std::to_array<NamedConstant>({
    {"eom", WEFT_CT_END},
    {"pause", WEFT_CT_PAUSE},
    {"ack", WEFT_CT_ACK},
    {"nack", WEFT_CT_NACK},
    {"read", WEFT_CT_READ4},
    {"write", WEFT_CT_WRITE4},
    {"eop", WEFT_CT_EOP},
    {"eod", WEFT_CT_EOD},
});

}  // namespace

std::vector<std::string> expand_alias(const std::string& mnemonic, Cursor operands) {
  const Alias* named = nullptr;
  std::vector<std::string_view> given;
  for (const Alias& alias : aliases()) {
    if (alias.mnemonic != mnemonic) continue;
    named = &alias;
    while (!operands.at_end()) {
      if (!given.empty()) operands.expect(",");
      given.push_back(operands.argument());
    }
    if (given.size() != alias.operands) continue;
    if (mnemonic == "setv" && register_of(given[1]) == "r11") return {};
    check_scratch(mnemonic, given);
    std::vector<std::string> expansion;
    expansion.reserve(alias.expansion.size());
    for (const auto pattern : alias.expansion) expansion.push_back(substitute(pattern, given));
    return expansion;
  }
  if (named != nullptr) support::fail("wrong number of operands for {}", mnemonic);
  return {};
}

std::string canonical_word(std::string_view word) {
  std::string lower = lower_case(word);
  if (lower == "gp") return "cp";
  if (lower == "savepc") return "spc";
  if (lower == "savesr") return "ssr";
  for (unsigned i = 0; lower.starts_with("op") && i < isa::kGeneralRegisters; ++i) {
    if (lower.substr(2) == std::to_string(i + 1)) return std::string(isa::register_name(i));
  }
  return lower;
}

NamedConstants constants_of(std::string_view mnemonic) {
  if (mnemonic == "setsr" || mnemonic == "clrsr") return find_constant<kStatusNames>;
  if (mnemonic == "getr") return find_constant<kResourceNames>;
  if (mnemonic == "setc") return find_constant<kModeNames>;
  // Tokens above 11 have to go through a register, so ldc knows their names too.
  const bool takes_token = mnemonic == "outct" || mnemonic == "chkct" || mnemonic == "ldc";
  return takes_token ? find_constant<kTokenNames> : nullptr;
}

}  // namespace weft::toolchain

#include "tools/host/units.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/toolchain/linker/window.hpp"

namespace weft::host {
namespace {

// Empty for an instruction that every core has.
std::string_view unit_of(isa::Opcode opcode) {
  if (isa::row(opcode).unit == isa::Unit::Divide) return "divider";
  if (isa::is_crc(opcode)) return "crc";
  if (isa::is_float(opcode)) return "fpu";
  return {};
}

bool uses_window(const toolchain::Image& image) {
  const auto bound = [&](std::string_view name) {
    const auto found = std::ranges::find(image.symbols, name, &toolchain::Symbol::name);
    return found == image.symbols.end() ? 0 : found->value;
  };
  return bound(toolchain::kWindowStart) != 0 &&
         bound(toolchain::kWindowStart) != bound(toolchain::kWindowEnd);
}

}  // namespace

std::vector<UnitUse> units_used(const toolchain::Image& image) {
  std::vector<UnitUse> uses;
  for (const auto& [address, instruction] : image.instructions()) {
    const std::string_view key = unit_of(instruction.opcode);
    if (key.empty() || std::ranges::count(uses, key, &UnitUse::key) != 0) continue;
    uses.push_back(
        {key, fmt::format("`{}` at {}", isa::disassemble(instruction), image.describe(address))});
  }
  for (const char* function : {"weft_remote_read_word", "weft_remote_write_word",
                               "weft_remote_read", "weft_remote_write"}) {
    if (image.find_symbol(function) == nullptr) continue;
    uses.push_back({"memory_server", fmt::format("the call of {}", function)});
    break;
  }
  if (uses_window(image)) uses.push_back({"wishbone", "a variable in the Wishbone window"});
  return uses;
}

}  // namespace weft::host

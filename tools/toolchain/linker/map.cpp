#include "tools/toolchain/linker/map.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <filesystem>

namespace weft::toolchain {
namespace {

constexpr size_t kLargestPartsShown = 5;

int64_t size_of_placement(const Layout::Placement& placement) {
  return placement.end - placement.address;
}

}  // namespace

MapWriter::MapWriter(const Program& program, const Liveness& live, const Layout& layout)
    : program_(program), live_(live), layout_(layout) {
  for (SymbolIndex i = 0; i < program.symbols.size(); ++i) {
    const ObjectSymbol& symbol = program.symbols[i];
    if (symbol.section != kNone && !symbol.name.starts_with(".L")) {
      labels_.emplace(symbol.section, i);
    }
  }
}

std::string MapWriter::describe(uint32_t section) const {
  const auto [first, last] = labels_.equal_range(section);
  const auto label = std::min_element(first, last, [&](const auto& left, const auto& right) {
    return program_.symbols[left.second].offset < program_.symbols[right.second].offset;
  });
  const std::filesystem::path input = program_.input_of(section).name;
  return fmt::format("{} in {}",
                     label == last ? program_.sections[section].name
                                   : demangle(program_.symbols[label->second].name),
                     input.filename().string());
}

std::string MapWriter::usage(uint32_t ram_bytes, int64_t stack_bytes) const {
  const int64_t end = layout_.area_end(Area::Zeroed);
  const std::array<std::pair<const char*, int64_t>, 6> parts{{
      {"code", layout_.area_end(Area::Code) - WEFT_RAM_BASE},
      {"constants", layout_.area_end(Area::Constants) - layout_.area_end(Area::Code)},
      {"data", layout_.area_end(Area::Data) - layout_.area_end(Area::Constants)},
      {"zeroed data", end - layout_.area_end(Area::Data)},
      {"stack of main", stack_bytes},
      {"free", WEFT_RAM_BASE + ram_bytes - end - stack_bytes},
  }};
  std::string text = fmt::format("Use of {} bytes of RAM\n", ram_bytes);
  for (const auto& [name, bytes] : parts) {
    text += fmt::format("{:7} {:5.1f}%  {}\n", bytes, 100.0 * bytes / ram_bytes, name);
  }
  if (const int64_t bytes = layout_.window_end() - layout_.window_start(); bytes != 0) {
    text += fmt::format("and {} bytes of the Wishbone window, from {:#x}\n", bytes,
                        layout_.window_start());
  }
  return text;
}

std::string MapWriter::largest_parts(std::vector<Part> parts) const {
  for (const Layout::Placement& placement : layout_.placements()) {
    const int64_t size = size_of_placement(placement);
    const bool is_in_ram = program_.sections[placement.section].area != Area::Window;
    if (size != 0 && is_in_ram) parts.push_back({describe(placement.section), size});
  }
  std::ranges::stable_sort(parts, std::greater{}, &Part::bytes);
  parts.resize(std::min(parts.size(), kLargestPartsShown));
  std::string text;
  for (const auto& [name, bytes] : parts) {
    text += fmt::format("{}{} ({} bytes)", text.empty() ? "" : ", ", name, bytes);
  }
  return text;
}

std::string MapWriter::dropped() const {
  std::string text;
  for (uint32_t i = 0; i < program_.sections.size(); ++i) {
    const Section& section = program_.sections[i];
    if (live_.sections[i] || section.area == Area::Information || section.bytes.empty()) continue;
    text += fmt::format("dropped {}\n", describe(i));
  }
  return text;
}

std::string MapWriter::placed_sections() const {
  std::string text = "Address       Size  Section           Input, and its symbols\n";
  for (const Layout::Placement& placement : layout_.placements()) {
    if (size_of_placement(placement) == 0) continue;
    text += fmt::format("{:#010x} {:7}  {:<17} {}\n", placement.address,
                        size_of_placement(placement), program_.sections[placement.section].name,
                        program_.input_of(placement.section).name);
    std::multimap<int64_t, std::string> symbols;
    for (auto [label, last] = labels_.equal_range(placement.section); label != last; ++label) {
      symbols.emplace(layout_.address_of(label->second).number,
                      demangle(program_.symbols[label->second].name));
    }
    for (const auto& [address, name] : symbols) {
      text += fmt::format("{:#010x}{:30}{}\n", address, "", name);
    }
  }
  return text;
}

std::string MapWriter::sizes_by_input() const {
  struct Sizes {
    int64_t code = 0;
    int64_t data = 0;
    int64_t zeroed = 0;
  };
  std::vector<Sizes> inputs(program_.inputs.size());
  for (const Layout::Placement& placement : layout_.placements()) {
    Sizes& sizes = inputs[program_.origins[placement.section]];
    const Area area = program_.sections[placement.section].area;
    int64_t& loaded = area == Area::Code ? sizes.code : sizes.data;
    (area == Area::Zeroed ? sizes.zeroed : loaded) += size_of_placement(placement);
  }
  std::string text = "   Code    Data  Zeroed  Input\n";
  for (size_t i = 0; i < inputs.size(); ++i) {
    const auto [code, data, zeroed] = inputs[i];
    const Program::Input& input = program_.inputs[i];
    if (code + data + zeroed == 0) continue;
    text += fmt::format("{:7} {:7} {:7}  {}{}\n", code, data, zeroed, input.name,
                        input.taken_for.empty() ? "" : ", for " + demangle(input.taken_for));
  }
  return text;
}

std::string MapWriter::map(uint32_t ram_bytes, int64_t stack_bytes) const {
  std::string stacks;
  for (const auto& [function, words] : layout_.stack_words) {
    stacks += fmt::format("{:7}  {}\n", 4 * words, demangle(program_.symbols[function].name));
  }
  return fmt::format("{}\n{}\n{}{}\n{}", usage(ram_bytes, stack_bytes), sizes_by_input(),
                     stacks.empty() ? "" : "  Stack  Function\n" + stacks + '\n', placed_sections(),
                     dropped());
}

}  // namespace weft::toolchain

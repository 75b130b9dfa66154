#include "tools/synthesis/ram_image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/host/programs.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/synthesis/commands.hpp"

namespace weft::synthesis {
namespace {

toolchain::Image waiting_program() {
  toolchain::Image image;
  image.bytes.resize(4);
  image.set_word(WEFT_RAM_BASE, isa::encode({.opcode = isa::Opcode::Waiteu}));
  return image;
}

void add_arrays(std::vector<RamArray>& arrays, toolchain::Image image, std::size_t size,
                const std::string& prefix) {
  // Nothing says that a host is there when the program starts.
  if (host::has_start_block(image)) {
    image.set_word(WEFT_RAM_BASE + WEFT_BLOCK_OFFSET + 4 * WEFT_BLOCK_HOST_ANSWERS, 0);
  }
  image.bytes.resize(size);
  image.flags.resize(size / 2);
  for (const auto& [bank, first] : {std::pair{"even", 0}, std::pair{"odd", 2}}) {
    RamArray low{prefix + bank + "_low.hex", 8, {}};
    RamArray high{prefix + bank + "_high.hex", 8, {}};
    RamArray flags{prefix + bank + "_flag.hex", 1, {}};
    for (std::size_t address = first; address < size; address += 4) {
      low.values.push_back(image.bytes[address]);
      high.values.push_back(image.bytes[address + 1]);
      flags.values.push_back(image.flags[address / 2] ? 1 : 0);
    }
    arrays.insert(arrays.end(), {low, high, flags});
  }
}

}  // namespace

std::string RamArray::hex() const {
  std::string text;
  for (const unsigned value : values) {
    text += fmt::format("{:0{}x}\n", value & ((1U << bits) - 1), (bits + 3) / 4);
  }
  return text;
}

std::string ram_prefix(unsigned core) { return fmt::format("ram/{:05}/", core); }

bool has_program(const system::System& system, const std::filesystem::path& program) {
  return !program.empty() || std::ranges::any_of(system.nodes, [](const system::Node& node) {
    return std::ranges::any_of(node.programs, [](const auto& own) { return !own.empty(); });
  });
}

std::vector<RamArray> ram_arrays(const system::System& system,
                                 const std::filesystem::path& program) {
  std::optional<host::Programs> programs;
  if (has_program(system, program)) programs.emplace(system, program);
  std::vector<RamArray> arrays;
  unsigned index = 0;
  for (const system::CoreLocation& core : system.cores()) {
    const system::Node& node = system.nodes[core.node];
    add_arrays(arrays, programs && node.loaded ? programs->for_ram(index) : waiting_program(),
               node.hardware.ram_bytes[core.core], ram_prefix(index));
    ++index;
  }
  return arrays;
}

std::vector<RamArray> placeholders(std::vector<RamArray> arrays) {
  std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run must give the same
  for (RamArray& array : arrays) {
    for (std::uint8_t& value : array.values) value = random();
  }
  return arrays;
}

void write_ram_image(const Options& options) {
  const system::System system = system::load(options.system);
  if (system.cores().size() != 1) {
    support::fail("{}: the system has several cores; `weft generate` can give each its program",
                  options.system);
  }
  const std::vector<RamArray> arrays = ram_arrays(system, options.program);
  const std::filesystem::path directory = options.output;
  std::filesystem::create_directories(directory);
  for (const RamArray& array : arrays) {
    support::write_file(directory / std::filesystem::path(array.file).filename(), array.hex());
  }
}

}  // namespace weft::synthesis

#include "tools/xe/executable.hpp"

#include <elf.h>

#include <algorithm>
#include <fstream>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/toolchain/image/listing.hpp"
#include "tools/xe/monitor.hpp"
#include "tools/xe/sectors.hpp"

namespace weft::xe {
namespace {

// The start of a sector that loads or starts a core.
struct Target {
  static constexpr size_t kBytes = 12;  // with an address that an ELF file has no use for

  uint16_t node = 0;
  uint16_t core = 0;

  bool operator<(const Target& other) const {
    return std::pair(node, core) < std::pair(other.node, other.core);
  }
};

Target target_of(const Sector& sector, const system::System& system) {
  Target target;
  sector.data.copy(reinterpret_cast<char*>(&target), sizeof target);
  if (sector.data.size() < Target::kBytes || target.node >= system.nodes.size() ||
      target.core >= system.nodes[target.node].hardware.cores()) {
    support::fail("the file is damaged: the sector at byte {} is for a core that it does not have",
                  sector.offset);
  }
  return target;
}

Program program_in(const Sector& sector, const system::System& system) {
  const Target target = target_of(sector, system);
  try {
    Program program = read_program(std::string(sector.data.substr(Target::kBytes)));
    const uint32_t room =
        system.nodes[target.node].hardware.ram_bytes[target.core] - Monitor::kBytes;
    if (program.image.memory_size > room) {
      support::fail("it takes {} bytes of RAM, but may take {}", program.image.memory_size, room);
    }
    return program;
  } catch (const support::Error& error) {
    support::fail("the program for node {}, core {}: {}", target.node, target.core, error.what());
  }
}

// CALL sectors share a stage until one of their cores is needed again. All GOTOs share the last.
std::vector<std::map<Target, Program>> read_stages(const std::vector<Sector>& sectors,
                                                   const system::System& system) {
  std::vector<std::map<Target, Program>> stages;
  std::map<Target, Program> loaded;
  std::map<Target, Program> application;
  for (const Sector& sector : sectors) {
    if (sector.type == Sector::Type::kRawImage) {
      support::fail("it was stripped to raw images, which lack the symbols that running it needs");
    }
    if (sector.type == Sector::Type::kElf) {
      loaded[target_of(sector, system)] = program_in(sector, system);
    }
    if (sector.type != Sector::Type::kCall && sector.type != Sector::Type::kGoto) continue;

    const Target target = target_of(sector, system);
    if (!loaded.contains(target) || application.contains(target)) {
      support::fail(
          "the file is damaged: the sector at byte {} starts a core that has no new program",
          sector.offset);
    }
    const bool is_call = sector.type == Sector::Type::kCall;
    if (is_call && (stages.empty() || stages.back().contains(target))) stages.emplace_back();
    (is_call ? stages.back() : application)[target] = loaded[target];
  }
  if (!application.empty()) stages.push_back(std::move(application));
  if (stages.empty()) support::fail("it starts no core");
  return stages;
}

Executable parse(std::string_view file) {
  const std::vector<Sector> sectors = read_sectors(file);
  const auto description = std::ranges::find(sectors, Sector::Type::kSystem, &Sector::type);
  if (description == sectors.end()) support::fail("it has no sector that describes its system");
  Executable executable{read_chips(description->data), {}};
  require_intact(sectors);
  system::System& system = executable.chips.system;
  auto stages = read_stages(sectors, system);

  // A node's last cores are left out if they never run, which costs no time to simulate.
  std::vector<unsigned> cores_used(system.nodes.size(), 1);
  for (const auto& stage : stages) {
    for (const auto& [target, program] : stage) {
      cores_used[target.node] = std::max(cores_used[target.node], target.core + 1U);
    }
  }
  std::vector<unsigned> first_cores;
  for (unsigned node = 0, cores = 0; node < system.nodes.size(); cores += cores_used[node++]) {
    system.nodes[node].hardware.ram_bytes.resize(cores_used[node]);
    first_cores.push_back(cores);
  }
  for (auto& stage : stages) {
    Stage& by_index = executable.stages.emplace_back();
    for (auto& [target, program] : stage) {
      by_index[first_cores[target.node] + target.core] = std::move(program);
    }
  }
  return executable;
}

}  // namespace

bool is_xe_file(const std::filesystem::path& path) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return false;
  std::string start(kMagic.size(), '\0');
  std::ifstream(path).read(start.data(), std::ssize(start));
  return start == kMagic || (path.extension() == ".xe" && start != ELFMAG);
}

Executable load_executable(const std::filesystem::path& path) {
  const std::string file = support::read_file(path);
  try {
    Executable executable = parse(file);
    executable.chips.system.name = path.stem();
    return executable;
  } catch (const support::Error& error) {
    support::fail("{}: {}", path.string(), error.what());
  }
}

std::string list_code(const Executable& executable, const std::string& function) {
  std::string text;
  for (const auto& [core, program] : executable.stages.back()) {
    if (!function.empty() && program.image.find_symbol(function) == nullptr) continue;
    text += fmt::format("{}# core {}\n{}", text.empty() ? "" : "\n", core,
                        toolchain::list_code(program.image, function));
  }
  if (text.empty()) support::fail("the program has no function '{}'", function);
  return text;
}

}  // namespace weft::xe

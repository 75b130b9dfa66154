#include "tools/host/programs.hpp"

#include <algorithm>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/host/fabric_limits.hpp"
#include "tools/host/units.hpp"
#include "tools/support/error.hpp"
#include "tools/system/parameters.hpp"
#include "tools/toolchain/object/object.hpp"

namespace weft::host {
namespace {

uint32_t enabled_links(const system::Node& node) {
  uint32_t links = 0;
  for (unsigned link = 0; link < node.hardware.links; ++link) {
    links |= (node.straps.links[link].xlink >> WEFT_XLINK_ENABLE & 1) << link;
  }
  return links;
}

void require_units(const std::vector<UnitUse>& uses, const std::filesystem::path& path,
                   const system::System& system, unsigned node) {
  for (const UnitUse& use : uses) {
    const auto& unit = *std::ranges::find(system::kUnitKeys, use.key, &system::UnitKey::key);
    const auto has_unit = [&](const system::Node& one) { return one.hardware.*unit.field; };
    const bool any_node_serves = unit.field == &system::Hardware::memory_server;
    if (any_node_serves ? std::ranges::any_of(system.nodes, has_unit)
                        : has_unit(system.nodes[node])) {
      continue;
    }
    support::fail("{}: {} needs a unit that node {} lacks: it has `{} = false`{}", path.string(),
                  use.evidence, node, use.key,
                  unit.field == &system::Hardware::divider ? "; link it with `weft cc -mno-div`"
                  : unit.field == &system::Hardware::fpu
                      ? "; make that true, or build without -mhard-float"
                      : "");
  }
}

}  // namespace

Programs::Programs(const system::System& system, const std::filesystem::path& common,
                   const std::vector<std::string>& arguments, bool is_simulation) {
  const auto locations = system.cores();
  std::vector<uint32_t> table;
  table.reserve(locations.size());
  for (const auto& at : locations) {
    table.push_back(core_table_entry(at.core_id, system.nodes[at.node].hardware.chanends));
  }

  const std::vector<uint32_t> ways = host_ways(system);
  const uint32_t request_bytes = most_request_bytes(system);
  const system::Picoseconds release = barrier_release_time(system);

  std::map<std::filesystem::path, std::vector<UnitUse>> uses;
  if (!common.empty()) files_.emplace(common, toolchain::load_image(common));
  for (const auto& at : locations) {
    const system::Node& node = system.nodes[at.node];
    const bool has_own = at.core < node.programs.size() && !node.programs[at.core].empty();
    const auto& path = has_own ? node.programs[at.core] : common;
    if (path.empty() && !node.loaded) files_.try_emplace(path);
    if (path.empty() && node.loaded) {
      support::fail("weft run: core {} has no program: name an ELF file (see `weft run --help`)",
                    cores_.size());
    }
    if (!files_.contains(path)) files_.emplace(path, toolchain::load_image(path));
    if (!uses.contains(path)) uses.emplace(path, units_used(files_.at(path)));
    require_units(uses.at(path), path, system, at.node);
    std::vector<std::string> argv{path.filename().string()};
    argv.insert(argv.end(), arguments.begin(), arguments.end());
    if (node.loaded && start_block_words(files_.at(path)) < WEFT_BLOCK_WORDS) {
      if (!arguments.empty()) {
        support::fail("{}: this program cannot take arguments; link it again with `weft cc`",
                      path.string());
      }
      if (has_start_block(files_.at(path)) && system.host_core_id != WEFT_HOST_CORE_ID) {
        support::fail("{}: this program needs node IDs below {:#x}; link it again with `weft cc`",
                      path.string(), WEFT_HOST_CORE_ID);
      }
      argv.clear();
    }
    cores_.push_back({files_.find(path),
                      {.core_index = static_cast<unsigned>(cores_.size()),
                       .core_table = table,
                       .reference_hz = node.reference_hz(),
                       .ram_bytes = node.hardware.ram_bytes[at.core],
                       .hello_links = at.core == 0 ? enabled_links(node) : 0,
                       .host_way = ways[at.node],
                       .request_bytes = request_bytes,
                       .release_cycles = static_cast<uint32_t>(release / node.period),
                       .host_core_id = system.host_core_id,
                       .is_simulation = is_simulation,
                       .arguments = std::move(argv)},
                      node.loaded});
  }
}

unsigned Programs::cores_with_runtime() const {
  return std::ranges::count_if(cores_, [](const Core& core) {
    return core.is_loaded && has_start_block(core.file->second);
  });
}

std::string_view Programs::wishbone_values(unsigned core) const {
  const auto section = image(core).information.find(toolchain::kWindowSection);
  return section == image(core).information.end() ? std::string_view() : section->second;
}

toolchain::Image Programs::for_ram(unsigned core) const {
  toolchain::Image patched = with_start_block(image(core), cores_[core].block);
  require_room(core, patched.bytes.size());
  return patched;
}

std::vector<uint8_t> Programs::for_boot(unsigned core) const {
  StartBlock block = cores_[core].block;
  block.hello_links = 0;  // The walk has greeted them.
  std::vector<uint8_t> bytes = boot_bytes(with_start_block(image(core), block));
  require_room(core, bytes.size());
  return bytes;
}

void Programs::require_room(unsigned core, size_t stored_bytes) const {
  const StartBlock& block = cores_[core].block;
  const size_t after_data = has_start_block(image(core)) ? bytes_after_data(block) : 0;
  const size_t needed = std::max<size_t>(stored_bytes, image(core).memory_size + after_data);
  const uint32_t ram = block.ram_bytes;
  if (needed > ram) {
    support::fail("{}: the program{} is {} bytes too large for the {} bytes of RAM of core {}",
                  cores_[core].file->first.string(),
                  block.arguments.size() > 1 ? ", with its arguments," : "", needed - ram, ram,
                  core);
  }
}

bool is_runtimes_pause(const toolchain::Image& image, uint32_t address) {
  const toolchain::Symbol* function = image.function_at(address);
  return function != nullptr && function->name == "__weft_send_in_parts";
}

}  // namespace weft::host

#include <map>
#include <nlohmann/json.hpp>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/topo/topo.hpp"

namespace weft::topo {
namespace {

using PortKey = std::pair<unsigned, unsigned>;

PortKey key_of(const nlohmann::json& port) { return {port.at("node"), port.at("link")}; }

}  // namespace

Traffic read_traffic(const std::string& file, const system::System& system) {
  Traffic traffic;
  std::map<std::pair<PortKey, PortKey>, std::uint64_t> counts;
  try {
    const nlohmann::json stats = nlohmann::json::parse(support::read_text(file));
    traffic.cycles = stats.at("cycles");
    for (const nlohmann::json& link : stats.at("links")) {
      counts[{key_of(link.at("from")), key_of(link.at("to"))}] = link.at("tokens");
    }
  } catch (const nlohmann::json::exception& error) {
    support::fail("{}: not a file from weft run --stats: {}", file, error.what());
  }

  for (const system::Link& link : system.links) {
    const PortKey first{link.ends[0].node, link.ends[0].link};
    const PortKey second{link.ends[1].node, link.ends[1].link};
    if (counts.size() != 2 * system.links.size() || !counts.contains({first, second}) ||
        !counts.contains({second, first})) {
      support::fail("{}: its links are not those of the system {}", file, system.name);
    }
    traffic.tokens.push_back({counts.at({first, second}), counts.at({second, first})});
  }
  return traffic;
}

}  // namespace weft::topo

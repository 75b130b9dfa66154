#include "tools/system/system.hpp"

#include <fmt/core.h>

#include <bit>
#include <random>

#include "sim/fabric/switch.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"
#include "tools/support/error.hpp"

namespace weft::system {
namespace {

System from_text(const std::string& text) { return parse("format = 1\n" + text, "s.toml"); }

template <typename Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const support::Error& error) {
    return error.what();
  }
  return "accepted";
}

std::string nodes_and_links(unsigned nodes,
                            const std::vector<std::pair<unsigned, unsigned>>& links) {
  std::string text;
  for (unsigned node = 0; node < nodes; ++node) text += "[[node]]\n";
  for (const auto& [from, to] : links)
    text += fmt::format("[[link]]\nnodes = [{}, {}]\n", from, to);
  return text;
}

// Sends a header through models of the strapped switches, and counts the links that it crosses.
class Walker {
 public:
  explicit Walker(const System& system)
      : system_(system), switches_(system.nodes.begin(), system.nodes.end()) {}

  unsigned hops(unsigned from, unsigned to, std::uint16_t core_id) const {
    const protocol::Header header{3, false, protocol::Address{core_id, protocol::Token::data(0)}};
    for (unsigned node = from, count = 0; count <= switches_.size(); ++count) {
      const system::Layout& layout = switches_[node].layout();
      const fabric::PortSet ports = switches_[node].candidates(layout.processor_link(0, 0), header);
      if (ports == 0) break;
      const std::optional<Port> far =
          system_.far_end({node, static_cast<unsigned>(std::countr_zero(ports))});
      if (!far && node == to) return count;
      if (!far) break;
      node = far->node;
    }
    FAIL("no route from node " << from << " to core_id " << core_id);
    return 0;
  }

 private:
  const System& system_;
  std::vector<fabric::Switch> switches_;
};

unsigned grid_distance(const std::vector<unsigned>& grid, unsigned from, unsigned to) {
  unsigned distance = 0;
  for (const unsigned size : grid) {
    distance += std::abs(static_cast<int>(from % size) - static_cast<int>(to % size));
    from /= size;
    to /= size;
  }
  return distance;
}

TEST_CASE("built-in grids of any size route by the shortest way") {
  const auto [name, nodes] =
      GENERATE(std::pair{"line-1", 1U}, std::pair{"line-7", 7U}, std::pair{"mesh-3x5", 15U},
               std::pair{"Mesh-6X1", 6U}, std::pair{"mesh-4x4", 16U}, std::pair{"cube-0", 1U},
               std::pair{"cube-4", 16U});
  const System system = load(name);
  REQUIRE(system.nodes.size() == nodes);
  const Walker walker(system);
  for (unsigned from = 0; from < nodes; ++from) {
    CHECK(walker.hops(from, 0, WEFT_HOST_CORE_ID) == grid_distance(system.grid, from, 0));
    for (const CoreLocation& to : system.cores()) {
      REQUIRE(walker.hops(from, to.node, to.core_id) == grid_distance(system.grid, from, to.node));
    }
  }
}

TEST_CASE("built-in systems share one hardware, on unrelated clocks at full link speed") {
  for (const char* name : {"single", "pair-2w", "pair-5w", "line-3", "mesh-16x16", "cube-8"}) {
    const System system = load(name);
    for (const Node& node : system.nodes) REQUIRE(node.hardware == Hardware{});
    if (system.nodes.size() > 1) CHECK(system.nodes[0].period != system.nodes[1].period);
    for (const Link& link : system.links) {
      for (const Port& end : link.ends) {
        const std::uint32_t xlink = system.nodes[end.node].straps.links[end.link].xlink;
        REQUIRE(xlink == (system.name == "pair-2w" ? 0x8000'0800 : 0xC000'0800));
      }
    }
  }
}

TEST_CASE("any connected graph gets routes that reach everything") {
  std::mt19937 random(5);
  for (unsigned round = 0; round < 60; ++round) {
    const unsigned nodes = 2 + random() % 24;
    std::vector<std::pair<unsigned, unsigned>> links;
    for (unsigned node = 1; node < nodes; ++node) {
      links.emplace_back(node, node - 1 - random() % std::min(node, 4U));
      if (const unsigned other = random() % nodes; other != node && round % 3 != 0)
        links.emplace_back(node, other);
    }
    const std::string text =
        fmt::format("defaults.node.cores = {}\n{}", 1 + round % 4, nodes_and_links(nodes, links));
    CAPTURE(text);
    const System system = from_text(text);
    const Walker walker(system);
    for (unsigned from = 0; from < nodes; ++from) {
      REQUIRE(walker.hops(from, 0, WEFT_HOST_CORE_ID) < nodes);
      for (const CoreLocation& to : system.cores())
        REQUIRE(walker.hops(from, to.node, to.core_id) < nodes);
    }
  }
}

TEST_CASE("gaps follow the far end's clock and the cable") {
  const System system = from_text(
      "[[node]]\nmhz = 150\n[[node]]\nmhz = 50\n[[link]]\nnodes = [0, 1]\ncode = '3w'\nskew_ns = "
      "5\n");
  const system::PortSettings fast{0, system.nodes[0].straps.links[0].xlink, 0};
  const system::PortSettings slow{0, system.nodes[1].straps.links[0].xlink, 0};
  CHECK(fast.symbol_gap() == 6);  // 45 ns is 7 clocks of 6.7 ns
  CHECK(fast.token_gap() == 5);
  CHECK(slow.symbol_gap() == 0);  // 18.3 ns is 1 clock of 20 ns
  CHECK(slow.token_gap() == 0);
}

TEST_CASE("a hand-written table is used if it is safe, and refused with the reason if not") {
  const auto ring = [](const std::array<std::string, 4>& routes) {
    std::string text;
    for (const std::string& table : routes)
      text += fmt::format("[[node]]\nroutes = {{ {} }}\n", table);
    return from_text(text + nodes_and_links(0, {{0, 1}, {1, 2}, {2, 3}, {3, 0}}));
  };
  const System line = ring(
      {"bit0 = 1, bit1 = 1", "bit0 = 0, bit1 = 2", "bit0 = 3, bit1 = 1", "bit0 = 2, bit1 = 2"});
  CHECK(Walker(line).hops(3, 0, 0) == 3);

  const std::string circle = refusal([&] {
    ring({"bit0 = 1, bit1 = 1", "bit0 = 0, bit1 = 2", "bit0 = 3, bit1 = 3", "bit0 = 2, bit1 = 0"});
  });
  CAPTURE(circle);
  CHECK(circle.starts_with("s.toml:"));
  CHECK(circle.find("can deadlock round the cycle") != std::string::npos);
  CHECK(circle.find("holds 2 -> 3 and waits for 3 -> 0") != std::string::npos);

  CHECK(refusal([&] {
          ring({"bit0 = 1, bit1 = 1", "bit0 = 0", "bit0 = 3, bit1 = 1", "bit0 = 2, bit1 = 2"});
        }) == "s.toml:5: node 2 is unreachable from node 0: node 1 has no route for bit 1");
  CHECK(refusal([&] {
          ring({"bit0 = 1, bit1 = 1", "bit0 = 0, bit1 = 0", "bit0 = 3, bit1 = 1",
                "bit0 = 2, bit1 = 2"});
        }) == "s.toml:3: node 2 is unreachable from node 0: packets go round 0 -> 1 -> 0");
}

TEST_CASE("a bad system file is refused with its line") {
  const std::string pair = "[[node]]\n[[node]]\n[[link]]\nnodes = [0, 1]\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"[[node]]\n\nmhs = 50", "s.toml:4: unknown key 'mhs'; did you mean 'mhz'?"},
           {"[[nodes]]", "s.toml:2: unknown key 'nodes'; did you mean 'node'?"},
           {"[[node]]\nthreads = 9", "s.toml:3: 'threads' is 9, but must be from 1 to 8"},
           {"[[node]]\nmhz = 'fast'", "s.toml:3: 'mhz' must be a number"},
           {"[[node]]\nmhz = nan", "s.toml:3: 'mhz' is nan"},
           {"[[node]]\nram_kb = 48", "s.toml:3: 'ram_kb' is 48, but must be a power of two"},
           {"[[node]]\ncores = 2\nram_kb = [64]", "s.toml:4: 'ram_kb' lists 1, but 'cores' is 2"},
           {"[[node]]\nmhz = = 1", "s.toml:3: "},
           {"", "s.toml:1: the system has no node"},
           {"[[node]]\n[[node]]", "s.toml:3: node 1 is unreachable"},
           {"grid = [100, 100]", "s.toml:2: the grid has more than 4096 nodes"},
           {"grid = [3]\ndefaults.node.links = 1", "s.toml:3: 'links' is 1, but node 1 needs 2"},
           {"[[node]]\n[[link]]\nnodes = [0, 1]",
            "s.toml:4: 'nodes' is 1, but must be from 0 to 0"},
           {pair + "code = '4w'", "s.toml:6: unknown code '4w'"},
           {pair + "skew_ns = 30\nsymbol_gap = 1",
            "s.toml:7: 'symbol_gap' is 1, but node 0 needs at least 4"},
           {std::string(300, '.'), "s.toml:2: more than the limit of 256 dots in a key"},
           {pair + "delay_ns = 100000", "s.toml:4: a token and the cable take"},
           {pair + "[[fault]]\nkind = 'cut'\nnode = 0\nlink = 1\nat = 5",
            "s.toml:9: link 1 of node 0 has no cable"},
           {"[[node]]\nid = 1\n[[node]]\n[[link]]\nnodes = [0, 1]",
            "s.toml:4: nodes 0 and 1 both have id 1"}}) {
    const std::string& toml = text;
    CHECK(refusal([&] { from_text(toml); }).substr(0, message.size()) == message);
  }
  CHECK(refusal([] { parse("[[node]]", "s.toml"); }) ==
        "s.toml:1: the file must start with format = 1");
  CHECK(refusal([] {
          parse("format = 2\nnew = 1", "s.toml");
        }).starts_with("s.toml:1: this is format 2"));
  for (const char* name : {"ring-4", "mesh-4", "mesh-4x", "line-", "line--1", "grid", ""}) {
    CHECK(refusal([&] { load(name); }).starts_with("unknown system"));
  }
  for (const char* name : {"line-0", "cube-13", "mesh-99999999999x2"}) {
    CHECK(refusal([&] { load(name); }).ends_with("from 1 to 4096 nodes"));
  }
}

TEST_CASE("a system file is read as people save it") {
  const test::Workspace workspace;
  workspace.write(
      "mon système.toml",
      "\xEF\xBB\xBF"
      "format = 1\r\n\r\n[[node]]\r\n\tcores = 2\r\n\tram_kb = [64, 16]\r\n"
      "\tprogram = ['', 'a b.elf']\r\n[[node]]\r\n[[link]]\r\nnodes = [1, 0]\r\ncode = '2W'");
  const System system = load(workspace.path("mon système.toml").string());
  CHECK(system.nodes[0].hardware.ram_bytes == std::vector<std::uint32_t>{65536, 16384});
  CHECK(system.nodes[0].programs ==
        std::vector<std::filesystem::path>{"", workspace.path("a b.elf")});
  CHECK(system.links[0].code == link::Code::kTwoWire);
  CHECK(system.cores().back().core_id == 2);
}

TEST_CASE("weft topo draws a system, with the load of each link") {
  const test::Workspace workspace;
  const std::string name = "a \"<b>\" & c\\.toml";
  workspace.write(name, "format = 1\ngrid = [2]\n");
  workspace.write("run.json", R"({"cycles": 1000, "links": [
      {"from": {"node": 0, "link": 0}, "to": {"node": 1, "link": 0}, "tokens": 100},
      {"from": {"node": 1, "link": 0}, "to": {"node": 0, "link": 0}, "tokens": 0}]})");
  REQUIRE(workspace.weft({"topo", name, "--stats", "run.json", "-o", "a.svg"}).status == 0);
  const std::string svg = workspace.read("a.svg");
  for (const char* part : {">80.0%<", "#dc4028", "#c8c8c8", "a &quot;&lt;b&gt;&quot; &amp; c\\<"}) {
    CAPTURE(part);
    CHECK(svg.find(part) != std::string::npos);
  }

  const auto other = workspace.weft({"topo", "line-3", "--stats", "run.json", "-o", "b.svg"});
  CHECK(other.status == 1);
  CHECK(other.errors.find("run.json: its links are not those of the system line-3") !=
        std::string::npos);
  CHECK_FALSE(workspace.has("b.svg"));
  CHECK(workspace.weft({"topo", "--system", "mesh-2x2", "--routes"})
            .output.ends_with("routes = { bit0 = 2, bit1 = 1, host = 1 }\n"));
}

}  // namespace
}  // namespace weft::system

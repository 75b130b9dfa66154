#include <fmt/core.h>

#include <algorithm>

#include "tools/system/switch_settings.hpp"
#include "tools/topo/topo.hpp"

namespace weft::topo {
namespace {

constexpr double kNodeSpacingInches = 2.2;

std::string quoted_label(std::string_view text) {
  std::string label = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') label += '\\';
    label += letter;
    if (letter == '&') label += "amp;";
  }
  return label + '"';
}

// The share of the run for which one end of a link was sending routed tokens.
double load_of(const system::System& system, const Traffic& traffic, std::size_t index,
               unsigned side) {
  const system::Link& link = system.links[index];
  const system::Node& node = system.nodes[link.ends[side].node];
  const system::PortSettings gaps{0, node.straps.links[link.ends[side].link].xlink, 0};
  const unsigned clocks =
      link.code ? link::token_clocks(*link.code, gaps.symbol_gap(), gaps.token_gap()) : 1;
  const double run = static_cast<double>(std::max<std::uint64_t>(traffic.cycles, 1)) *
                     static_cast<double>(system.nodes[0].period);
  return static_cast<double>(traffic.tokens[index][side]) * clocks *
         static_cast<double>(node.period) / run;
}

std::string draw_node(const system::System& system, unsigned index, bool on_grid) {
  const system::Node& node = system.nodes[index];
  std::string label = fmt::format("node {}\\nid {:#06x}\\n{:.4g} MHz", index, node.straps.node_id,
                                  1e6 / static_cast<double>(node.period));
  if (node.hardware.cores() > 1) label += fmt::format("\\n{} cores", node.hardware.cores());
  std::string position;
  if (on_grid) {
    const unsigned row = index / system.grid[0];
    position = fmt::format(", pos=\"{:.1f},{:.1f}!\"", index % system.grid[0] * kNodeSpacingInches,
                           row * -kNodeSpacingInches);
  }
  return fmt::format("  n{} [label=\"{}\"{}];\n", index, label, position);
}

std::string draw_cables(const system::System& system) {
  std::string text;
  for (const system::Link& link : system.links) {
    const std::string network = link.network == 0 ? "" : fmt::format("\\nnetwork {}", link.network);
    text += fmt::format("  n{} -> n{} [dir=none, label=\"{}{}\", taillabel={}, headlabel={}];\n",
                        link.ends[0].node, link.ends[1].node, code_name(link), network,
                        link.ends[0].link, link.ends[1].link);
  }
  return text;
}

// One arrow each way, from blue to red as it nears the load of the busiest.
std::string draw_loads(const system::System& system, const Traffic& traffic) {
  double busiest = 0;
  for (std::size_t i = 0; i < system.links.size(); ++i) {
    busiest = std::max({busiest, load_of(system, traffic, i, 0), load_of(system, traffic, i, 1)});
  }
  std::string text;
  for (std::size_t i = 0; i < system.links.size(); ++i) {
    for (const unsigned side : {0U, 1U}) {
      const double load = load_of(system, traffic, i, side);
      const double heat = load == 0 ? 0 : load / busiest;
      const std::string colour =
          load == 0 ? "#c8c8c8"
                    : fmt::format("#{:02x}40{:02x}", static_cast<int>(40 + 180 * heat),
                                  static_cast<int>(220 - 180 * heat));
      text += fmt::format(
          "  n{} -> n{} [color=\"{}\", penwidth={:.1f}, taillabel=\"{:.1f}%\", labeldistance=3, "
          "tooltip=\"{} tokens\"];\n",
          system.links[i].ends[side].node, system.links[i].ends[1 - side].node, colour,
          1 + 3 * heat, 100 * load, traffic.tokens[i][side]);
    }
  }
  return text;
}

}  // namespace

std::string to_graphviz(const system::System& system, const std::optional<Traffic>& traffic) {
  const bool on_grid = system.grid.size() == 1 || system.grid.size() == 2;
  std::string text = fmt::format(
      "digraph system {{\n"
      "  graph [layout=neato, overlap={}, label={}, fontname=Helvetica];\n"
      "  node [shape=box, style=rounded, fontname=Helvetica, fontsize=11];\n"
      "  edge [len={}, fontname=Helvetica, fontsize=9];\n"
      "  host [shape=ellipse{}];\n"
      "  host -> n0 [dir=none, style=dashed];\n",
      on_grid ? "true" : "scale", quoted_label(system.name), kNodeSpacingInches,
      on_grid ? ", pos=\"-1.5,0!\"" : "");
  for (unsigned node = 0; node < system.nodes.size(); ++node)
    text += draw_node(system, node, on_grid);
  return text + (traffic ? draw_loads(system, *traffic) : draw_cables(system)) + "}\n";
}

}  // namespace weft::topo

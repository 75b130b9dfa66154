#include "cli/subcommands.hpp"
#include "tools/topo/topo.hpp"

namespace weft::cli {

void add_topo_command(CLI::App& app, int&) {
  const auto options = std::make_shared<topo::Options>();
  CLI::App* command = app.add_subcommand("topo", "Check a system, and draw it with Graphviz");
  command->add_option("system,--system", options->system, "A built-in system or a TOML file")
      ->required();
  CLI::Option* stats =
      command->add_option("--stats", options->stats, "Colour links by their load in this run");
  command->add_option("-o,--output", options->output,
                      "FILE.svg, .png, .pdf or .dot; by default Graphviz text on stdout");
  command->add_flag("--routes", options->routes, "List addresses, links and routes instead")
      ->excludes(stats);
  command->footer(
      "Examples:\n"
      "  weft topo mesh-4x4 --stats run.json -o mesh.svg\n"
      "  weft topo board.toml --routes");
  command->callback([options] { topo::run(*options); });
}

}  // namespace weft::cli

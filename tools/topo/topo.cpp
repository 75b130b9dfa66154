#include "tools/topo/topo.hpp"

#include <fmt/core.h>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/support/process.hpp"

namespace weft::topo {
namespace {

std::string render(const std::string& graph, const std::filesystem::path& output) {
  const std::string extension = output.extension().string();
  if (extension == ".dot" || extension == ".gv") return graph;
  if (extension != ".svg" && extension != ".png" && extension != ".pdf") {
    support::fail("{}: the name must end in .svg, .png, .pdf or .dot", output.string());
  }
  support::ProcessResult result;
  try {
    result = support::run_process({"dot", "-T" + extension.substr(1)}, {graph, true, true});
  } catch (const support::Error& error) {
    support::fail("{}; install Graphviz, or write a .dot file", error.what());
  }
  if (result.status != 0) support::fail("{}: Graphviz failed: {}", output.string(), result.errors);
  return result.output;
}

}  // namespace

void run(const Options& options) {
  const system::System system = system::load(options.system);
  std::optional<Traffic> traffic;
  if (!options.stats.empty()) traffic = read_traffic(options.stats, system);
  const std::string text = options.routes ? list_routes(system) : to_graphviz(system, traffic);
  if (options.output.empty()) {
    fmt::print("{}", text);
  } else {
    support::write_file(options.output, options.routes ? text : render(text, options.output));
  }
}

}  // namespace weft::topo

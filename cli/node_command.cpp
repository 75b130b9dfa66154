#include <memory>

#include "cli/run_options.hpp"

namespace weft::cli {

void add_node_command(CLI::App& app, int&) {
  struct Arguments {
    std::string system = harness::Options{}.system;
    bool rtl_signals = false;
    std::string directory;
  };
  auto* command = app.add_subcommand("node", "Build a system's Verilated nodes ahead of a run");
  auto arguments = std::make_shared<Arguments>();
  add_system_option(*command, arguments->system);
  command->add_flag("--rtl-signals", arguments->rtl_signals, "For --wave-signals rtl");
  command->add_option("-o,--output", arguments->directory, "Copy them here")->type_name("DIR");
  command->footer("Example:\n  weft node --system board.toml");
  command->callback([arguments] {
    harness::build_nodes(arguments->system, arguments->rtl_signals, arguments->directory);
  });
}

}  // namespace weft::cli

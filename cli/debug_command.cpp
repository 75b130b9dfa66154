#include <memory>

#include "cli/run_options.hpp"

namespace weft::cli {

void add_debug_command(CLI::App& app, int& exit_status) {
  auto* command = app.add_subcommand("debug", "Run a program under the debugger");
  auto options = std::make_shared<harness::Options>();
  auto debug = std::make_shared<harness::DebugOptions>();
  add_simulation_options(*command, *options);
  add_recording_options(*command, *options);
  command->add_option("-x,--script", debug->script_file, "Take commands from a file")
      ->type_name("FILE");
  command->add_option("-e,--command", debug->commands, "Carry out a command, before the script")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  command->add_option("--input", debug->input_file, "The program's standard input")
      ->type_name("FILE");
  command->footer(
      "With no script or command it reads standard input, where `help` lists the commands.\n\n"
      "Examples:\n"
      "  weft debug app.elf --engine model\n"
      "  weft debug app.elf -e 'break main' -e continue -e registers");
  command->callback(
      [options, debug, &exit_status] { exit_status = harness::debug(*options, *debug); });
}

}  // namespace weft::cli

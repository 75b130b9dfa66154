#include "cli/run_options.hpp"
#include "tools/loader/commands.hpp"

namespace weft::cli {

void add_load_command(CLI::App& app, int& exit_status) {
  const auto options = std::make_shared<loader::Options>();
  CLI::App* command = app.add_subcommand("load", "Boot a board and show its console");
  command->add_option("program", options->program, "The ELF file")->required();
  command->add_option("--board,--system", options->board, "A board's name, or a TOML file")
      ->capture_default_str();
  command->add_option("--port", options->port, "The board's serial device")->required();
  add_files_option(*command, options->files);
  options->arguments = program_arguments();
  command->add_flag("--attach", options->attach, "Do not reset: the program is already running");
  command->footer(
      "Words after -- are the program's arguments. The exit status is the program's.\n\n"
      "Example:\n  weft load app.elf --port /dev/ttyUSB0 --board ulx3s-85f");
  command->callback([options, &exit_status] { exit_status = loader::run_on_board(*options); });
}

}  // namespace weft::cli

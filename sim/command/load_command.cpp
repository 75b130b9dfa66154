#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "sim/load/commands.hpp"

namespace weft::command {
namespace {

CLI::App* add_board_command(CLI::App& app, const char* name, const char* description,
                            load::Options& options) {
  CLI::App* command = app.add_subcommand(name, description);
  command->add_option("program", options.program, "The ELF file")->required();
  command->add_option("--board,--system", options.board, "A board's name, or a TOML file")
      ->capture_default_str();
  return command;
}

}  // namespace

void add_load_command(CLI::App& app, int& exit_status) {
  const auto options = std::make_shared<load::Options>();

  CLI::App* load = add_board_command(app, "load", "Boot a board and show its console", *options);
  load->add_option("--port", options->port, "The board's serial device")->required();
  load->add_flag("--attach", options->attach, "Do not reset: the program is already running");
  load->footer(
      "The exit status is the program's.\n\n"
      "Example:\n  weft load app.elf --port /dev/ttyUSB0 --board ulx3s-85f");
  load->callback([options, &exit_status] { exit_status = load::run_on_board(*options); });

  CLI::App* image = add_board_command(
      app, "ram-image", "Write a program as the first contents of a core's RAM", *options);
  image->add_option("-o", options->directory, "The directory for the $readmemh files")->required();
  image->footer("Example:\n  weft ram-image app.elf -o ram");
  image->callback([options] { load::write_ram_image(*options); });
}

}  // namespace weft::command

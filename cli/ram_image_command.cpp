#include "cli/subcommands.hpp"
#include "tools/loader/commands.hpp"

namespace weft::cli {

void add_ram_image_command(CLI::App& app, int&) {
  const auto options = std::make_shared<loader::Options>();
  CLI::App* command =
      app.add_subcommand("ram-image", "Write a program as the first contents of a core's RAM");
  command->add_option("program", options->program, "The ELF file")->required();
  command->add_option("--board,--system", options->board, "A board's name, or a TOML file")
      ->capture_default_str();
  command->add_option("-o", options->directory, "The directory for the $readmemh files")
      ->required();
  command->footer("Example:\n  weft ram-image app.elf -o ram");
  command->callback([options] { loader::write_ram_image(*options); });
}

}  // namespace weft::cli

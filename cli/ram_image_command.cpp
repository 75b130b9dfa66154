#include "cli/subcommands.hpp"
#include "tools/synthesis/commands.hpp"

namespace weft::cli {

void add_ram_image_command(CLI::App& app, int&) {
  const auto options = std::make_shared<synthesis::Options>();
  options->system = "ulx3s-25f";
  CLI::App* command =
      app.add_subcommand("ram-image", "Write a program as the first contents of a core's RAM");
  command->add_option("program", options->program, "The ELF file")->required();
  command->add_option("--board,--system", options->system, "A board's name, or a TOML file")
      ->capture_default_str();
  command->add_option("-o", options->output, "The directory for the $readmemh files")->required();
  command->footer("Example:\n  weft ram-image app.elf -o ram");
  command->callback([options] { synthesis::write_ram_image(*options); });
}

}  // namespace weft::cli

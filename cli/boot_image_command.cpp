#include "cli/subcommands.hpp"
#include "tools/synthesis/commands.hpp"

namespace weft::cli {

void add_boot_image_command(CLI::App& app, int&) {
  const auto options = std::make_shared<synthesis::Options>();
  CLI::App* command =
      app.add_subcommand("boot-image", "Write a program as C data, for a host CPU to boot");
  command->add_option("program", options->program, "The ELF file")->required();
  command->add_option("--system", options->system, "The system that was generated")->required();
  command->add_option("-o,--output", options->output, "A file to #include between braces")
      ->type_name("FILE")
      ->required();
  command->footer("Example:\n  weft boot-image app.elf --system system.toml -o app.inc");
  command->callback([options] { synthesis::write_boot_image(*options); });
}

}  // namespace weft::cli

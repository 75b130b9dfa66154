#include "cli/subcommands.hpp"
#include "tools/synthesis/commands.hpp"

namespace weft::cli {

void add_generate_command(CLI::App& app, int&) {
  const auto options = std::make_shared<synthesis::Options>();
  const auto host = std::make_shared<std::string>("tokens");
  CLI::App* command = app.add_subcommand("generate", "Write a system as one Verilog-2005 file");
  command->add_option("system", options->system, "A built-in name, or a TOML file")->required();
  command->add_option("--program", options->program, "An ELF file to put in RAM")->type_name("ELF");
  command->add_option("--host", *host, "The port for a host: a stream, or a slave for a CPU")
      ->check(CLI::IsMember({"tokens", "wishbone"}))
      ->capture_default_str();
  command->add_option("-o,--output", options->output, "The Verilog file")
      ->type_name("FILE")
      ->required();
  command->footer("Example:\n  weft generate system.toml --program app.elf -o weft_system.v");
  command->callback([options, host] {
    if (*host == "wishbone") options->host = synthesis::HostPort::kWishbone;
    synthesis::generate(*options);
  });
}

}  // namespace weft::cli

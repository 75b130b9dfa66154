#include <memory>

#include "cli/run_options.hpp"
#include "tb/fit/fit.hpp"

namespace weft::cli {

void add_fit_command(CLI::App& app, int&) {
  auto* command = app.add_subcommand("fit", "Write the smallest system that still runs a program");
  auto options = std::make_shared<harness::Options>();
  auto output = std::make_shared<std::string>();
  add_program_options(*command, *options);
  command->add_option("-o,--output", *output, "The system file to write")
      ->type_name("FILE")
      ->required();
  command->footer(
      "Words after -- are the program's arguments. Give a program that never ends --max-cycles.\n\n"
      "Examples:\n"
      "  weft fit app.elf -o fitted.toml\n"
      "  weft fit app.elf --system ulx3s-25f -o fitted.toml < typical-input.txt");
  command->callback([options, output] { fit::fit(*options, *output); });
}

}  // namespace weft::cli

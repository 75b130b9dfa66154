#include "cli/subcommands.hpp"
#include "tools/toolchain/driver/project.hpp"

namespace weft::cli {

void add_new_command(CLI::App& app, int&) {
  const auto directory = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("new", "Start a project in a new directory");
  command->add_option("directory", *directory, "Where to put it")->required();
  command->footer("Example:\n  weft new hello && make -C hello run");
  command->callback([directory] { toolchain::create_project(*directory); });
}

}  // namespace weft::cli

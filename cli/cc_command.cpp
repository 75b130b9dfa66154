#include "cli/subcommands.hpp"
#include "tools/toolchain/driver/compile.hpp"

namespace weft::cli {

void add_cc_command(CLI::App& app, int& exit_status) {
  CLI::App* command = app.add_subcommand("cc", "Compile, assemble and link a program");
  // The driver reads its options itself, by a C compiler's rules.
  command->prefix_command()->set_help_flag();
  command->callback(
      [command, &exit_status] { exit_status = toolchain::run_cc(command->remaining()); });
}

}  // namespace weft::cli

#include <memory>

#include "cli/run_options.hpp"

namespace weft::cli {

void add_run_command(CLI::App& app, int& exit_status) {
  auto* command = app.add_subcommand("run", "Run a program on a simulated system");
  auto options = std::make_shared<harness::Options>();
  add_simulation_options(*command, *options);
  add_recording_options(*command, *options);
  command->add_flag("-q,--quiet", options->quiet, "No summary and no progress line");
  command->footer(
      "Words after -- are the program's arguments. The exit status is the program's, or\n"
      "120 lost packet or text, 121 unhandled trap, 122 deadlock, 123 failed check,\n"
      "124 cycle limit, 125 bad input.\n\n"
      "Examples:\n"
      "  weft run app.elf\n"
      "  weft run app.elf --files data -- -v input.txt\n"
      "  weft run app.elf --system mesh-4x4 --engine model --profile\n"
      "  weft run app.elf --system pair-5w --wave app.fst --wave-from 2000 --wave-to 3000");
  command->callback([options, &exit_status] { exit_status = harness::run(*options); });
}

}  // namespace weft::cli

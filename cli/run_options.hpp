// The options that `weft run`, `weft debug`, `weft fit` and `weft node` share.
#pragma once

#include "cli/subcommands.hpp"
#include "tb/harness/options.hpp"

namespace weft::cli {

void add_files_option(CLI::App& command, std::string& folder);
void add_system_option(CLI::App& command, std::string& system);
// The program, its system and its surroundings. The simulation options include these.
void add_program_options(CLI::App& command, harness::Options& options);
void add_simulation_options(CLI::App& command, harness::Options& options);
void add_recording_options(CLI::App& command, harness::Options& options);

}  // namespace weft::cli

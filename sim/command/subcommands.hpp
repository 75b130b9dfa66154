// What the build generates from the names of the *_command.cpp files.
#pragma once

namespace CLI {
class App;
}

namespace weft::command {

// Calls add_<name>_command of each. A subcommand works in its CLI11 callback, and fails by throwing
// a std::exception whose message is ready to print.
void add_subcommands(CLI::App& app, int& exit_status);

const char* version();

}  // namespace weft::command

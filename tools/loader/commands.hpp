// What `weft load` does. Failures throw support::Error.
#pragma once

#include <string>
#include <vector>

namespace weft::loader {

struct Options {
  std::string program;
  std::vector<std::string> arguments;
  std::string files;                // the folder in which the program can open files
  std::string board = "ulx3s-25f";  // a name, or a system file
  std::string port;
  bool attach = false;
};

// Returns the program's exit status.
int run_on_board(const Options& options);

}  // namespace weft::loader

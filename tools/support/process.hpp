// Running other programs. No shell is involved, so arguments stay text.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace weft::support {

struct ProcessOptions {
  std::optional<std::string> input{};  // standard input; ours if not given
  bool capture_output = false;         // otherwise it goes where ours does
  bool capture_errors = false;
  std::filesystem::path directory{};  // to run in; ours if empty
};

struct ProcessResult {
  int status = 0;  // the exit status, or 128 plus the signal that ended it
  std::string output;
  std::string errors;
};

// Runs command[0], looked up on PATH, to its end. Throws support::Error if it cannot be started.
ProcessResult run_process(const std::vector<std::string>& command,
                          const ProcessOptions& options = {});

}  // namespace weft::support

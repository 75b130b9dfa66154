#include "tools/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"

namespace weft::support {

ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options) {
  // Streams go through files, which unlike pipes cannot fill up and stall either side.
  const TemporaryDirectory streams;
  const auto input = streams.path() / "input";
  const auto output = streams.path() / "output";
  const auto errors = streams.path() / "errors";
  if (options.input) write_file(input, *options.input);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto redirect = [&](int stream, const std::filesystem::path& path, int flags) {
    posix_spawn_file_actions_addopen(&actions, stream, path.c_str(), flags, S_IRUSR | S_IWUSR);
  };
  if (options.input) redirect(STDIN_FILENO, input, O_RDONLY);
  if (options.capture_output) redirect(STDOUT_FILENO, output, O_WRONLY | O_CREAT);
  if (options.capture_errors) redirect(STDERR_FILENO, errors, O_WRONLY | O_CREAT);
  if (!options.directory.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, options.directory.c_str());
  }

  std::vector<char*> arguments(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) arguments[i] = const_cast<char*>(command[i].c_str());
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, command.at(0).c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail("cannot run {}: {}", command[0], std::strerror(error));

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) fail("cannot wait for {}: {}", command[0], std::strerror(errno));
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          options.capture_output ? read_file(output) : "",
          options.capture_errors ? read_file(errors) : ""};
}

}  // namespace weft::support

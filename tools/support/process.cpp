#include "tools/support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>
#include <cstring>

#include "tools/support/descriptor.hpp"
#include "tools/support/error.hpp"
#include "tools/support/interrupt.hpp"

namespace weft::support {
namespace {

// One of the child's output streams, on its way to us.
struct Capture {
  explicit Capture(bool wanted) {
    if (!wanted) return;
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot make a pipe: {}", std::strerror(errno));
    ours = Descriptor(ends[0]);
    childs = Descriptor(ends[1]);
  }

  void read_some() {
    std::array<char, 1 << 16> block;
    const ssize_t count = read(ours.get(), block.data(), block.size());
    if (count > 0) text.append(block.data(), count);
    if (count == 0 || (count < 0 && errno != EINTR)) ours = {};
  }

  Descriptor ours;
  Descriptor childs;
  std::string text;
};

// The input is held in memory, so a child may read as little of it as it likes.
Descriptor readable(const std::string& input) {
  Descriptor memory(memfd_create("input", MFD_CLOEXEC));
  write_all(memory.get(), input, "a child's input");
  lseek(memory.get(), 0, SEEK_SET);
  return memory;
}

// Both at once, or the child could stall on the one that we are not reading.
void read_to_the_end(Capture& output, Capture& errors) {
  output.childs = {};
  errors.childs = {};
  while (output.ours || errors.ours) {
    std::array<pollfd, 2> pipes{{{output.ours.get(), POLLIN, 0}, {errors.ours.get(), POLLIN, 0}}};
    poll(pipes.data(), pipes.size(), -1);
    if (pipes[0].revents != 0) output.read_some();
    if (pipes[1].revents != 0) errors.read_some();
  }
}

}  // namespace

ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options) {
  const Descriptor input = options.input ? readable(*options.input) : Descriptor();
  Capture output(options.capture_output);
  Capture errors(options.capture_errors);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto redirect = [&](int stream, const Descriptor& to) {
    if (to) posix_spawn_file_actions_adddup2(&actions, to.get(), stream);
  };
  redirect(STDIN_FILENO, input);
  redirect(STDOUT_FILENO, output.childs);
  redirect(STDERR_FILENO, errors.childs);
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

  read_to_the_end(output, errors);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) fail("cannot wait for {}: {}", command[0], std::strerror(errno));
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), std::move(output.text),
          std::move(errors.text)};
}

}  // namespace weft::support

// Where the debugger's commands come from: the command line, a script, or standard input.
#include <editline/readline.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "tb/harness/debugger/debugger.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/output_file.hpp"

namespace weft::harness {
namespace {

void run_script(Debugger& debugger, const std::string& name, const std::string& text) {
  std::istringstream lines(text);
  unsigned number = 1;
  for (std::string line; !debugger.has_quit() && std::getline(lines, line); ++number) {
    try {
      debugger.execute(line);
    } catch (const support::Error& error) {
      support::fail("{}:{}: {}", name, number, error.what());
    }
  }
}

// Nothing at the end of the input. Ctrl-C gives up the line.
std::optional<std::string> read_command() {
  for (;;) {
    std::fflush(stdout);
    const std::unique_ptr<char, void (*)(void*)> line(readline("(weft) "), std::free);
    const bool was_interrupted = support::take_interrupt();
    if (line) return line.get();
    fmt::print("\n");
    if (!was_interrupted) return std::nullopt;
  }
}

void converse(Debugger& debugger) {
  std::setlocale(LC_CTYPE, "");  // for libedit to know the terminal's characters
  std::string latest;
  while (!debugger.has_quit()) {
    const std::optional<std::string> line = read_command();
    if (!line) return;
    if (line->empty() && !Debugger::is_step(latest)) continue;
    if (!line->empty() && *line != latest) add_history((latest = *line).c_str());
    try {
      debugger.execute(latest);
    } catch (const support::Error& error) {
      fmt::print(stderr, "{}\n", error.what());
    }
  }
}

void take_commands(Debugger& debugger, const DebugOptions& options, const std::string& script) {
  for (const std::string& command : options.commands) run_script(debugger, "--command", command);
  run_script(debugger, options.script_file, script);
  if (options.commands.empty() && options.script_file.empty()) {
    if (isatty(STDIN_FILENO) != 0) {
      converse(debugger);
    } else {
      run_script(debugger, "<stdin>", support::read_text("/dev/stdin"));
    }
  }
}

}  // namespace

int debug(const Options& run_options, const DebugOptions& options) {
  const std::string script =
      options.script_file.empty() ? "" : support::read_text(options.script_file);
  const std::string input_file = options.input_file.empty() ? "/dev/null" : options.input_file;
  const int input = open(input_file.c_str(), O_RDONLY | O_CLOEXEC);
  if (input < 0) support::fail("{}: {}", input_file, std::strerror(errno));
  support::note_input(input_file);
  host::StandardConsole console(input);

  // On the RTL, the model that follows it knows the state between two instructions.
  Options adjusted = run_options;
  if (adjusted.engine == EngineKind::kRtl) adjusted.engine = EngineKind::kCheck;
  adjusted.jobs = 1;
  Simulation simulation(adjusted, console);
  Debugger debugger(simulation);

  support::catch_interrupts();
  try {
    take_commands(debugger, options, script);
  } catch (const std::exception&) {
    // A wrong command late in a script must not cost the recordings of all that ran before it.
    if (simulation.engine().cycle() > 0) debugger.finish();
    throw;
  }
  debugger.finish();
  return 0;
}

}  // namespace weft::harness

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>

#include "tb/harness/recordings/recorder.hpp"
#include "tb/harness/report/port_misses.hpp"
#include "tb/harness/report/report.hpp"
#include "tools/support/interrupt.hpp"

namespace weft::harness {
namespace {

using namespace std::chrono_literals;

// The standard streams, with a progress line at a terminal that keeps out of the program's way.
class ProgressConsole final : public host::Console {
 public:
  explicit ProgressConsole(bool wanted) : wanted_(wanted && isatty(STDERR_FILENO) != 0) {}

  void write(Stream stream, std::string_view text) override {
    erase();
    console_.write(stream, text);
    if (stream == Stream::kErrors || output_is_terminal_) in_a_line_ = !text.ends_with('\n');
  }

  std::optional<std::string> read(size_t count, bool may_wait) override {
    if (input_is_terminal_) erase();
    return console_.read(count, may_wait);
  }

  void show(const Simulation& simulation) {
    if (!wanted_ || in_a_line_ || Clock::now() < next_) return;
    const std::chrono::duration<double> elapsed = Clock::now() - start_;
    const uint64_t cycle = simulation.engine().cycle();
    support::write_to_standard_error(
        fmt::format("\rweft: cycle {}, {} instructions, {:.0f} cycles a second\x1b[K", cycle,
                    simulation.total_counts().all_instructions(), cycle / elapsed.count()));
    shown_ = true;
    next_ = Clock::now() + 250ms;
  }

  void start() {
    start_ = Clock::now();
    erase();
  }

  void erase() {
    if (shown_) support::write_to_standard_error("\r\x1b[K");
    shown_ = false;
    if (wanted_) next_ = Clock::now() + 1s;
  }

 private:
  using Clock = std::chrono::steady_clock;

  host::StandardConsole console_;
  bool wanted_;
  bool input_is_terminal_ = isatty(STDIN_FILENO) != 0;
  bool output_is_terminal_ = isatty(STDOUT_FILENO) != 0;
  bool shown_ = false;
  bool in_a_line_ = false;
  Clock::time_point start_;
  Clock::time_point next_;
};

}  // namespace

int run(const Options& options) {
  ProgressConsole console(!options.quiet);
  Simulation simulation(options, console);
  Recorders recorders(simulation);

  support::catch_interrupts();
  console.start();
  while (!simulation.ending()) {
    recorders.advance();
    if (support::interrupted()) simulation.interrupt();
    console.show(simulation);
  }
  console.erase();

  support::write_to_standard_error(describe_port_misses(simulation) + describe_failure(simulation));
  recorders.finish();
  if (!options.quiet) support::write_to_standard_error(summarise(simulation));
  // Output may have been cut short, even if the program had just ended by itself.
  return support::interrupted() ? host::kStatusInterrupted : simulation.ending()->status();
}

}  // namespace weft::harness

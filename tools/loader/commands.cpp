#include "tools/loader/commands.hpp"

#include <fmt/format.h>

#include "tools/loader/session.hpp"

namespace weft::loader {

int run_on_board(const Options& options) {
  const system::System system = system::load(options.board);
  host::Programs programs(system, options.program, options.arguments);
  SerialPort port(options.port);
  host::StandardConsole console;
  Session session(system, programs, port, console, options.files);
  if (!options.attach) session.boot();

  const host::Farewell farewell = session.serve();
  const std::vector<unsigned> losers = session.cores_that_lost_text();
  for (const unsigned core : losers) {
    fmt::print(stderr, "weft: some text from core {} never reached the host\n", core);
  }
  if (session.awaits_other_mains()) {
    fmt::print(stderr,
               "weft: `main` has not returned on every core\n"
               "  end every `main` with weft_barrier() to wait for it, or call exit() to stop at "
               "once\n");
  }
  if (!farewell.is_failure() && !losers.empty()) return host::kStatusLoss;
  if (!farewell.trap) return farewell.status;
  const host::Trap& trap = *farewell.trap;
  fmt::print(stderr, "weft: unhandled trap {} on core {} thread {} at {}; ED is {:#010x}\n",
             host::trap_name(trap.type), farewell.core, trap.thread,
             programs.image(farewell.core).describe(trap.pc), trap.data);
  const std::string message = programs.image(farewell.core).trap_message(trap.pc);
  if (!message.empty()) fmt::print(stderr, "  {}\n", message);
  return host::kStatusTrap;
}

}  // namespace weft::loader

// Boots a program on simulated boards as `weft load` would. Prints its output, then the cycles.
#include <fmt/core.h>

#include "tests/synth/simulation/boards.hpp"
#include "tools/loader/session.hpp"
#include "tools/support/error.hpp"

int main(int count, char** arguments) try {
  using namespace weft;
  if (count != 3) throw std::invalid_argument("usage: BOARD.toml PROGRAM.elf < INPUT");
  const system::System system = system::load(arguments[1]);
  const host::Programs programs(system, arguments[2]);
  test::Boards boards(system.nodes.size(), {});
  host::StandardConsole console;
  loader::Session session(system, programs, boards, console);
  session.boot();
  const host::Farewell farewell = session.serve();
  fmt::print("{} cycles\n", boards.cycles());
  if (!farewell.trap) return farewell.status;
  support::fail("trap {} on core {} at {}", farewell.trap->type, farewell.core,
                programs.image(farewell.core).describe(farewell.trap->pc));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}

#include "tools/loader/commands.hpp"

#include <fmt/format.h>

#include <set>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/loader/session.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"

namespace weft::loader {
namespace {

system::System find_board(const std::string& board) {
  if (std::filesystem::exists(board)) return system::load(board);
  std::set<std::string> names;
  for (const auto& file :
       std::filesystem::directory_iterator(support::install_prefix() / "share/weft/boards")) {
    if (file.path().stem() == board) return system::load(file.path());
    names.insert(file.path().stem());
  }
  support::fail("{}: no such board or file; the boards are {}", board, fmt::join(names, ", "));
}

}  // namespace

int run_on_board(const Options& options) {
  const system::System system = find_board(options.board);
  const host::Programs programs(system, options.program, options.arguments);
  SerialPort port(options.port);
  host::StandardConsole console;
  Session session(system, programs, port, console, options.files);
  if (!options.attach) session.boot();

  const host::Farewell farewell = session.serve();
  const std::vector<unsigned> losers = session.cores_that_lost_text();
  for (const unsigned core : losers) {
    fmt::print(stderr, "weft: some text from core {} never reached the host\n", core);
  }
  if (!farewell.is_failure() && !losers.empty()) return host::kStatusLoss;
  if (!farewell.trap) return farewell.status;
  const host::Trap& trap = *farewell.trap;
  fmt::print(stderr, "weft: unhandled trap {} on core {} thread {} at {}; ED is {:#010x}\n",
             host::trap_name(trap.type), farewell.core, trap.thread,
             programs.image(farewell.core).describe(trap.pc), trap.data);
  return host::kStatusTrap;
}

void write_ram_image(const Options& options) {
  const system::System system = find_board(options.board);
  if (system.cores().size() != 1) {
    support::fail("{}: only a board with one core can have a program built in", options.board);
  }
  toolchain::Image image = host::Programs(system, options.program).for_ram(0);
  if (host::has_start_block(image)) {
    image.set_word(WEFT_RAM_BASE + WEFT_BLOCK_OFFSET + 4 * WEFT_BLOCK_HOST_ANSWERS, 0);
  }
  const std::size_t size = system.nodes.front().hardware.ram_bytes.front();
  image.bytes.resize(size);
  image.flags.resize(size / 2);

  const std::filesystem::path directory = options.directory;
  std::filesystem::create_directories(directory);
  for (const auto& [bank, first] : {std::pair{"even", 0}, std::pair{"odd", 2}}) {
    std::string low;
    std::string high;
    std::string flags;
    for (std::size_t address = first; address < size; address += 4) {
      low += fmt::format("{:02x}\n", image.bytes[address]);
      high += fmt::format("{:02x}\n", image.bytes[address + 1]);
      flags += image.flags[address / 2] ? "1\n" : "0\n";
    }
    support::write_file(directory / fmt::format("{}_low.hex", bank), low);
    support::write_file(directory / fmt::format("{}_high.hex", bank), high);
    support::write_file(directory / fmt::format("{}_flag.hex", bank), flags);
  }
}

}  // namespace weft::loader

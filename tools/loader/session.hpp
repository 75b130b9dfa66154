// Running a program on a board: the boot, then the console until the program ends.
#pragma once

#include "tools/host/host.hpp"
#include "tools/host/programs.hpp"
#include "tools/loader/bridge.hpp"

namespace weft::loader {

class Session {
 public:
  // Throws support::Error if a program does not fit its core.
  Session(const system::System& system, const host::Programs& programs, Line& line,
          host::Console& console);

  // Resets the nodes and boots them all, starting again if one does not answer.
  void boot();
  // Serves the console of a program that is running.
  host::Farewell serve();

  const Bridge& bridge() const { return bridge_; }

 private:
  std::optional<std::string> try_boot();
  bool exchange();

  const system::System& system_;
  const host::Programs& programs_;
  host::Console& console_;
  std::vector<std::vector<std::uint8_t>> images_;
  Bridge bridge_;
  std::optional<host::Host> host_;
  protocol::TokenQueue outgoing_;
};

}  // namespace weft::loader

// Running a program on a board: the boot, then the console until the program ends.
#pragma once

#include "tools/host/host.hpp"
#include "tools/host/programs.hpp"
#include "tools/loader/bridge.hpp"

namespace weft::loader {

class Session {
 public:
  // Throws support::Error if a program does not fit its core. It can open the files of `folder`.
  Session(const system::System& system, const host::Programs& programs, Line& line,
          host::Console& console, std::filesystem::path folder = {});

  // Resets the nodes and boots them all, starting again if one does not answer.
  void boot();
  // Serves the console of a program that is running.
  host::Farewell serve();
  // After serve(): those whose messages came with gaps, or stopped short.
  std::vector<unsigned> cores_that_lost_text() const;
  // After serve(): whether some core's `main` has yet to give its status.
  bool awaits_other_mains() const;

 private:
  void start_host();
  std::optional<std::string> try_boot();
  void await_other_mains();
  void await_last_messages();
  bool serve_once();
  bool exchange();

  const system::System& system_;
  const host::Programs& programs_;
  host::Console& console_;
  std::filesystem::path folder_;
  std::vector<std::vector<std::uint8_t>> images_;
  Bridge bridge_;
  std::optional<host::Host> host_;
  protocol::TokenQueue outgoing_;
  std::vector<unsigned> cut_short_;  // cores that fell silent in the middle of their text
};

}  // namespace weft::loader

// One run of a program on the model, and what can be seen of it from outside.
#pragma once

#include <string>
#include <vector>

#include "tb/harness/simulation.hpp"
#include "tools/support/files.hpp"

namespace weft::fit {

struct Outcome {
  harness::Ending::Kind kind{};
  int status = 0;
  uint64_t cycles = 0;
  std::string failure;  // empty if it ended by itself or at the cycle limit, and lost nothing
  std::string input;    // all that the program read
  // Standard output, standard error, and the file of each device but the probes, which hold times.
  std::vector<std::string> outputs;

  bool ends_as(const Outcome& first) const;
  bool writes_as(const Outcome& first) const;
};

class Trial final : private host::Console {
 public:
  // The first trial uses the standard streams. A later one is given its input, and shows nothing.
  // The devices' files go to a temporary directory.
  Trial(const harness::Options& options, system::System system, const Outcome* first);

  harness::Simulation& simulation() { return simulation_; }
  Outcome run();

 private:
  system::System with_outputs_moved(system::System system);
  void write(Stream stream, std::string_view text) override;
  std::optional<std::string> read(size_t count, bool may_wait) override;

  const Outcome* first_;
  host::StandardConsole standard_;
  std::string input_;
  std::string output_;
  std::string errors_;
  support::TemporaryDirectory directory_;
  std::vector<std::filesystem::path> device_files_;
  harness::Simulation simulation_;
};

}  // namespace weft::fit

// What `weft generate`, `weft synth`, `weft ram-image` and `weft boot-image` do. Failures throw
// support::Error.
#pragma once

#include <string>

namespace weft::synthesis {

// What is on the host's port of a generated system.
enum class HostPort { kTokens, kWishbone };

// The steps from a system file to a bitstream.
enum class Step { kSources, kChecks, kMapping, kBitstream };

struct Options {
  std::string system;
  std::string program;  // may be empty
  std::string output;   // a file or a directory

  HostPort host = HostPort::kTokens;

  Step last_step = Step::kBitstream;
  unsigned seeds = 1;
  unsigned most_luts = 0;       // 0 for no limit
  std::string placer = "weft";  // or one of nextpnr's
  bool upload = false;
};

// Writes the system as one Verilog-2005 file.
void generate(const Options& options);

// Makes a bitstream for the system's board. Steps whose inputs have not changed are not run again.
void synthesize(const Options& options);

// Writes the files that the RamImage parameter of the RTL reads.
void write_ram_image(const Options& options);

// Writes the data with which tools/host_cpu boots the system, as C.
void write_boot_image(const Options& options);

}  // namespace weft::synthesis

// The description of a system: its nodes, the links between them and the devices on their pins.
#pragma once

#include <weft/arch.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/link/code.hpp"
#include "tools/system/table.hpp"

namespace weft::system {

using Picoseconds = std::uint64_t;

inline constexpr unsigned kMaxNodes = 4096;
inline constexpr unsigned kMaxCores = 4;
inline constexpr unsigned kMaxSystemLinks = 16;

// The parameters that a node is compiled with. The defaults are XS1's resources.
struct Hardware {
  std::vector<std::uint32_t> ram_bytes{WEFT_MAX_RAM_BYTES};  // one entry for each core
  unsigned threads = WEFT_MAX_THREADS;
  unsigned chanends = 32;
  unsigned timers = 10;
  unsigned synchronisers = 7;
  unsigned locks = 4;
  unsigned clock_blocks = 6;
  unsigned ports_1 = 16;  // ports of each width
  unsigned ports_4 = 6;
  unsigned ports_8 = 4;
  unsigned ports_16 = 4;
  unsigned ports_32 = 2;
  // A bit for each port that cannot serialise: the 1-bit ports from bit 0, and wider ones after.
  std::uint32_t plain_ports = 0;
  bool burst = true;  // threads, and with them paced ones
  bool divider = true;
  bool crc = true;
  bool fpu = false;
  bool memory_server = true;
  bool wishbone = false;
  bool has_switch = true;  // if not, the core's one processor link goes straight to the host
  unsigned processor_links = WEFT_PROCESSOR_LINKS;  // between each core and the switch
  unsigned links = 8;                               // NRZ links, which are system links 0 and up
  unsigned parallel_ports = 1;                      // the system links after those
  unsigned rx_depth = 128;
  unsigned rx_timeout = 8192;

  unsigned cores() const { return ram_bytes.size(); }
  unsigned system_links() const { return links + parallel_ports; }
  unsigned processor_bits() const;  // the fewest that number the cores
  bool operator==(const Hardware&) const = default;
};

// The reset values of a node's switch registers.
struct Straps {
  struct Link {
    std::uint32_t slink = 0;
    std::uint32_t xlink = 0;
  };

  std::uint16_t node_id = 0;
  std::uint64_t directions = 0;  // {DIR1, DIR0}
  std::vector<Link> links;       // one for each system link
  bool boot_from_link = false;   // if not, the cores start at once with what their RAM holds
};

struct Node {
  Hardware hardware;
  Picoseconds period = 10'000;
  Picoseconds phase = 0;  // rising edge n is at phase + n * period
  Straps straps;
  std::vector<std::filesystem::path> programs;  // by core; empty for the one on the command line
  bool loaded = true;  // by the host; if not, its cores wait for another core to boot them

  std::uint32_t reference_hz() const { return 500'000'000'000 / period; }
};

// One system link of one node.
struct Port {
  unsigned node = 0;
  unsigned link = 0;

  bool operator==(const Port&) const = default;
};

// A cable. The gaps of each end are in that end's XLINK strap.
struct Link {
  std::array<Port, 2> ends;
  std::optional<link::Code> code;  // none between two parallel ports
  unsigned network = 0;
  Picoseconds delay = 0;
  Picoseconds skew = 0;    // the most by which one wire is slower than another
  Picoseconds jitter = 0;  // the most by which one edge is later still, at random
};

// Something that goes wrong on purpose. Times are in cycles of the port's node.
struct Fault {
  enum class Kind {
    kReset,    // the node is held in reset for `cycles`
    kCut,      // the port's cable carries no edge in either direction for `cycles`
    kAddEdge,  // from then on `wire` of the port's output is inverted
    kDropEdge  // the first edge that the port sends from then on is lost
  };

  Kind kind = Kind::kCut;
  Port port;
  std::uint64_t at = 0;
  std::uint64_t cycles = 1;
  unsigned wire = 0;
};

// A model on the pins of one core. What its settings mean is up to the model.
struct Device {
  std::string kind;
  unsigned node = 0;
  unsigned core = 0;
  Table settings;
  // For each input that has pins of the FPGA to itself, the bits that their resistors hold at 1.
  std::map<std::string, std::vector<unsigned>> pulled_up{};
};

// A pin of a port that its board holds at 1 while nothing drives it.
struct PulledUpPin {
  unsigned node = 0;
  unsigned core = 0;
  unsigned pin = 0;  // its place in the RTL's pins_t
};

struct Board;  // in board.hpp

struct CoreLocation {
  unsigned node = 0;
  unsigned core = 0;
  std::uint16_t core_id = 0;
};

struct System {
  std::string name;
  std::vector<unsigned> grid;  // nodes along each axis; empty if the file lists its nodes
  std::vector<Node> nodes;
  std::vector<Link> links;
  std::vector<Device> devices;
  std::vector<Fault> faults;
  std::uint16_t host_core_id = WEFT_HOST_CORE_ID;  // another if a node is numbered from there up
  std::vector<PulledUpPin> pulled_up;
  std::shared_ptr<const Board> board;  // null if the file has no [board] table

  // Every core, in the order of weft_core_index().
  std::vector<CoreLocation> cores() const;

  // The other end of a port's link, if it has one.
  std::optional<Port> far_end(Port port) const;

  // The first parallel port of node 0.
  Port host() const { return {0, nodes.front().hardware.links}; }
};

// A built-in system or board by its name, or a TOML file, with routes generated or checked. Throws
// support::Error with a message for the user.
System load(const std::string& name_or_file);

// The two halves of that, for one who needs the text too.
struct Source {
  std::string text;
  std::filesystem::path file;
  std::vector<unsigned> grid{};  // from a name such as mesh-4x3; it stands in for the text's own
};
Source find_source(const std::string& name_or_file);
System load(const Source& source);

// Adds the devices and faults of a TOML file to a system whose nodes come from elsewhere.
void attach_from_file(System& system, const std::filesystem::path& file);

// As load(), for TOML text. `file` is named in messages, and relative paths start beside it.
System parse(std::string_view text, const std::filesystem::path& file);

}  // namespace weft::system

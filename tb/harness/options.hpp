// What `weft run`, `weft debug` and `weft node` are asked to do.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace weft::harness {

inline constexpr uint64_t kNever = std::numeric_limits<uint64_t>::max();

enum class EngineKind { kCheck, kRtl, kModel };

struct WaveOptions {
  std::string file;
  uint64_t from = 0;  // in cycles of node 0
  uint64_t to = kNever;
  std::vector<unsigned> nodes;  // all, if empty
  std::vector<std::string> groups{"pipeline", "threads", "channels", "links", "pins", "devices"};

  bool shows(std::string_view group) const {
    for (const std::string& shown : groups) {
      if (shown == group) return !file.empty();
    }
    return false;
  }
};

struct Options {
  std::string program;
  std::vector<std::string> arguments;
  std::string files;  // the folder in which the program can open files
  std::string system = "single";
  EngineKind engine = EngineKind::kCheck;
  bool boot_from_links = false;
  uint64_t max_cycles = kNever;
  std::optional<uint64_t> seed;
  unsigned jobs = 0;  // 0 for every core of the host
  bool simulate_idle = false;
  bool allow_discards = false;
  bool allow_reordering = false;
  std::vector<std::string> plants;  // "register@1000"

  std::string stats_file;
  std::string trace_file;
  std::string timeline_file;
  std::string profile_file;  // "-" for standard error
  WaveOptions wave;
  bool quiet = false;
};

struct DebugOptions {
  std::string script_file;
  std::vector<std::string> commands;
  std::string input_file;  // the program's standard input
};

// Each returns the exit status, or throws with a message for bad input.
int run(const Options& options);
int debug(const Options& options, const DebugOptions& debug_options);

// Builds every node that a system needs, and copies them to `directory` unless that is empty.
void build_nodes(const std::string& system, bool with_rtl_signals, const std::string& directory);

}  // namespace weft::harness

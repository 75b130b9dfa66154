// The directory in which Yosys and the other tools run. Everything that they read is copied into
// it, and named relative to it, because YoWASP's tools cannot reach every directory.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "tools/support/process.hpp"
#include "tools/synthesis/system_module.hpp"

namespace weft::synthesis {

enum class Tool { kYosys, kNextpnr, kEcpbram, kEcppack, kPython, kLoader };

// The program that the environment names for it, or else YoWASP's, or else the native one. Throws
// support::Error, which says what to install, if there is none.
std::string find_tool(Tool tool);

// How far a tool has come, from what it has written to its log.
struct Watch {
  std::string log;
  std::function<std::string(const std::string& text)> describe;
};

class Workshop {
 public:
  explicit Workshop(std::filesystem::path directory);

  std::filesystem::path path(const std::string& name) const { return directory_ / name; }
  std::string get(const std::string& name) const;  // empty if there is no such file
  void put(const std::string& name, const std::string& contents);

  // Puts the RTL, the system and the user's logic there. Returns the Yosys command that reads them
  // with `more` files, and makes `top` the design.
  std::string put_sources(const SystemModule& system, const std::vector<std::string>& more,
                          const std::string& top);
  // Copies a directory of Weft's own files, such as "synth".
  void put_installed(const std::string& name);

  // It differs if anything that was put differs.
  std::string fingerprint() const { return std::to_string(digest_); }

  support::ProcessResult run(Tool tool, std::vector<std::string> arguments,
                             const Watch& watch = {}) const;
  // Throws support::Error, with the errors that the tool gave, if it fails.
  std::string run_or_fail(Tool tool, const std::vector<std::string>& arguments,
                          const Watch& watch = {}) const;
  void run_yosys(const std::string& script);

  // Shows a line of progress, with the time so far.
  void say(const std::string& text) const;

 private:
  std::filesystem::path directory_;
  std::size_t digest_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace weft::synthesis

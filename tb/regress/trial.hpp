// Running one random program through `weft`, and shrinking it if it fails.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tb/random/generator/program.hpp"

namespace weft::regress {

struct Settings {
  std::filesystem::path weft;
  std::filesystem::path system;
  uint64_t cycles = 0;
  std::string engine;
};

struct Outcome {
  uint64_t instructions = 0;
  std::optional<std::string> failure;  // what `weft` said
  std::optional<uint64_t> mismatch_cycle;
};

// Leaves NAME.s, NAME.elf and NAME.json, where `name` is a path with no extension.
Outcome run_plan(const random::Plan& plan, const Settings& settings,
                 const std::filesystem::path& name);

// Says how a second run of NAME.elf, from another power-up state, differs from the first.
std::optional<std::string> compare_power_up(const random::Plan& plan, const Settings& settings,
                                            const std::filesystem::path& name);

// Says where the model alone first runs an instruction of NAME.elf in another cycle than the RTL.
std::optional<std::string> compare_cycles(const random::Plan& plan, const Settings& settings,
                                          const std::filesystem::path& name);

// Leaves out as many blocks as it can while there is still a mismatch.
random::Plan shrink(random::Plan plan, const Settings& settings, const std::filesystem::path& name);

std::vector<std::string> run_command(const Settings& settings, const std::filesystem::path& name,
                                     uint64_t power_up_seed);

}  // namespace weft::regress

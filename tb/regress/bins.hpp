// Functional coverage: what the RTL was seen to do in a checked run.
#pragma once

#include <map>
#include <string>

#include "tb/regress/trial.hpp"

namespace weft::regress {

// Hits by group and bin. It lists every bin, hit or not.
using Bins = std::map<std::string, std::map<std::string, uint64_t>>;

// Runs NAME.elf again, in this process.
Bins count_bins(const Settings& settings, const std::filesystem::path& name, uint64_t seed);

}  // namespace weft::regress

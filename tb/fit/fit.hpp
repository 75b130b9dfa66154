// `weft fit`: the smallest system that still runs a program.
#pragma once

#include <filesystem>

#include "tb/harness/options.hpp"

namespace weft::fit {

// Runs the program on the model, and again on each system that it tries. Throws support::Error, and
// writes nothing, if the program fails.
void fit(harness::Options options, const std::filesystem::path& output);

}  // namespace weft::fit

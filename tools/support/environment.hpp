// What the environment says: variables, and where programs are.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace weft::support {

// A variable that is empty counts as not set.
std::string environment(const char* name, const std::string& fallback = "");

// The absolute path of the program that a shell would run for `name`.
std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace weft::support

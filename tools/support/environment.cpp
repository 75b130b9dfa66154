#include "tools/support/environment.hpp"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

namespace weft::support {

std::string environment(const char* name, const std::string& fallback) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
  std::istringstream directories(name.find('/') != std::string::npos ? ":" : environment("PATH"));
  for (std::string directory; std::getline(directories, directory, ':');) {
    const std::filesystem::path file = std::filesystem::path(directory) / name;
    if (access(file.c_str(), X_OK) == 0) return std::filesystem::absolute(file);
  }
  return std::nullopt;
}

}  // namespace weft::support

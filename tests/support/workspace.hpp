// Running the built `weft` as a user does.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/support/files.hpp"
#include "tools/support/process.hpp"

namespace weft::test {

// A temporary directory in which commands run, so their arguments can be plain file names.
class Workspace {
 public:
  std::filesystem::path path(std::string_view name = {}) const;
  void write(std::string_view name, std::string_view contents) const;
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const;

  support::ProcessResult weft(std::vector<std::string> arguments, std::string input = {}) const;

  // Writes a source file and compiles it. Returns the name of the ELF file, or throws with the
  // compiler's message.
  std::string compile(const std::string& name, std::string_view source,
                      std::vector<std::string> options = {}) const;

 private:
  support::TemporaryDirectory directory_;
};

}  // namespace weft::test

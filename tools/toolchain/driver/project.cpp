#include "tools/toolchain/driver/project.hpp"

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"

namespace weft::toolchain {
namespace fs = std::filesystem;
namespace {

// As one word for the shell, inside a Makefile's variable.
std::string quote_for_make(const std::string& text) {
  std::string quoted = "'";
  for (const char character : text) {
    if (character == '\n') support::fail("make cannot run a program whose path holds a line break");
    if (character == '\'') quoted += "'\\'";
    if (character == '$') quoted += '$';
    if (character == '#') quoted += '\\';
    quoted += character;
  }
  return quoted + "'";
}

void copy_template(const fs::path& directory) {
  constexpr std::string_view kCommand = "@WEFT@";
  const fs::path prefix = support::install_prefix();
  for (const fs::path& file : fs::directory_iterator(prefix / "share/weft/template")) {
    std::string text = support::read_file(file);
    if (const size_t at = text.find(kCommand); at != std::string::npos) {
      text.replace(at, kCommand.size(), quote_for_make(prefix / "bin/weft"));
    }
    support::write_file(directory / file.filename(), text);
  }
}

}  // namespace

void create_project(const fs::path& directory) {
  std::error_code error;
  const bool is_new = fs::create_directories(directory, error);
  if (error) support::fail("{}: cannot create: {}", directory.string(), error.message());
  if (!fs::is_empty(directory)) support::fail("{}: exists and is not empty", directory.string());
  try {
    copy_template(directory);
  } catch (...) {
    for (const fs::path& file : fs::directory_iterator(directory)) fs::remove(file, error);
    if (is_new) fs::remove(directory, error);
    throw;
  }
  fmt::print(stderr, "Made {}. Type `make run` there.\n", directory.string());
}

}  // namespace weft::toolchain

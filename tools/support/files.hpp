// Reading and writing whole files. Failures throw support::Error with "path: cause".
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace weft::support {

inline constexpr size_t kMaxFileBytes = size_t{256} << 20;

// Pipes and /dev/stdin work too. Refuses more than `limit` bytes.
std::string read_file(const std::filesystem::path& path, size_t limit = kMaxFileBytes);

// As read_file(), without a UTF-8 byte-order mark and with "\n" for "\r\n".
std::string read_text(const std::filesystem::path& path, size_t limit = kMaxFileBytes);

// Through an OutputFile, whose rules it follows.
void write_file(const std::filesystem::path& path, std::string_view contents);

// A fresh directory, removed with all it holds when this object goes.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// The parent of the running program's directory: the build tree or the installed prefix. Data is
// under share/weft there, and shared libraries under lib/weft.
std::filesystem::path install_prefix();

}  // namespace weft::support

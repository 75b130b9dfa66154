#pragma once

#include <cstdio>
#include <memory>
#include <string_view>

#include "tools/support/files.hpp"

namespace weft::harness {

// A file written bit by bit, which appears under its name only on commit(). Failures throw.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& destination);

  void write(std::string_view text);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path destination_;
  support::PendingFile pending_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace weft::harness

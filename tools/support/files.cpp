#include "tools/support/files.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <memory>

#include "tools/support/error.hpp"
#include "tools/support/output_file.hpp"

namespace weft::support {
namespace fs = std::filesystem;
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void fail_on(const fs::path& path, std::string_view action) {
  fail("{}: cannot {}: {}", path.string(), action, std::strerror(errno));
}

}  // namespace

std::string read_file(const fs::path& path, size_t limit) {
  // Opening that name would fail for a socket, and would start a file again.
  const File file = path == "/dev/stdin" ? File(stdin, [](std::FILE*) { return 0; })
                                         : File(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) fail_on(path, "read");
  note_input(path);
  std::error_code unsized;
  const auto size = fs::file_size(path, unsized);
  bool too_large = !unsized && size > limit;
  std::string contents;
  std::array<char, 1 << 16> block;
  while (!too_large && !std::feof(file.get())) {
    contents.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get())) fail_on(path, "read");
    too_large = contents.size() > limit;
  }
  if (too_large) fail("{}: larger than the limit of {} bytes", path.string(), limit);
  return contents;
}

std::string read_text(const fs::path& path, size_t limit) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string text = read_file(path, limit);
  size_t kept = 0;
  for (size_t i = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0; i < text.size();
       ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

void write_file(const fs::path& path, std::string_view contents) {
  OutputFile file(path);
  file.write(contents);
  file.commit();
}

TemporaryDirectory::TemporaryDirectory() {
  std::string name = fs::temp_directory_path() / "weft-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail_on(name, "create");
  path_ = name;
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path install_prefix() { return fs::canonical("/proc/self/exe").parent_path().parent_path(); }

}  // namespace weft::support

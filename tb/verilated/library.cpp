#include "tb/verilated/library.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "tools/support/environment.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/support/process.hpp"

namespace weft::verilated {
namespace {

namespace fs = std::filesystem;

using support::environment;

std::string library_name(const Recipe& recipe) {
  std::string all = recipe.optimisation;
  for (const auto& [path, contents] : recipe.files)
    all += fmt::format("{1}{0}{2}{0}", '\0', path, contents);
  for (const std::string& word : recipe.command) all += word + '\0';
  return fmt::format("{}-{:016x}.so", recipe.kind, std::hash<std::string>{}(all));
}

class FileLock {
 public:
  explicit FileLock(const fs::path& path)
      : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0 || flock(descriptor_, LOCK_EX) != 0) {
      support::fail("{}: {}", path.string(), std::strerror(errno));
    }
  }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock() { close(descriptor_); }

 private:
  int descriptor_;
};

fs::path cache_directory() {
  const std::string home = environment("HOME", fs::temp_directory_path());
  return environment("WEFT_CACHE", environment("XDG_CACHE_HOME", home + "/.cache") + "/weft");
}

void build(const Recipe& recipe, const fs::path& library) {
  const support::TemporaryDirectory work;
  for (const auto& [path, contents] : recipe.files) {
    fs::create_directories((work.path() / path).parent_path());
    support::write_file(work.path() / path, contents);
  }
  const std::vector<std::string> make{"make",       "-s",      "-j2",
                                      "-C",         "obj",     "-f",
                                      "../node.mk", "node.so", "NODE_OPT=" + recipe.optimisation};
  for (const auto& command : {recipe.command, make}) {
    const auto result = support::run_process(
        command,
        {.input = "", .capture_output = true, .capture_errors = true, .directory = work.path()});
    if (result.status != 0) {
      support::fail("{}{}weft: {} could not build the {}", result.output, result.errors, command[0],
                    recipe.kind);
    }
  }
  support::write_file(library, support::read_file(work.path() / "obj/node.so"));
}

}  // namespace

fs::path library_for(const Recipe& recipe, const std::string& what) {
  const std::string name = library_name(recipe);
  fs::path installed = support::install_prefix() / "lib/weft/nodes" / name;
  if (fs::exists(installed)) return installed;

  fs::path cached = cache_directory() / name;
  if (fs::exists(cached)) return cached;
  std::error_code error;
  fs::create_directories(cached.parent_path(), error);
  if (error) {
    support::fail("{}: {}; set WEFT_CACHE to a directory for built nodes",
                  cached.parent_path().string(), error.message());
  }
  fmt::print(stderr, "weft: building {}, once, as {}\n", what, cached.string());
  const FileLock lock(fs::path(cached).replace_extension(".lock"));
  if (!fs::exists(cached)) build(recipe, cached);
  return cached;
}

}  // namespace weft::verilated

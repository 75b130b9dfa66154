#include "tb/harness/rtl/node_builder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <map>
#include <sstream>

#include "tb/harness/options.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/support/process.hpp"
#include "tools/system/parameters.hpp"

namespace weft::harness {
namespace {

namespace fs = std::filesystem;

// All that decides what a library holds.
struct Recipe {
  std::map<std::string, std::string> files;  // contents, by relative path
  std::vector<std::string> command;          // Verilator's
  std::string optimisation;

  std::string library_name() const {
    std::string all = optimisation;
    for (const auto& [path, contents] : files)
      all += fmt::format("{1}{0}{2}{0}", '\0', path, contents);
    for (const std::string& word : command) all += word + '\0';
    return fmt::format("node-{:016x}.so", std::hash<std::string>{}(all));
  }
};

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

std::string environment(const char* name, const std::string& fallback) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

fs::path cache_directory() {
  const std::string home = environment("HOME", fs::temp_directory_path());
  return environment("WEFT_CACHE", environment("XDG_CACHE_HOME", home + "/.cache") + "/weft");
}

void add_files(Recipe& recipe, const fs::path& directory, const fs::path& as) {
  if (!fs::is_directory(directory)) support::fail("{}: no such directory", directory.string());
  for (const auto& entry : fs::recursive_directory_iterator(directory)) {
    if (!entry.is_regular_file()) continue;
    recipe.files[as / entry.path().lexically_relative(directory)] = support::read_file(entry);
  }
}

void add_parameters(Recipe& recipe, const system::Hardware& hardware) {
  recipe.command.emplace_back("-GGateClocks=1");
  for (const auto& [name, value] : system::node_parameters(hardware)) {
    recipe.command.push_back(fmt::format("-G{}={}", name, value));
  }
}

void add_words(Recipe& recipe, const std::string& text) {
  std::istringstream words(text);
  for (std::string word; words >> word;) recipe.command.push_back(word);
}

Recipe recipe_for(const system::Hardware& hardware, bool with_rtl_signals) {
  const fs::path share = support::install_prefix() / "share/weft";
  Recipe recipe;
  add_files(recipe, environment("WEFT_RTL", share / "rtl"), "rtl");
  add_files(recipe, share / "node", "");

  recipe.command = {environment("WEFT_VERILATOR", "verilator")};
  add_words(
      recipe,
      "--cc --prefix Vnode --top-module weft_node --Mdir obj --inline-mult 1000000 "
      "--x-assign fast --x-initial unique --noassert -Wno-fatal -Wno-lint -Wno-style node.vlt");
  if (with_rtl_signals) add_words(recipe, "all_signals.vlt");
  add_words(recipe, "-F rtl/weft.f");
  recipe.optimisation = environment("WEFT_NODE_OPT", "-O2");
  add_words(recipe, environment("WEFT_VERILATOR_FLAGS", ""));
  add_parameters(recipe, hardware);
  return recipe;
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
      support::fail("{}{}weft: {} could not build the node", result.output, result.errors,
                    command[0]);
    }
  }
  support::write_file(library, support::read_file(work.path() / "obj/node.so"));
}

}  // namespace

fs::path node_library(const system::Hardware& hardware, bool with_rtl_signals) {
  const Recipe recipe = recipe_for(hardware, with_rtl_signals);
  const std::string name = recipe.library_name();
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
  fmt::print(stderr, "weft: building a node with these parameters, once, as {}\n", cached.string());
  const FileLock lock(fs::path(cached).replace_extension(".lock"));
  if (!fs::exists(cached)) build(recipe, cached);
  return cached;
}

void build_nodes(const std::string& system, bool with_rtl_signals, const std::string& directory) {
  std::vector<system::Hardware> built;
  for (const system::Node& node : system::load(system).nodes) {
    if (std::find(built.begin(), built.end(), node.hardware) != built.end()) continue;
    built.push_back(node.hardware);
    const fs::path library = node_library(node.hardware, with_rtl_signals);
    if (directory.empty()) {
      fmt::print("{}\n", library.string());
    } else {
      fs::create_directories(directory);
      support::write_file(directory / library.filename(), support::read_file(library));
    }
  }
}

}  // namespace weft::harness

#include "tb/harness/rtl/node_builder.hpp"

#include <algorithm>
#include <sstream>

#include "tb/harness/options.hpp"
#include "tb/verilated/library.hpp"
#include "tools/support/environment.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/support/process.hpp"
#include "tools/system/parameters.hpp"

namespace weft::harness {
namespace {

namespace fs = std::filesystem;

using support::environment;
using verilated::Recipe;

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
  recipe.kind = "node";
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

}  // namespace

fs::path node_library(const system::Hardware& hardware, bool with_rtl_signals) {
  return verilated::library_for(recipe_for(hardware, with_rtl_signals),
                                "a node with these parameters");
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

#include "tools/system/rewrite.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

#include "tools/system/board.hpp"
#include "tools/system/pins.hpp"
#include "tools/system/reader.hpp"

namespace weft::system {
namespace {

namespace fs = std::filesystem;

std::string as_toml(const toml::table& table) {
  std::ostringstream text;
  text << toml::toml_formatter(table, toml::format_flags::allow_unicode_strings);
  return table.empty() ? "" : text.str() + "\n";
}

// The tables of [name] or of [[name]].
std::vector<toml::table*> tables_in(toml::node_view<toml::node> value) {
  if (value.is_table()) return {value.as_table()};
  std::vector<toml::table*> tables;
  if (toml::array* list = value.as_array()) {
    for (toml::node& item : *list) tables.push_back(item.as_table());
  }
  return tables;
}

class Rewriter {
 public:
  Rewriter(const Source& source, const System& changed, const fs::path& destination)
      : system_(changed),
        root_(toml::parse(source.text)),
        directory_(fs::absolute(source.file).parent_path()),
        way_back_(fs::proximate(directory_, fs::absolute(destination).parent_path())) {}

  std::string rewrite(const std::vector<std::string>& node_keys) {
    move_paths();
    drop_missing_ports();
    std::string text = "format = 1\n";
    if (!system_.grid.empty()) text += fmt::format("grid = [{}]\n", fmt::join(system_.grid, ", "));
    std::vector<toml::table> nodes = node_tables();
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      for (const auto& replaced : toml::parse(node_keys[index])) nodes[index].erase(replaced.first);
      // Under a heading of its own it would take the keys that follow.
      if (toml::table* routes = nodes[index]["routes"].as_table()) routes->is_inline(true);
      text += "\n[[node]]\n" + as_toml(nodes[index]) + node_keys[index];
    }
    for (const char* key : {"format", "grid", "node"}) root_.erase(key);
    return root_.empty() ? text : text + "\n" + as_toml(root_);
  }

 private:
  std::vector<toml::table> node_tables() {
    std::vector<toml::table> nodes(system_.nodes.size());
    std::size_t position = 0;
    for (toml::table* table : tables_in(root_["node"])) {
      nodes[(*table)["index"].value_or(position++)] = *table;
    }
    for (std::size_t index = 0; index < nodes.size() && !system_.grid.empty(); ++index) {
      nodes[index].insert("index", static_cast<std::int64_t>(index));
    }
    return nodes;
  }

  void move_path(toml::node_view<toml::node> value) const {
    if (toml::array* list = value.as_array()) {
      for (toml::node& item : *list) move_path(toml::node_view(item));
    } else if (auto* path = value.as_string(); path != nullptr && !path->get().empty()) {
      *path = (way_back_ / path->get()).string();
    }
  }

  // The value may also be the name of something that comes with Weft.
  void move_path_or_name(toml::node_view<toml::node> value) const {
    const std::string name = value.value_or("");
    if (!builtin_board_file(name) && fs::is_regular_file(directory_ / name)) move_path(value);
  }

  void move_paths() {
    if (way_back_ == ".") return;
    for (toml::table* device : tables_in(root_["device"])) {
      for (const char* key : {"input", "output", "sources", "include"}) move_path((*device)[key]);
    }
    for (const auto& nodes : {root_["node"], root_["defaults"]["node"]}) {
      for (toml::table* node : tables_in(nodes)) {
        move_path((*node)["program"]);
        move_path_or_name((*node)["board"]);
      }
    }
    move_path_or_name(root_["board"]["base"]);
    move_path_or_name(root_["board"]["constraints"]);
  }

  void drop_missing_ports() {
    toml::table* ports = root_["board"]["ports"].as_table();
    if (ports == nullptr) return;
    const std::vector<CoreLocation> cores = system_.cores();
    drop_missing_ports(*ports, system_.nodes.front().hardware);
    for (auto&& [key, value] : *ports) {
      if (!is_core(key)) continue;
      const unsigned node = cores[std::stoul(std::string(key.str().substr(kCore.size())))].node;
      drop_missing_ports(*value.as_table(), system_.nodes[node].hardware);
    }
  }

  static void drop_missing_ports(toml::table& ports, const Hardware& hardware) {
    for (auto port = ports.begin(); port != ports.end();) {
      const bool stays = is_core(port->first) || has_signal(port->first, hardware);
      port = stays ? std::next(port) : ports.erase(port);
    }
  }

  static bool is_core(std::string_view key) {
    return lower_case(std::string(key)).starts_with(kCore);
  }

  static constexpr std::string_view kCore = "core";

  const System& system_;
  toml::table root_;
  fs::path directory_;  // of the source
  fs::path way_back_;   // to there, from the destination's directory
};

}  // namespace

std::string rewrite(const Source& source, const System& changed,
                    const std::vector<std::string>& node_keys, const fs::path& destination) {
  return Rewriter(source, changed, destination).rewrite(node_keys);
}

}  // namespace weft::system

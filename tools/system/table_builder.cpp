// The one file that sees the TOML library.
#include <fmt/core.h>
#include <toml++/toml.h>

#include "tools/support/error.hpp"
#include "tools/system/table.hpp"

namespace weft::system {

class TableBuilder {
 public:
  static Table table(const toml::table& source, const std::filesystem::path& file) {
    Table table;
    table.file_ = file;
    table.line_ = std::max(source.source().begin.line, 1U);
    for (const auto& [key, node] : source) {
      table.values_.push_back(value(std::string(key.str()), key.source().begin.line, node, file));
    }
    return table;
  }

 private:
  static Value value(const std::string& key, unsigned line, const toml::node& node,
                     const std::filesystem::path& file) {
    Value result{key, line, {}};
    if (const auto* integer = node.as_integer()) result.content = integer->get();
    if (const auto* number = node.as_floating_point()) result.content = number->get();
    if (const auto* boolean = node.as_boolean()) result.content = boolean->get();
    if (const auto* text = node.as_string()) result.content = text->get();
    if (const auto* nested = node.as_table()) result.content = table(*nested, file);
    if (const auto* array = node.as_array()) {
      std::vector<Value> items;
      for (const toml::node& item : *array) items.push_back(value(key, line, item, file));
      result.content = std::move(items);
    }
    return result;
  }
};

// toml++ recurses once for each part of a dotted key, and has no limit of its own.
static void check_key_depth(std::string_view toml, const std::filesystem::path& file) {
  constexpr unsigned kMaxDots = 256;
  unsigned line = 1, dots = 0;
  for (const char character : toml) {
    line += character == '\n';
    dots = character == '\n' || character == ',' ? 0 : dots + (character == '.');
    if (dots > kMaxDots) {
      support::fail("{}:{}: more than the limit of {} dots in a key", file.string(), line,
                    kMaxDots);
    }
  }
}

Table Table::parse(std::string_view toml, const std::filesystem::path& file) {
  check_key_depth(toml, file);
  try {
    return TableBuilder::table(toml::parse(toml), file);
  } catch (const toml::parse_error& error) {
    support::fail("{}:{}: {}", file.string(), error.source().begin.line, error.description());
  }
}

}  // namespace weft::system

#include "tools/system/table.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <numeric>

#include "tools/support/error.hpp"

namespace weft::system {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

std::string advice(std::string_view key, const std::vector<std::string_view>& keys) {
  for (const std::size_t distance : {1, 2}) {
    for (const std::string_view known : keys) {
      if (edit_distance(key, known) == distance) return fmt::format("did you mean '{}'?", known);
    }
  }
  return fmt::format("the keys here are {}", fmt::join(keys, ", "));
}

bool contains(const std::vector<std::string_view>& keys, std::string_view key) {
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

template <typename Number>
Number within(const Table& table, std::string_view key, Number value, Number low, Number high) {
  if (value >= low && value <= high) return value;
  table.fail(key, fmt::format("'{}' is {}, but must be from {} to {}", key, value, low, high));
}

void add_texts(const toml::node& node, std::vector<std::string>& texts) {
  if (const auto* text = node.as_string()) texts.push_back(text->get());
  if (const auto* list = node.as_array()) {
    for (const toml::node& item : *list) add_texts(item, texts);
  }
  if (const auto* table = node.as_table()) {
    for (const auto& entry : *table) add_texts(entry.second, texts);
  }
}

// toml++ recurses once for each part of a dotted key, and has no limit of its own.
void check_key_depth(std::string_view toml, const std::filesystem::path& file) {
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

}  // namespace

struct Table::View {
  struct Document {
    std::filesystem::path file;
    toml::table root;
  };
  struct Entry {
    const toml::key* key;
    const toml::node* value;
    std::shared_ptr<const Document> document;  // over() can bring in the keys of another file
  };

  static View of(const std::shared_ptr<const Document>& document, const toml::table& table) {
    View view{document, std::max(table.source().begin.line, 1U), {}};
    for (const auto& [key, value] : table) view.entries.push_back({&key, &value, document});
    return view;
  }

  const Entry* find(std::string_view key) const {
    for (const Entry& entry : entries) {
      if (entry.key->str() == key) return &entry;
    }
    return nullptr;
  }

  const std::shared_ptr<const Document>& document_of(std::string_view key) const {
    const Entry* entry = find(key);
    return entry != nullptr ? entry->document : document;
  }

  [[noreturn]] void fail(std::string_view key, std::string_view cause) const {
    const Entry* entry = find(key);
    support::fail("{}:{}: {}", document_of(key)->file.string(),
                  entry != nullptr ? entry->key->source().begin.line : line, cause);
  }

  const toml::node& require(std::string_view key) const {
    const Entry* entry = find(key);
    if (entry == nullptr) fail(key, fmt::format("the key '{}' is missing", key));
    return *entry->value;
  }

  template <typename T>
  const auto& as(std::string_view key, const toml::node& value, std::string_view expected) const {
    if (!value.is<T>()) fail(key, fmt::format("'{}' must be {}", key, expected));
    return value.ref<T>();
  }

  template <typename T>
  const auto& get(std::string_view key, std::string_view expected) const {
    return as<T>(key, require(key), expected);
  }

  std::vector<const toml::node*> list(std::string_view key) const {
    const Entry* entry = find(key);
    if (entry == nullptr) return {};
    if (!entry->value->is_array()) return {entry->value};
    std::vector<const toml::node*> items;
    for (const toml::node& item : *entry->value->as_array()) items.push_back(&item);
    return items;
  }

  std::shared_ptr<const Document> document;
  unsigned line = 1;
  std::vector<Entry> entries;
};

Table::Table() : Table(View{std::make_shared<View::Document>(), 1, {}}) {}
Table::Table(View view) : view_(std::make_shared<View>(std::move(view))) {}

Table Table::parse(std::string_view toml, const std::filesystem::path& file) {
  check_key_depth(toml, file);
  try {
    const auto document = std::make_shared<View::Document>(View::Document{file, toml::parse(toml)});
    return Table(View::of(document, document->root));
  } catch (const toml::parse_error& error) {
    support::fail("{}:{}: {}", file.string(), error.source().begin.line, error.description());
  }
}

void Table::fail(std::string_view key, std::string_view cause) const { view_->fail(key, cause); }

void Table::allow_only(const std::vector<std::string_view>& keys) const {
  for (const View::Entry& entry : view_->entries) {
    const std::string_view key = entry.key->str();
    if (!contains(keys, key))
      fail(key, fmt::format("unknown key '{}'; {}", key, advice(key, keys)));
  }
}

bool Table::has(std::string_view key) const { return view_->find(key) != nullptr; }

bool Table::has_list(std::string_view key) const {
  return has(key) && view_->require(key).is_array();
}

bool Table::has_table(std::string_view key) const {
  return has(key) && view_->require(key).is_table();
}

bool Table::has_text(std::string_view key) const {
  return has(key) && view_->require(key).is_string();
}

std::vector<std::string> Table::keys() const {
  std::vector<std::string> result;
  result.reserve(view_->entries.size());
  for (const View::Entry& entry : view_->entries) result.emplace_back(entry.key->str());
  return result;
}

std::int64_t Table::integer(std::string_view key, std::int64_t low, std::int64_t high,
                            std::optional<std::int64_t> fallback) const {
  if (fallback && !has(key)) return *fallback;
  return within(*this, key, view_->get<std::int64_t>(key, "a whole number"), low, high);
}

double Table::number(std::string_view key, double low, double high,
                     std::optional<double> fallback) const {
  if (fallback && !has(key)) return *fallback;
  const auto* whole = view_->require(key).as_integer();
  const double number =
      whole != nullptr ? static_cast<double>(whole->get()) : view_->get<double>(key, "a number");
  return within(*this, key, number, low, high);
}

bool Table::boolean(std::string_view key, std::optional<bool> fallback) const {
  if (fallback && !has(key)) return *fallback;
  return view_->get<bool>(key, "true or false");
}

std::string Table::text(std::string_view key, std::optional<std::string> fallback) const {
  if (fallback && !has(key)) return *fallback;
  return view_->get<std::string>(key, "text in quotes");
}

std::filesystem::path Table::path(std::string_view key) const {
  return view_->document_of(key)->file.parent_path() / text(key);
}

std::vector<std::int64_t> Table::integers(std::string_view key, std::int64_t low,
                                          std::int64_t high) const {
  std::vector<std::int64_t> result;
  for (const toml::node* item : view_->list(key)) {
    const std::int64_t value = view_->as<std::int64_t>(key, *item, "whole numbers");
    result.push_back(within(*this, key, value, low, high));
  }
  return result;
}

std::vector<std::string> Table::texts(std::string_view key) const {
  std::vector<std::string> result;
  for (const toml::node* item : view_->list(key)) {
    result.push_back(view_->as<std::string>(key, *item, "text in quotes"));
  }
  return result;
}

std::vector<std::filesystem::path> Table::paths(std::string_view key) const {
  const std::filesystem::path directory = view_->document_of(key)->file.parent_path();
  std::vector<std::filesystem::path> result;
  for (const std::string& name : texts(key)) {
    result.push_back(name.empty() ? std::filesystem::path() : directory / name);
  }
  return result;
}

std::vector<Table> Table::tables(std::string_view key) const {
  const std::string expected = fmt::format("tables, each headed [[{}]]", key);
  std::vector<Table> result;
  for (const toml::node* item : view_->list(key)) {
    result.push_back(
        Table(View::of(view_->document_of(key), view_->as<toml::table>(key, *item, expected))));
  }
  return result;
}

Table Table::table(std::string_view key) const {
  if (!has(key)) return Table(View{view_->document, view_->line, {}});
  return Table(View::of(view_->document_of(key), view_->get<toml::table>(key, "a table")));
}

std::vector<std::string> Table::all_texts() const {
  std::vector<std::string> result;
  for (const View::Entry& entry : view_->entries) add_texts(*entry.value, result);
  return result;
}

Table Table::with_text(std::string_view key, const std::string& text) const {
  const auto document = std::make_shared<View::Document>(View::Document{view_->document->file, {}});
  document->root.insert(key, text);
  return without({key}).over(Table(View::of(document, document->root)));
}

Table Table::over(const Table& defaults) const {
  View merged = *view_;
  for (const View::Entry& entry : defaults.view_->entries) {
    if (!has(entry.key->str())) merged.entries.push_back(entry);
  }
  return Table(std::move(merged));
}

Table Table::without(const std::vector<std::string_view>& keys) const {
  View rest = *view_;
  std::erase_if(rest.entries,
                [&](const View::Entry& entry) { return contains(keys, entry.key->str()); });
  return Table(std::move(rest));
}

}  // namespace weft::system

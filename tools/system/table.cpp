#include "tools/system/table.hpp"

#include <fmt/format.h>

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

}  // namespace

const Value* Table::find(std::string_view key) const {
  for (const Value& value : values_) {
    if (value.key == key) return &value;
  }
  return nullptr;
}

const Value& Table::require(std::string_view key) const {
  const Value* value = find(key);
  if (value == nullptr) fail(key, fmt::format("the key '{}' is missing", key));
  return *value;
}

template <typename T>
const T& Table::as(std::string_view key, const Value& value, std::string_view expected) const {
  const T* content = std::get_if<T>(&value.content);
  if (content == nullptr) fail(key, fmt::format("'{}' must be {}", key, expected));
  return *content;
}

std::vector<Value> Table::list(std::string_view key) const {
  const Value* value = find(key);
  if (value == nullptr) return {};
  if (const auto* items = std::get_if<std::vector<Value>>(&value->content)) return *items;
  return {*value};
}

void Table::fail(std::string_view key, std::string_view cause) const {
  const Value* value = find(key);
  support::fail("{}:{}: {}", file_.string(), value != nullptr ? value->line : line_, cause);
}

void Table::allow_only(const std::vector<std::string_view>& keys) const {
  for (const Value& value : values_) {
    if (contains(keys, value.key)) continue;
    fail(value.key, fmt::format("unknown key '{}'; {}", value.key, advice(value.key, keys)));
  }
}

bool Table::has(std::string_view key) const { return find(key) != nullptr; }

bool Table::has_list(std::string_view key) const {
  return has(key) && std::holds_alternative<std::vector<Value>>(require(key).content);
}

std::vector<std::string> Table::keys() const {
  std::vector<std::string> result;
  result.reserve(values_.size());
  for (const Value& value : values_) result.push_back(value.key);
  return result;
}

std::int64_t Table::integer(std::string_view key, std::int64_t low, std::int64_t high,
                            std::optional<std::int64_t> fallback) const {
  if (fallback && !has(key)) return *fallback;
  return within(*this, key, as<std::int64_t>(key, require(key), "a whole number"), low, high);
}

double Table::number(std::string_view key, double low, double high,
                     std::optional<double> fallback) const {
  if (fallback && !has(key)) return *fallback;
  const Value& value = require(key);
  const auto* whole = std::get_if<std::int64_t>(&value.content);
  const double number = whole ? static_cast<double>(*whole) : as<double>(key, value, "a number");
  return within(*this, key, number, low, high);
}

bool Table::boolean(std::string_view key, std::optional<bool> fallback) const {
  if (fallback && !has(key)) return *fallback;
  return as<bool>(key, require(key), "true or false");
}

std::string Table::text(std::string_view key, std::optional<std::string> fallback) const {
  if (fallback && !has(key)) return *fallback;
  return as<std::string>(key, require(key), "text in quotes");
}

std::filesystem::path Table::path(std::string_view key) const {
  return file_.parent_path() / text(key);
}

std::vector<std::int64_t> Table::integers(std::string_view key, std::int64_t low,
                                          std::int64_t high) const {
  std::vector<std::int64_t> result;
  for (const Value& item : list(key)) {
    result.push_back(within(*this, key, as<std::int64_t>(key, item, "whole numbers"), low, high));
  }
  return result;
}

std::vector<std::string> Table::texts(std::string_view key) const {
  std::vector<std::string> result;
  for (const Value& item : list(key))
    result.push_back(as<std::string>(key, item, "text in quotes"));
  return result;
}

std::vector<std::filesystem::path> Table::paths(std::string_view key) const {
  std::vector<std::filesystem::path> result;
  for (const std::string& name : texts(key)) {
    result.push_back(name.empty() ? std::filesystem::path() : file_.parent_path() / name);
  }
  return result;
}

std::vector<Table> Table::tables(std::string_view key) const {
  std::vector<Table> result;
  for (const Value& item : list(key)) {
    result.push_back(as<Table>(key, item, fmt::format("tables, each headed [[{}]]", key)));
  }
  return result;
}

Table Table::table(std::string_view key) const {
  if (has(key)) return as<Table>(key, require(key), "a table");
  Table empty;
  empty.file_ = file_;
  empty.line_ = line_;
  return empty;
}

Table Table::over(const Table& defaults) const {
  Table merged = *this;
  for (const Value& value : defaults.values_) {
    if (!has(value.key)) merged.values_.push_back(value);
  }
  return merged;
}

Table Table::without(const std::vector<std::string_view>& keys) const {
  Table rest = *this;
  std::erase_if(rest.values_, [&](const Value& value) { return contains(keys, value.key); });
  return rest;
}

}  // namespace weft::system

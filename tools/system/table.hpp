// A table of a system file, read key by key. Every failure is a support::Error of the form
// "file:line: cause".
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::system {

class Table {
 public:
  Table();
  static Table parse(std::string_view toml, const std::filesystem::path& file);

  // Fails on any other key, and suggests the nearest. Call it first, so that a misspelt key is
  // reported as that and not as a missing one.
  void allow_only(const std::vector<std::string_view>& keys) const;

  bool has(std::string_view key) const;
  bool has_list(std::string_view key) const;
  bool has_table(std::string_view key) const;
  bool has_text(std::string_view key) const;
  std::vector<std::string> keys() const;

  // Without a fallback the key is required.
  std::int64_t integer(std::string_view key, std::int64_t low, std::int64_t high,
                       std::optional<std::int64_t> fallback = {}) const;
  double number(std::string_view key, double low, double high,
                std::optional<double> fallback = {}) const;
  bool boolean(std::string_view key, std::optional<bool> fallback = {}) const;
  std::string text(std::string_view key, std::optional<std::string> fallback = {}) const;
  std::filesystem::path path(std::string_view key) const;  // relative to the file's directory

  // A single value counts as a list of one, and a missing key as an empty list or table.
  std::vector<std::int64_t> integers(std::string_view key, std::int64_t low,
                                     std::int64_t high) const;
  std::vector<std::string> texts(std::string_view key) const;
  std::vector<std::filesystem::path> paths(std::string_view key) const;
  std::vector<Table> tables(std::string_view key) const;
  Table table(std::string_view key) const;
  std::vector<std::string> all_texts() const;  // at any depth, in lists and in tables

  Table with_text(std::string_view key, const std::string& text) const;
  // This table, with the keys that it lacks taken from `defaults`.
  Table over(const Table& defaults) const;
  Table without(const std::vector<std::string_view>& keys) const;

  // Fails at the line of the key, or of the table if it has no such key.
  [[noreturn]] void fail(std::string_view key, std::string_view cause) const;

 private:
  struct View;  // into the parsed file, which all of its tables share

  explicit Table(View view);

  std::shared_ptr<const View> view_;
};

}  // namespace weft::system

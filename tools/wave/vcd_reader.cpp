#include "tools/wave/vcd_reader.hpp"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <optional>

#include "tools/support/files.hpp"
#include "tools/wave/words.hpp"

namespace weft::wave {
namespace {

constexpr unsigned kMaxWidth = 64;
constexpr std::size_t kMaxScopeDepth = 256;
constexpr std::size_t kNamesShown = 16;

// Reads a number from the front of `text`, and removes it.
template <typename Number>
std::optional<Number> take_number(std::string_view& text) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

struct Variable {
  std::string name;  // with its scopes, and without its range
  std::string_view code;
  unsigned width = 1;
  int left = 0;  // the index of its first bit, and of its last
  int right = 0;

  bool is_named(std::string_view wanted) const {
    return name.ends_with(wanted) &&
           (name.size() == wanted.size() || name[name.size() - wanted.size() - 1] == '.');
  }
};

// The bits of one variable that a name stands for.
struct Tap {
  unsigned signal = 0;
  unsigned shift = 0;
  unsigned width = 1;
};

class Reader {
 public:
  Reader(std::string_view text, const std::filesystem::path& file) : words_(text, file.string()) {}

  Dump run(const std::vector<std::string>& names) {
    read_definitions();
    for (const std::string& name : names) select(name);
    read_changes();
    return std::move(dump_);
  }

 private:
  std::vector<std::string_view> words_to_end(std::string_view keyword) {
    std::vector<std::string_view> words;
    for (std::string_view word = words_.next(); word != "$end"; word = words_.next()) {
      if (word.empty()) words_.fail("{} has no $end", shown(keyword));
      words.push_back(word);
    }
    return words;
  }

  void read_definitions() {
    std::vector<std::string_view> scopes;
    for (std::string_view word = words_.next(); word != "$enddefinitions"; word = words_.next()) {
      if (word.empty()) words_.fail("not a VCD file: it has no $enddefinitions");
      if (word.front() != '$') continue;  // sigrok may put a line of its own first
      const std::vector<std::string_view> body = words_to_end(word);
      if (word == "$timescale") set_timescale(fmt::format("{}", fmt::join(body, "")));
      if (word == "$scope") scopes.push_back(body.empty() ? "" : body.back());
      if (word == "$upscope" && !scopes.empty()) scopes.pop_back();
      if (word == "$var") add_variable(scopes, body);
      if (scopes.size() > kMaxScopeDepth)
        words_.fail("scopes nest more than {} deep", kMaxScopeDepth);
    }
  }

  void set_timescale(const std::string& text) {
    std::string_view unit = text;
    std::uint64_t tick = take_number<std::uint16_t>(unit).value_or(0);
    for (const std::string_view known : {"fs", "ps", "ns", "us", "ms", "s"}) {
      if (tick != 0 && unit == known) {
        dump_.tick_femtoseconds = tick;
        return;
      }
      tick *= 1000;
    }
    words_.fail("'{}' is not a time scale", shown(text));
  }

  // The body is type, width, code and name. sigrok keeps the spaces in a channel's name.
  void add_variable(const std::vector<std::string_view>& scopes,
                    const std::vector<std::string_view>& body) {
    std::string_view width_text = body.size() >= 4 ? body[1] : "";
    const std::optional<unsigned> width = take_number<unsigned>(width_text);
    if (!width) words_.fail("$var needs a type, a width, a code and a name");
    if (body[0] == "string" || body[0] == "real") return;

    Variable variable{"", body[2], *width, static_cast<int>(*width) - 1, 0};
    for (const std::string_view scope : scopes) variable.name.append(scope).append(".");
    for (std::size_t i = 3; i < body.size(); ++i) {
      variable.name.append(i == 3 || body[i].front() == '[' ? "" : " ").append(body[i]);
    }
    if (const std::size_t bracket = variable.name.rfind('['); bracket != std::string::npos) {
      std::string_view range = std::string_view(variable.name).substr(bracket + 1);
      const std::optional<int> left = take_number<int>(range);
      if (left && range.starts_with(':')) {
        range.remove_prefix(1);
        variable.left = *left;
        variable.right = take_number<int>(range).value_or(0);
        variable.name.resize(bracket);
      }
    }
    variables_.push_back(std::move(variable));
  }

  const Variable* find(std::string_view name) const {
    for (const Variable& variable : variables_) {
      if (variable.name == name) return &variable;
    }
    const Variable* found = nullptr;
    for (const Variable& variable : variables_) {
      if (!variable.is_named(name)) continue;
      if (found != nullptr && found->code != variable.code) {
        words_.fail("'{}' could be {} or {}", name, found->name, variable.name);
      }
      found = &variable;
    }
    return found;
  }

  void select(const std::string& name) {
    Tap tap{static_cast<unsigned>(dump_.widths.size()), 0, 1};
    const Variable* variable = find(name);
    if (variable != nullptr) {
      tap.width = variable->width;
    } else if (const std::size_t bracket = name.rfind('['); bracket != std::string::npos) {
      std::string_view index_text = std::string_view(name).substr(bracket + 1);
      const std::optional<int> index = take_number<int>(index_text);
      if (index && index_text == "]") variable = find(name.substr(0, bracket));
      if (index && variable != nullptr) tap.shift = bit_of(*variable, *index);
    }
    if (variable == nullptr) fail_on_missing(name);
    if (tap.shift + tap.width > kMaxWidth)
      words_.fail("'{}' is wider than {} bits", name, kMaxWidth);
    taps_.emplace(variable->code, tap);
    dump_.widths.push_back(tap.width);
  }

  unsigned bit_of(const Variable& variable, int index) const {
    if (index < std::min(variable.left, variable.right) ||
        index > std::max(variable.left, variable.right)) {
      words_.fail("{} has no bit {}", variable.name, index);
    }
    return std::min<std::int64_t>(std::abs(std::int64_t{index} - variable.right), kMaxWidth);
  }

  [[noreturn]] void fail_on_missing(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const Variable& variable : variables_) {
      if (names.size() < kNamesShown) names.emplace_back(variable.name);
    }
    words_.fail("there is no signal '{}'; the file has {}{}", name, fmt::join(names, ", "),
                variables_.size() > kNamesShown ? ", ..."
                : names.empty()                 ? "none"
                                                : "");
  }

  void read_changes() {
    for (std::string_view word = words_.next(); !word.empty(); word = words_.next()) {
      const char kind = word.front();
      if (kind == '#') {
        set_time(word);
      } else if (kind == '$') {
        if (word == "$comment") words_to_end(word);
      } else if (kind == 'b' || kind == 'B') {
        record(word.substr(1), words_.next());
      } else if (std::string_view("rRsS").find(kind) != std::string_view::npos) {
        words_.next();
      } else if (std::string_view("01xXzZuUwWlLhH-").find(kind) != std::string_view::npos) {
        record(word.substr(0, 1), word.size() > 1 ? word.substr(1) : words_.next());
      } else {
        words_.fail("'{}' is neither a time nor a change of value", shown(word));
      }
    }
  }

  void set_time(std::string_view word) {
    std::string_view digits = word.substr(1);
    const std::optional<std::uint64_t> time = take_number<std::uint64_t>(digits);
    if (!time || !digits.empty()) words_.fail("'{}' is not a time", shown(word));
    if (*time < dump_.end_time) words_.fail("time goes back from {} to {}", dump_.end_time, *time);
    if (!std::exchange(has_time_, true) && dump_.changes.empty()) dump_.start_time = *time;
    dump_.end_time = *time;
  }

  void record(std::string_view digits, std::string_view code) {
    const auto [first, last] = taps_.equal_range(code);
    if (first == last) return;
    std::uint64_t value = 0;
    for (const char digit : digits) {
      value = value << 1U | (digit == '1' || digit == 'h' || digit == 'H' ? 1U : 0U);
    }
    for (auto entry = first; entry != last; ++entry) {
      const Tap& tap = entry->second;
      const std::uint64_t mask = tap.width == kMaxWidth ? UINT64_MAX : (1ULL << tap.width) - 1;
      dump_.changes.push_back({dump_.end_time, tap.signal, value >> tap.shift & mask});
    }
  }

  Words words_;
  std::vector<Variable> variables_;
  std::multimap<std::string_view, Tap> taps_;  // by code
  Dump dump_;
  bool has_time_ = false;
};

}  // namespace

Dump read_vcd(const std::filesystem::path& file, const std::vector<std::string>& names) {
  const std::string text = support::read_text(file);
  return Reader(text, file).run(names);
}

}  // namespace weft::wave

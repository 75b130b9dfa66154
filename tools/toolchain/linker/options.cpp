#include "tools/toolchain/linker/options.hpp"

#include <algorithm>
#include <charconv>

#include "tools/support/error.hpp"
#include "tools/toolchain/object/object.hpp"

namespace weft::toolchain {
namespace {

struct LinkerSwitch {
  std::string_view name;
  bool LinkOptions::* setting;
  bool value;
};

constexpr std::array kLinkerSwitches = std::to_array<LinkerSwitch>({
    {"gc-sections", &LinkOptions::drops_unused, true},
    {"no-gc-sections", &LinkOptions::drops_unused, false},
    {"allow-multiple-definition", &LinkOptions::allows_duplicates, true},
    {"S", &LinkOptions::strips_dwarf, true},
    {"strip-debug", &LinkOptions::strips_dwarf, true},
    {"s", &LinkOptions::strips_symbols, true},
    {"strip-all", &LinkOptions::strips_symbols, true},
    {"whole-archive", &LinkOptions::takes_whole_archives, true},
    {"no-whole-archive", &LinkOptions::takes_whole_archives, false},
    {"print-gc-sections", &LinkOptions::prints_dropped, true},
    {"print-memory-usage", &LinkOptions::prints_usage, true},
});

// What the linker does anyway, or what has no bearing on one static segment.
constexpr std::array kOptionsWithNoEffect = std::to_array<std::string_view>({"start-group",
                                                                             "end-group",
                                                                             "(",
                                                                             ")",
                                                                             "static",
                                                                             "Bstatic",
                                                                             "no-undefined",
                                                                             "as-needed",
                                                                             "no-as-needed",
                                                                             "relax",
                                                                             "fatal-warnings",
                                                                             "no-fatal-warnings",
                                                                             "no-warn-rwx-segments",
                                                                             "build-id=none",
                                                                             "check-sections",
                                                                             "demangle",
                                                                             "n",
                                                                             "nmagic",
                                                                             "N",
                                                                             "omagic",
                                                                             "EL",
                                                                             "O0",
                                                                             "O1",
                                                                             "O2"});

class LinkerOptionParser {
 public:
  LinkerOptionParser(std::deque<std::string>& words, LinkOptions& options)
      : words_(words), options_(options), word_(words.front()) {
    // GNU ld takes a long name after one dash or two.
    name_ = word_.substr(word_.starts_with("--") ? 2 : 1);
  }

  void parse() {
    words_.pop_front();
    if (std::ranges::count(kOptionsWithNoEffect, name_) != 0) return;
    if (const auto* found = std::ranges::find(kLinkerSwitches, name_, &LinkerSwitch::name);
        found != kLinkerSwitches.end()) {
      options_.*found->setting = found->value;
    } else if (name_ == "M" || name_ == "print-map") {
      options_.map_file = "-";
    } else if (has_value("Map")) {
      options_.map_file = value_;
    } else if (has_value("entry") || has_value("e")) {
      options_.required.push_back(options_.entry = value_);
    } else if (has_value("undefined") || has_value("require-defined") || has_value("u")) {
      options_.required.push_back(value_);
    } else if (has_value("wrap")) {
      options_.wrapped.insert(value_);
    } else if (has_value("section-start")) {
      set_window_start();
    } else if (has_value("z")) {
      options_.allows_duplicates |= value_ == "muldefs";
      if (value_ != "muldefs" && value_ != "defs" && value_ != "noexecstack") {
        refuse("-z " + value_);
      }
    } else {
      refuse(word_.substr(0, word_.find('=')));
    }
  }

 private:
  // The value follows an equals sign, or is the next word.
  bool has_value(const std::string& name) {
    if (name_ != name && !name_.starts_with(name + '=')) return false;
    if (name_ != name) {
      value_ = name_.substr(name.size() + 1);
    } else if (!words_.empty()) {
      value_ = words_.front();
      words_.pop_front();
    }
    if (value_.empty()) support::fail("the linker option '{}' needs a value", word_);
    return true;
  }

  // .wishbone=ADDRESS, in hexadecimal
  void set_window_start() {
    const std::string prefix = std::string(kWindowSection) + '=';
    if (!value_.starts_with(prefix)) refuse("--section-start " + value_);
    std::string_view digits = std::string_view(value_).substr(prefix.size());
    if (digits.starts_with("0x") || digits.starts_with("0X")) digits.remove_prefix(2);
    uint32_t& start = options_.window_start;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), start, 16);
    if (error != std::errc{} || end != digits.end() || start < WEFT_WISHBONE_BASE ||
        start % 4 != 0) {
      support::fail("--section-start: {} must be at a word's address from {:#x} up", kWindowSection,
                    WEFT_WISHBONE_BASE);
    }
  }

  [[noreturn]] void refuse(const std::string& option) const {
    const bool sets_layout =
        name_.starts_with('T') || name_.starts_with("script") || name_.starts_with("section-start");
    support::fail("the linker option '{}' is not supported{}", option,
                  sets_layout ? ": a program is one segment from the start of RAM" : "");
  }

  std::deque<std::string>& words_;
  LinkOptions& options_;
  std::string word_;
  std::string name_;
  std::string value_;
};

}  // namespace

bool take_linker_option(std::deque<std::string>& words, LinkOptions& options) {
  const std::string& word = words.front();
  if (!word.starts_with('-') || word.starts_with("-l") || word.starts_with("-L") ||
      word.starts_with("--defsym") || word.starts_with("--flags") || word.starts_with("--ram")) {
    return false;
  }
  LinkerOptionParser(words, options).parse();
  return true;
}

}  // namespace weft::toolchain

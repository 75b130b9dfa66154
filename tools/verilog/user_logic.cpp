#include "tools/verilog/user_logic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <set>
#include <sstream>

#include "tools/support/environment.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/support/process.hpp"

namespace weft::verilog {
namespace {

namespace fs = std::filesystem;

// Under this, a copy has its original's whole path, so relative names lead where they did.
constexpr std::string_view kCopies = "weft-user";

// It stands for a space in a copy's name, since Verilator cuts a name short there.
constexpr std::string_view kSpace = "~20";

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
}

std::string copy_name(const fs::path& file) {
  std::string name = std::string(kCopies) + fs::absolute(file).lexically_normal().string();
  replace_all(name, " ", kSpace);
  return name;
}

std::string identifier(const system::Table& table, std::string_view key, const std::string& text) {
  static const std::regex kIdentifier(R"([A-Za-z_][\w$]{0,1023})");
  if (!std::regex_match(text, kIdentifier)) {
    table.fail(key, fmt::format("'{}' is not a Verilog identifier", text));
  }
  return text;
}

// Finds the files that a source needs by taking each of its strings for a file's name.
class FileFinder {
 public:
  FileFinder(UserLogic& logic, std::vector<fs::path> directories)
      : logic_(logic), directories_(std::move(directories)) {}

  void add_code(const fs::path& file, const std::string& as) {
    const auto [copy, is_new] = logic_.code.try_emplace(as);
    if (!is_new) return;
    copy->second = support::read_text(file);
    std::istringstream lines(copy->second);
    for (std::string line; std::getline(lines, line);) {
      const bool includes = line.find("`include") != std::string::npos;
      std::istringstream parts(line);
      for (std::string text; std::getline(parts, text, '"') && std::getline(parts, text, '"');) {
        add_named(text, fs::absolute(file).parent_path(), includes);
      }
    }
  }

  void add_named(const std::string& name, const fs::path& beside, bool is_included) {
    static const std::set<fs::path> kCodeExtensions{".v", ".vh", ".sv", ".svh"};
    std::vector<fs::path> directories = directories_;
    directories.push_back(beside);
    for (const fs::path& directory : directories) {
      const fs::path file = directory / name;
      if (std::error_code ignored; !fs::is_regular_file(file, ignored)) continue;
      // The source looks for it by this name, spaces and all.
      const std::string copy =
          fs::path(name).is_absolute()
              ? copy_name(file)
              : (fs::path(copy_name(directory)) / name).lexically_normal().string();
      if (is_included || kCodeExtensions.contains(file.extension())) {
        add_code(file, copy);
      } else if (!logic_.data.contains(copy)) {
        logic_.data[copy] = support::read_file(file);
      }
    }
  }

 private:
  UserLogic& logic_;
  std::vector<fs::path> directories_;
};

std::string read_parameter(const system::Table& table, const std::string& key, FileFinder& finder,
                           const fs::path& directory) {
  if (table.has_text(key)) {
    finder.add_named(table.text(key), directory, false);
    return fmt::format("{:?}", table.text(key));
  }
  const std::int64_t value = table.integer(key, INT32_MIN, INT64_MAX);
  if (value <= INT32_MAX) return std::to_string(value);
  return fmt::format("{}'d{}", value <= UINT32_MAX ? 32 : 64, value);
}

// Verilator's header has a line such as "VL_IN8(&duty,7,0);" for each port.
std::vector<Port> ports_in_header(const UserLogic& logic, const std::string& header) {
  static const std::regex kLine(
      R"(VL_(INOUT|IN|OUT)(?:8|16|64|W)?\((\(?)&(\w+)(?:,(-?\d+),(-?\d+))?)");
  std::vector<Port> ports;
  for (std::sregex_iterator line(header.begin(), header.end(), kLine), end; line != end; ++line) {
    const std::smatch& match = *line;
    std::string name = match[3];
    replace_all(name, "__SYM__", "");  // ahead of a word of C++
    replace_all(name, "__05F", "_");   // the second of two underscores
    if (match[2].length() != 0) {
      logic.settings.fail("top", fmt::format("the port '{}' of {} is an unpacked array; a device's "
                                             "ports must be plain vectors",
                                             name, logic.top));
    }
    const int left = std::stoi(match[4]);
    const int right = std::stoi(match[5]);
    const Direction direction = match[1] == "IN"    ? Direction::kInput
                                : match[1] == "OUT" ? Direction::kOutput
                                                    : Direction::kInout;
    ports.push_back({name, direction, static_cast<unsigned>(std::abs(left - right) + 1),
                     static_cast<unsigned>(std::max(0, std::min(left, right)))});
  }
  return ports;
}

}  // namespace

const std::vector<std::string_view>& device_keys() {
  static const std::vector<std::string_view> kKeys{
      "sources", "include", "top",     "name", "parameters", "clock",
      "reset",   "reset_n", "signals", "pins", "wishbone",   "word_addresses"};
  return kKeys;
}

UserLogic::UserLogic(const system::Device& device) : settings(device.settings) {
  settings.allow_only(device_keys());
  top = identifier(settings, "top", settings.text("top"));
  name = identifier(settings, "name", settings.text("name", top));
  const std::vector<fs::path> files = settings.paths("sources");
  if (files.empty()) settings.fail("sources", "'sources' must name at least one file");
  directory = fs::absolute(files.front()).parent_path();

  std::vector<fs::path> directories = settings.paths("include");
  for (const fs::path& file : files) directories.push_back(fs::absolute(file).parent_path());
  for (const fs::path& path : directories) include_directories.push_back(copy_name(path));
  FileFinder finder(*this, directories);
  try {
    for (const fs::path& file : files) {
      finder.add_code(file, copy_name(file));
      if (std::ranges::count(sources, copy_name(file)) == 0) sources.push_back(copy_name(file));
    }
  } catch (const support::Error& error) {
    settings.fail("sources", error.what());
  }
  const system::Table table = settings.table("parameters");
  for (const std::string& key : table.keys()) {
    parameters[identifier(table, key, key)] = read_parameter(table, key, finder, directory);
  }
}

std::string with_original_names(std::string message) {
  replace_all(message, copy_name(fs::current_path() / ""), "");
  replace_all(message, fmt::format("{}/", kCopies), "/");
  replace_all(message, kSpace, " ");
  return message;
}

std::vector<std::string> verilator_command(const UserLogic& logic) {
  // Delays are ignored, as synthesis ignores them.
  std::vector<std::string> command{support::environment("WEFT_VERILATOR", "verilator"),
                                   "--cc",
                                   "--Mdir",
                                   "obj",
                                   "--prefix",
                                   "Vnode",
                                   "--no-MMD",
                                   "--no-timing",
                                   "--timescale-override",
                                   "1ns/1ps",
                                   "--relative-includes",
                                   "-Wno-fatal",
                                   "-Wno-lint",
                                   "-Wno-style"};
  for (const std::string& directory : logic.include_directories) {
    command.push_back("-I" + directory);
  }
  command.insert(command.end(), logic.sources.begin(), logic.sources.end());
  return command;
}

std::vector<Port> ports_of_top(const UserLogic& logic) {
  const support::TemporaryDirectory work;
  for (const auto& [path, contents] : logic.code) {
    fs::create_directories((work.path() / path).parent_path());
    support::write_file(work.path() / path, contents);
  }
  std::vector<std::string> command = verilator_command(logic);
  command.insert(command.end(), {"--top-module", logic.top});
  for (const auto& [name, value] : logic.parameters) {
    command.push_back(fmt::format("-G{}={}", name, value));
  }
  support::ProcessResult result;
  try {
    result = support::run_process(
        command,
        {.input = "", .capture_output = true, .capture_errors = true, .directory = work.path()});
  } catch (const support::Error& error) {
    logic.settings.fail("", fmt::format("{}; this device needs Verilator", error.what()));
  }
  if (result.status != 0) {
    logic.settings.fail("sources", fmt::format("Verilator cannot take {}:\n{}", logic.top,
                                               with_original_names(result.errors)));
  }
  return ports_in_header(logic, support::read_file(work.path() / "obj/Vnode.h"));
}

}  // namespace weft::verilog

#include "tools/system/constraints.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/system/reader.hpp"

namespace weft::system {
namespace {

constexpr std::size_t kMaxConstraintsBytes = 1U << 20U;

std::vector<std::string> words_of(const std::string& statement) {
  std::istringstream stream(upper_case(statement));
  std::vector<std::string> words;
  for (std::string word; stream >> std::quoted(word, '"', '\0');) words.push_back(word);
  return words;
}

// Returns whether the statement is well formed. Those that Weft has no use for always are.
bool take_statement(Constraints& constraints, const std::vector<std::string>& words) {
  if (words.size() < 2) return true;
  if (words[0] == "SYSCONFIG") {
    constraints.statements.push_back(fmt::format("{};", fmt::join(words, " ")));
  } else if (words[0] == "LOCATE" && words[1] == "COMP") {
    if (words.size() != 5 || words[3] != "SITE") return false;
    constraints.pins[words[2]].site = words[4];
  } else if (words[0] == "IOBUF" && words[1] == "PORT") {
    for (std::size_t index = 3; index < words.size(); ++index) {
      const std::size_t equals = words[index].find('=');
      if (equals == std::string::npos) return false;
      constraints.pins[words[2]].buffer[words[index].substr(0, equals)] =
          words[index].substr(equals + 1);
    }
  } else if (words[0] == "FREQUENCY" && words[1] == "PORT") {
    static const std::map<std::string, double> kUnits{{"MHZ", 1}, {"KHZ", 1e-3}, {"HZ", 1e-6}};
    if (words.size() < 5 || !kUnits.contains(words[4])) return false;
    constraints.pins[words[2]].mhz = std::strtod(words[3].c_str(), nullptr) * kUnits.at(words[4]);
  }
  return true;
}

}  // namespace

Constraints read_constraints(const std::filesystem::path& file) {
  Constraints constraints;
  std::istringstream lines(support::read_text(file, kMaxConstraintsBytes));
  std::string pending;
  unsigned number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    pending += line.substr(0, std::min(line.find('#'), line.find("//"))) + ' ';
    for (std::size_t end = 0; (end = pending.find(';')) != std::string::npos;) {
      const std::vector<std::string> words = words_of(pending.substr(0, end));
      if (!take_statement(constraints, words)) {
        support::fail("{}:{}: this {} statement is not well formed", file.string(), number,
                      words[0]);
      }
      pending.erase(0, end + 1);
    }
  }
  if (!words_of(pending).empty()) {
    support::fail("{}:{}: the last statement has no semicolon", file.string(), number);
  }
  std::erase_if(constraints.pins, [](const auto& pin) { return pin.second.site.empty(); });
  return constraints;
}

}  // namespace weft::system

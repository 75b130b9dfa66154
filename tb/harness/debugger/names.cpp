#include "tb/harness/debugger/names.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "tools/toolchain/image/image.hpp"

namespace weft::harness {
namespace {

// The position of the bracket that opens a function's parameters, or the end for any other name.
size_t start_of_parameters(std::string_view name) {
  const size_t close = name.rfind(')');
  if (close == std::string_view::npos || name.find("::", close) != std::string_view::npos) {
    return name.size();
  }
  int depth = 0;
  for (size_t at = close + 1; at-- > 0;) {
    if (name[at] == ')') ++depth;
    if (name[at] == '(' && --depth == 0) return at;
  }
  return name.size();
}

bool starts_with_operator(std::string_view text) {
  constexpr std::string_view kWord = "operator";
  if (!text.starts_with(kWord) || text.size() == kWord.size()) return false;
  const unsigned char next = text[kWord.size()];
  return std::isalnum(next) == 0 && next != '_';
}

std::vector<std::string> spellings_of(const SourceName& name) {
  std::vector<std::string> spellings;
  for (const std::string& start : {name.qualified, name.plain}) {
    spellings.push_back("::" + start);
    spellings.push_back("::" + start + name.parameters);
    spellings.push_back("::" + start + name.parameters + name.qualifiers);
  }
  return spellings;
}

}  // namespace

SourceName::SourceName(const std::string& symbol) {
  constexpr std::string_view kUnnamed = "(anonymous namespace)::";
  std::string name = toolchain::demangle(symbol);
  for (size_t at; (at = name.find(kUnnamed)) != std::string::npos;) name.erase(at, kUnnamed.size());
  if (const size_t start = start_of_parameters(name); start != name.size()) {
    const size_t end = name.rfind(')') + 1;
    parameters = without_blanks(name.substr(start, end - start));
    qualifiers = without_blanks(name.substr(end));
    name.resize(start);
  }
  int depth = 0;
  for (size_t at = 0; at < name.size(); ++at) {
    // The brackets and blanks in an operator's name are part of it.
    const bool starts_word = plain.empty() || plain.back() == ':';
    if (depth == 0 && starts_word && starts_with_operator(std::string_view(name).substr(at))) {
      qualified += without_blanks(name.substr(at));
      plain += without_blanks(name.substr(at));
      break;
    }
    const char letter = name[at];
    if (letter == '<' || letter == '(') ++depth;
    if (letter != ' ') qualified += letter;
    if (depth == 0) plain += letter;
    if (letter == '>' || letter == ')') --depth;
    if (letter == ' ' && depth == 0) {  // all so far was a return type
      qualified.clear();
      plain.clear();
    }
  }
}

bool SourceName::is(std::string_view typed) const {
  const std::string whole = (typed.starts_with("::") ? "" : "::") + without_blanks(typed);
  return std::ranges::count(spellings_of(*this), whole) != 0;
}

bool SourceName::ends_with(std::string_view typed) const {
  if (typed.starts_with("::")) return is(typed);
  const std::string end = "::" + without_blanks(typed);
  return std::ranges::any_of(spellings_of(*this),
                             [&](const std::string& spelling) { return spelling.ends_with(end); });
}

std::string without_blanks(std::string_view text) {
  std::string result(text);
  std::erase(result, ' ');
  return result;
}

}  // namespace weft::harness

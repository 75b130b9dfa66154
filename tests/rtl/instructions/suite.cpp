#include "tests/rtl/instructions/suite.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <sstream>

#include "sw/runtime/include/weft/protocol.h"
#include "tb/random/assembly.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/toolchain/driver/compile.hpp"

namespace weft::test {
namespace {

using random::Assembly;

constexpr uint32_t kResults = 0x1C000;
constexpr uint32_t kTrapWords = 0x1DF00;  // et, ed, r11, and where to go on
constexpr uint32_t kCaseMemory = 0x1E000;
constexpr unsigned kMessageWords = WEFT_MAX_TEXT_BYTES / 4;

std::vector<Value> parse_values(std::string text) {
  std::replace(text.begin(), text.end(), ';', ' ');
  std::vector<Value> values;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const size_t equals = word.find('=');
    values.push_back({word.substr(0, equals),
                      static_cast<uint32_t>(std::stoll(word.substr(equals + 1), nullptr, 0))});
  }
  return values;
}

Case parse_case(unsigned line, const std::string& text) {
  if (std::count(text.begin(), text.end(), '|') != 2) support::fail("line {}: not a case", line);
  const size_t first = text.find('|');
  const size_t last = text.rfind('|');
  Case parsed{line, parse_values(text.substr(0, first)), text.substr(first + 1, last - first - 1),
              parse_values(text.substr(last + 1))};
  if (text.find("et=", last) == std::string::npos) parsed.after.push_back({"et", 0});
  return parsed;
}

void add_kernel(Assembly& code) {
  code(".align 128; kernel:");
  code.load("r10", kTrapWords, "");
  code("stw r11, r10[2]; get r11, et");
  code("record_trap: stw r11, r10[0]; get r11, ed; stw r11, r10[1]");
  code("ldw r11, r10[2]; ldw r10, r10[3]; bau r10");
  code(".align {}", WEFT_KCALL_OFFSET);
  code.load("r10", kTrapWords, "");
  code("stw r11, r10[2]; stw r0, r10[4]; get r11, et; ldc r0, 0x100; or r11, r11, r0");
  code("ldw r0, r10[4]; bu record_trap");

  code("prepare:");  // r11: where a trap goes on
  code.load("r10", kTrapWords, "");
  code("stw r11, r10[3]; ldc r11, 0; stw r11, r10[0]; clrsr 0xff; setsr CLASS");
  code.load("r10", kCaseMemory, "");
  code("ldc r11, 0x100; set cp, r10; add r10, r10, r11; set dp, r10; add r10, r10, r11");
  code("set sp, r10; retsp 0");
}

void add_case(Assembly& code, const Case& test, uint32_t results) {
  code.enter_scope(fmt::format("case{}", test.line));
  const bool catches = test.statements.find("@caught:") != std::string::npos;
  code("ldap r11, @{}; bl prepare", catches ? "caught" : "end");
  for (const Value& value : test.before) code.load(value.name, value.value, "r10");
  code("@begin: {}; @end:", test.statements);
  code.load("r10", results, "");
  for (size_t i = 0; i < test.after.size(); ++i) {
    if (test.after[i].name[0] == 'r') code("stw {}, r10[{}]", test.after[i].name, i);
  }
  for (size_t i = 0; i < test.after.size(); ++i) {
    const std::string& name = test.after[i].name;
    if (name == "et" || name == "ed") {
      code.load("r0", kTrapWords, "");
      code("ldw r0, r0[{}]; stw r0, r10[{}]", name == "et" ? 0 : 1, i);
    } else if (name[0] != 'r') {
      code("stw {}, sp[0]; ldw r0, sp[0]; stw r0, r10[{}]", name, i);
    }
  }
}

void add_report(Assembly& code, unsigned words) {
  const unsigned messages = (words + kMessageWords - 1) / kMessageWords;
  code("getr r0, {}", WEFT_TYPE_CHANEND);
  code.load("r1", WEFT_HOST_CORE_ID << 16U | WEFT_HOST_CHANNEL << 8 | WEFT_TYPE_CHANEND, "r2");
  code("setd res[r0], r1; ldc r3, {}", messages);
  code.load("r1", kResults, "");
  code.load("r2", WEFT_MESSAGE_STDOUT << WEFT_MESSAGE_KIND_SHIFT, "r4");
  code.load("r5", 1 << WEFT_MESSAGE_SEQUENCE_SHIFT, "");
  code("message: out res[r0], r2; ldc r4, {}", kMessageWords);
  code("word: ldw r6, r1[0]; out res[r0], r6; add r1, r1, 4; sub r4, r4, 1; bt r4, word");
  code("outct res[r0], {}; add r2, r2, r5; sub r3, r3, 1; bt r3, message", WEFT_CT_END);
  code.load("r2",
            WEFT_MESSAGE_EXIT << WEFT_MESSAGE_KIND_SHIFT | messages << WEFT_MESSAGE_SEQUENCE_SHIFT,
            "r4");
  code("out res[r0], r2; out res[r0], r3; outct res[r0], {}; clre; waiteu", WEFT_CT_END);
}

}  // namespace

std::vector<Case> read_cases(const std::filesystem::path& file) {
  std::vector<std::pair<unsigned, std::string>> texts;
  std::istringstream lines(support::read_text(file));
  std::string line;
  for (unsigned number = 1; std::getline(lines, line); ++number) {
    if (line.empty() || line[0] == '#') continue;
    if (line[0] != ' ') texts.emplace_back(number, "");
    texts.back().second += line + ";";
  }
  std::vector<Case> cases;
  cases.reserve(texts.size());
  for (const auto& [number, text] : texts) cases.push_back(parse_case(number, text));
  return cases;
}

toolchain::Image build_suite(const std::vector<Case>& cases, bool burst,
                             toolchain::FlagRule flags) {
  Assembly code;
  code(".set CLASS, {}", burst ? 1 << WEFT_SR_BURST : 0);
  code("ldap r11, kernel; set kep, r11");
  unsigned words = 0;
  for (const Case& test : cases) {
    add_case(code, test, kResults + 4 * words);
    words += test.after.size();
  }
  add_report(code, words);
  add_kernel(code);
  return toolchain::assemble_program(code.text(), flags);
}

}  // namespace weft::test

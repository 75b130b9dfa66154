#include <fmt/core.h>

#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"
#include "tools/link/code.hpp"

namespace weft::link {
namespace {

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

std::vector<std::string> states_of(const test::Workspace& workspace, const std::string& code,
                                   const std::string& tokens) {
  return words_of(workspace.weft({"link", "encode", "--code", code}, tokens).output);
}

// One vector, as a simulator dumps it. An empty state stands for a pause.
std::string vector_dump(const std::vector<std::string>& states) {
  std::string text =
      "$timescale 1ns $end $scope module top $end $scope module node $end\n"
      "$var wire 5 ! link_o [4:0] $end $var string 1 \" token $end\n"
      "$upscope $end $upscope $end $enddefinitions $end\n#0 $dumpvars bx ! sidle \" $end\n";
  unsigned time = 80;
  for (const std::string& state : states) {
    time += state.empty() ? 10'000 : 20;
    if (!state.empty()) text += fmt::format("#{}\nb{} !\n", time, state);
  }
  return text;
}

// The second word after each time.
std::string tokens_listed(const std::string& listing) {
  const std::vector<std::string> words = words_of(listing);
  std::string tokens;
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (words[i] == "ns" && words[i + 1] != "packet") tokens += words[i + 1] + " ";
  }
  return tokens;
}

TEST_CASE("weft link encode adds cleaning tokens, and decode drops them") {
  const test::Workspace workspace;
  const auto encoded = workspace.weft({"link", "encode", "--code", "5w"}, "C90\n");
  CHECK(encoded.output == "00010 10010 10011 10010\n00010 01010 00010 00000\n");

  for (const Code code : kCodes) {
    const std::string name(name_of(code));
    const auto states = workspace.weft({"link", "encode", "--code", name},
                                       "\xEF\xBB\xBF"
                                       "da5\tC01 # a comment\r\n\r\nce1 D1b c91");
    const auto tokens = workspace.weft({"link", "decode", "--code", name}, states.output);
    CHECK(tokens.status == 0);
    CHECK(tokens.output == "DA5\nC01\nCE1\nD1B\nC91\n");
  }
}

TEST_CASE("weft link names the line of bad input, and prints nothing else") {
  struct Case {
    std::string action, code, input, message;
  };
  const test::Workspace workspace;
  for (const Case& bad :
       std::vector<Case>{{"encode", "5w", "D00\nD0G", "stdin:2: 'D0G' is not a token"},
                         {"encode", "5w", "D100", "stdin:1: 'D100' is not a token"},
                         {"encode", "2w", "NOP", "stdin:1: two wires have no NOP"},
                         {"encode", "4w", "", "unknown code '4w'"},
                         {"decode", "2w", "01\n10", "stdin:2: several wires changed at once"},
                         {"decode", "3w", "01", "stdin:1: '01' is not a state of 3 wires"},
                         {"decode", "5w", "10000 10001\n00001\n00011", "stdin:3: illegal pattern"},
                         {"decode", "5w", "00001 0 00001", "stdin:1: '0' is not a state"},
                         {"decode", "5w", "\n00001 00011\n\n", "stdin:2: truncated token"}}) {
    const auto result = workspace.weft({"link", bad.action, "--code", bad.code}, bad.input);
    CAPTURE(bad.input, result.errors);
    CHECK(result.status == 1);
    CHECK(result.output.empty());
    CHECK(contains(result.errors, bad.message));
  }
}

TEST_CASE("a simulator's dump is listed as timed tokens and packets") {
  const test::Workspace workspace;
  workspace.write("a.vcd",
                  vector_dump(states_of(workspace, "5w", "CE6 D00 D01 CE1 D03 DAB C03 C90")));
  const std::string wires = GENERATE("link_o", "top.node.link_o",
                                     "link_o[0],link_o[1],link_o[2],link_o[3],node.link_o[4]");
  const auto result =
      workspace.weft({"link", "decode", "--code", "5w", "--vcd", "a.vcd", "--wires", wires});
  CHECK(result.output ==
        "        100.000 ns  CE6  HELLO\n"
        "        180.000 ns  D00\n"
        "        260.000 ns  D01\n"
        "        340.000 ns  CE1  CREDIT64\n"
        "        420.000 ns  D03\n"
        "        500.000 ns  DAB\n"
        "        580.000 ns  C03  ACK\n"
        "        660.000 ns  C90  EOP\n"
        "        660.000 ns  packet to 0x00010302: ab ACK EOP\n");
}

TEST_CASE("a capture that sigrok saved is read") {
  const test::Workspace workspace;
  std::string samples(50, '\0');
  for (const std::string& state : states_of(workspace, "2w", "CE6 CE4 D00 D02 D07 D5A C01")) {
    samples.append(5, static_cast<char>(std::stoi(state, nullptr, 2)));
  }
  workspace.write("samples", samples + std::string(50, '\0'));
  const auto saved = support::run_process(
      {"sigrok-cli", "-I", "binary:numchannels=2:samplerate=24000000", "-i", "samples", "-C",
       "0=TX zero,1=TX one", "-O", "vcd", "-o", "capturé 1.vcd"},
      {"", true, true, workspace.path()});
  REQUIRE(saved.status == 0);

  const auto result = workspace.weft(
      {"link", "decode", "--code", "2w", "--vcd", "capturé 1.vcd", "--wires", "TX zero,TX one"});
  CAPTURE(result.errors);
  CHECK(tokens_listed(result.output) == "CE6 CE4 D00 D02 D07 D5A C01 ");
  CHECK(contains(result.output, "2083.3"));
  CHECK(contains(result.output, "packet to 0x00020702: 5a END"));
}

TEST_CASE("errors in a capture are marked, and the tokens after them are found") {
  const test::Workspace workspace;
  const auto listed = [&](const std::vector<std::string>& states) {
    workspace.write("a.vcd", vector_dump(states));
    return tokens_listed(
        workspace.weft({"link", "decode", "--code", "2w", "--vcd", "a.vcd", "--wires", "link_o"})
            .output);
  };
  std::vector<std::string> states = states_of(workspace, "2w", "D11 D22 D33 D44 C01");

  SECTION("a token cut short by a pause") {
    std::fill(states.begin() + 14, states.begin() + 20, "");
    REQUIRE(states[13] == "11");
    states.insert(states.begin() + 20, {"01", "00", ""});
    CHECK(listed(states) == "D11 ERROR ERROR D33 D44 C01 ");
  }
  SECTION("two wires at once, with no pause after") {
    states.erase(states.begin() + 11);
    CHECK(listed(states) == "D11 ERROR D33 D44 C01 ");
  }
  SECTION("a capture that stops within a token") {
    states.pop_back();
    CHECK(listed(states) == "D11 D22 D33 D44 ERROR ");
  }
}

TEST_CASE("a capture that cannot be read gets one clear message") {
  const test::Workspace workspace;
  const auto errors = [&](const std::string& text, const std::string& wires) {
    workspace.write("a.vcd", text);
    const auto result =
        workspace.weft({"link", "decode", "--code", "2w", "--vcd", "a.vcd", "--wires", wires});
    CHECK(result.status == 1);
    return result.errors;
  };
  const std::string dump = vector_dump({"01"});
  CHECK(contains(errors("time,D0,D1\n0,1,1\n", "D0,D1"), "a.vcd:2: not a VCD file"));
  CHECK(contains(errors(dump, "D0,D1"), "no signal 'D0'; the file has top.node.link_o"));
  CHECK(contains(errors(dump, "link_o[0],link_o[5]"), "has no bit 5"));
  CHECK(contains(errors(dump, "link_o[0]"), "names 1 wires, but 2w has 2"));
  CHECK(contains(errors(dump + "#7\n", "link_o"), "a.vcd:7: time goes back"));
}

}  // namespace
}  // namespace weft::link

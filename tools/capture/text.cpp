#include "tools/capture/text.hpp"

#include <charconv>

#include "tools/wave/words.hpp"

namespace weft::capture {
namespace {

std::string_view next_word(wave::Words& words) {
  for (;;) {
    const std::string_view word = words.next();
    const std::size_t comment = word.find('#');
    if (comment != std::string_view::npos) words.skip_line();
    if (comment != 0) return word.substr(0, comment);
  }
}

link::Wires append_token(std::string& text, link::Code code, link::Wires start,
                         link::LinkToken token) {
  const link::Symbols symbols = link::encode(code, start, token);
  for (const link::Wires wires : symbols) text.append(to_string(code, wires)).append(" ");
  text.back() = '\n';
  return symbols.last();
}

}  // namespace

link::Code code_named(const std::string& name) {
  if (const auto code = link::parse_code(name)) return *code;
  support::fail("unknown code '{}'; the codes are 2w, 2w-patent, 3w, 5w and 5w-patent", name);
}

std::string encode_text(link::Code code, std::string_view tokens, const std::string& file) {
  wave::Words words(tokens, file);
  std::string text;
  link::Wires wires = 0;
  for (std::string_view word = next_word(words); !word.empty(); word = next_word(words)) {
    const std::optional<link::LinkToken> token = link::parse_token(word);
    if (!token) words.fail("'{}' is not a token such as DA5 or C01", wave::shown(word));
    if (token->is_nop() && wire_count(code) == 2) words.fail("two wires have no NOP");
    wires = append_token(text, code, wires, *token);
    if (!cleans_after(code, *token)) continue;
    while (const auto cleaner = cleaning_token(code, wires)) {
      wires = append_token(text, code, wires, *cleaner);
    }
  }
  return text;
}

std::string decode_text(link::Code code, std::string_view states, const std::string& file) {
  wave::Words words(states, file);
  std::string text;
  link::Decoder decoder(code);
  for (std::string_view word = next_word(words); !word.empty(); word = next_word(words)) {
    link::Wires wires = 0;
    if (word.size() != wire_count(code) ||
        std::from_chars(word.begin(), word.end(), wires, 2).ptr != word.end()) {
      words.fail("'{}' is not a state of {} wires, such as {}", wave::shown(word), wire_count(code),
                 to_string(code, 1));
    }
    const link::Wires before = decoder.wires();
    const link::Decoder::Result result = decoder.sample(wires);
    if (result.failed()) {
      words.fail("{}, going from {} to {}", describe(result.outcome), to_string(code, before),
                 word);
    }
    if (result.has_token() && !is_cleaning(result.token)) text += to_string(result.token) + "\n";
  }
  if (decoder.in_token()) words.fail("truncated token at the end of the input");
  return text;
}

}  // namespace weft::capture

// Whatever the wires do, the decoder gives only tokens whose encoding is what the wires did. The
// same bytes also go to the text readers of `weft link`.
#include <algorithm>
#include <cstdlib>
#include <vector>

#include "sim/link_tool/text.hpp"
#include "sw/support/error.hpp"

namespace {

using namespace weft;

void check_samples(link::Code code, std::string_view samples) {
  link::Decoder decoder(code);
  link::Wires start = 0;
  std::vector<link::Wires> seen;
  for (const char sample : samples) {
    // Mostly one wire moves, or few tokens would ever be whole.
    const unsigned count = link::wire_count(code);
    const unsigned moved = sample < 0 ? sample & ((1 << count) - 1) : 1 << sample % count;
    const link::Wires wires = decoder.wires() ^ moved;
    if (!decoder.in_token()) {
      start = decoder.wires();
      seen.clear();
    }
    if (moved != 0) seen.push_back(wires);
    const link::Decoder::Result result = decoder.sample(wires);
    if (!result.has_token() || link::is_cleaning(result.token)) continue;
    const link::Symbols expected = link::encode(code, start, result.token);
    if (!std::equal(seen.begin(), seen.end(), expected.begin(), expected.end())) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  for (const link::Code code : link::kCodes) {
    check_samples(code, {data, size});
    for (const auto convert : {link_tool::decode_text, link_tool::encode_text}) {
      try {
        convert(code, {data, size}, "fuzz");
      } catch (const support::Error&) {
        continue;
      }
    }
  }
  return 0;
}

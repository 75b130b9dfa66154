// Whatever the wires do, a token that the decoder gives leaves it ready to take that token again.
// The same bytes also go to the text readers of `weft link`.
#include <bit>
#include <cstdlib>

#include "tools/capture/text.hpp"
#include "tools/support/error.hpp"

namespace {

using namespace weft;

void check_resent(link::Decoder decoder, link::LinkToken token) {
  link::Decoder::Result result;
  for (const link::Wires wires : link::encode(decoder.code(), decoder.wires(), token)) {
    if (result.outcome != link::Decoder::Outcome::kNothing) std::abort();
    result = decoder.sample(wires);
  }
  if (!result.has_token() || result.token != token) std::abort();
}

void check_samples(link::Code code, std::string_view samples) {
  link::Decoder decoder(code);
  const unsigned count = link::wire_count(code);
  for (const uint8_t sample : samples) {
    // Half of the samples move exactly one wire, or few tokens would ever be whole.
    const unsigned moved = sample < 128 ? 1U << sample % count : sample;
    const link::Decoder::Result result = decoder.sample(decoder.wires() ^ moved);
    // A transmitter has an even number of wires high between tokens.
    if (result.has_token() && std::popcount(decoder.wires()) % 2 == 0)
      check_resent(decoder, result.token);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  for (const link::Code code : link::kCodes) {
    check_samples(code, {data, size});
    for (const auto convert : {capture::decode_text, capture::encode_text}) {
      try {
        convert(code, {data, size}, "fuzz");
      } catch (const support::Error&) {
        continue;
      }
    }
  }
  return 0;
}

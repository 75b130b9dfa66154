#include "tools/loader/bridge.hpp"

#include <weft/serial.h>

#include <algorithm>

#include "tools/support/error.hpp"

namespace weft::loader {
namespace {

using std::chrono::milliseconds;

// A USB serial adapter can hold bytes back for 16 ms.
constexpr milliseconds kLeastPatience{50};
constexpr milliseconds kMostPatience{1000};
constexpr milliseconds kLongestSilence{5000};
constexpr unsigned kMostAttempts = 50;
// Two replies of escaped tokens. More than that with no good frame is some other device talking.
constexpr std::size_t kMostBytesPerAttempt = 4 * WEFT_SERIAL_MAX_TOKENS + 32;

}  // namespace

void Bridge::reset() {
  ask({.tokens = {}, .reset = true});
  in_step_ = true;
}

protocol::Tokens Bridge::exchange(protocol::TokenQueue& outgoing) {
  // The board may take the first frame for a repeat of an earlier host's last, so it is empty.
  const auto count = static_cast<std::ptrdiff_t>(
      in_step_ ? std::min<std::size_t>(outgoing.size(), WEFT_SERIAL_MAX_TOKENS) : 0);
  Frame reply = ask({.tokens = {outgoing.begin(), outgoing.begin() + count}});
  in_step_ = true;
  if (reply.taken) outgoing.erase(outgoing.begin(), outgoing.begin() + count);
  return std::move(reply.tokens);
}

Frame Bridge::ask(Frame request) {
  sequence_ = !sequence_;
  request.sequence = sequence_;
  milliseconds silence{0};
  for (unsigned attempt = 0; attempt < kMostAttempts && silence < kLongestSilence; ++attempt) {
    if (attempt > 0) {
      // The board may be left waiting for the byte after an escape, or for a CRC.
      line_.write(std::vector<std::uint8_t>(2));
    }
    line_.write(encode(request));

    for (std::size_t heard = 0; heard < kMostBytesPerAttempt;) {
      const std::vector<std::uint8_t> bytes = line_.read(patience_);
      if (bytes.empty()) {
        silence = heard == 0 ? silence + patience_ : milliseconds{0};
        patience_ = std::min(2 * patience_, kMostPatience);
        break;
      }
      heard += bytes.size();
      std::optional<Frame> reply;
      for (const std::uint8_t byte : bytes) {
        std::optional<Frame> frame = decoder_.take(byte);
        if (frame && frame->sequence == request.sequence && (frame->reset || !request.reset)) {
          reply = std::move(frame);
        }
      }
      if (reply) {
        patience_ = std::max(patience_ / 2, kLeastPatience);
        return *reply;
      }
    }
  }
  support::fail("{}: no Weft board answers; is its bitstream loaded?", line_.name());
}

}  // namespace weft::loader

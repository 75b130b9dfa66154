#include "tools/capture/framing.hpp"

#include <algorithm>

namespace weft::capture {
namespace {

// A gap of this many ordinary ones cannot lie within a token. No speed need be known, then.
constexpr std::uint64_t kPauseGaps = 16;
constexpr unsigned kTokensReadAhead = 64;

class Framer {
 public:
  Framer(link::Code code, std::span<const Sample> samples)
      : code_(code), symbols_(symbols_per_token(code)), samples_(samples) {}

  std::vector<Finding> run() const {
    std::vector<Finding> findings;
    for (std::size_t first = 1; first < samples_.size();) {
      const Attempt attempt = decode_at(first);
      findings.push_back({samples_[first].time, attempt.token, attempt.error});
      first = attempt.error.empty() || attempt.at_pause ? attempt.next : regain_place(first);
    }
    return findings;
  }

 private:
  struct Attempt {
    std::size_t next = 0;
    link::LinkToken token;
    std::string_view error;
    bool at_pause = false;  // A pause or the end comes before `next`.
  };

  std::uint64_t gap_before(std::size_t index) const {
    return samples_[index].time - samples_[index - 1].time;
  }

  // One of the shorter gaps of the token that starts here, so that neither a pause nor skew sways
  // it.
  std::uint64_t ordinary_gap(std::size_t first) const {
    std::array<std::uint64_t, std::tuple_size_v<link::Moves>> gaps{};
    const std::size_t count = std::min<std::size_t>(symbols_, samples_.size() - first) - 1;
    for (std::size_t i = 0; i < count; ++i) gaps[i] = gap_before(first + 1 + i);
    const std::size_t rank = count == 0 ? 0 : (count - 1) / 3;
    std::nth_element(gaps.begin(), gaps.begin() + rank, gaps.begin() + count);
    return gaps[rank];
  }

  Attempt decode_at(std::size_t first) const {
    const std::uint64_t ordinary = ordinary_gap(first);
    link::Decoder decoder(code_, samples_[first - 1].wires);
    for (std::size_t next = first + 1;; ++next) {
      const link::Decoder::Result result = decoder.sample(samples_[next - 1].wires);
      const bool at_end = next == samples_.size();
      const bool at_pause = at_end || gap_before(next) / kPauseGaps >= ordinary;
      if (result.has_token()) return {next, result.token, {}, at_pause};
      if (result.failed()) return {next, {}, describe(result.outcome), at_pause};
      if (at_pause)
        return {next, {}, at_end ? "truncated token at the end" : "truncated token", true};
    }
  }

  // How many good tokens follow if one starts here. Reaching a pause between two is as good as any.
  unsigned good_run(std::size_t first) const {
    for (unsigned tokens = 0; tokens < kTokensReadAhead; ++tokens) {
      const Attempt attempt = decode_at(first);
      if (!attempt.error.empty()) return tokens;
      if (attempt.at_pause) break;
      first = attempt.next;
    }
    return kTokensReadAhead;
  }

  // The bad token most likely had the usual number of symbols, or else one or two more or fewer.
  std::size_t regain_place(std::size_t bad) const {
    std::size_t best = std::min(bad + symbols_, samples_.size());
    unsigned best_run = 0;
    for (std::size_t step = 0; step < symbols_ && best_run < kTokensReadAhead; ++step) {
      const std::size_t first =
          step % 2 == 0 ? bad + symbols_ + step / 2 : bad + symbols_ - (step + 1) / 2;
      if (first >= samples_.size()) continue;
      if (const unsigned run = good_run(first); run > best_run) {
        best = first;
        best_run = run;
      }
    }
    return best;
  }

  link::Code code_;
  unsigned symbols_;
  std::span<const Sample> samples_;
};

}  // namespace

std::vector<Finding> find_tokens(link::Code code, std::span<const Sample> samples) {
  return Framer(code, samples).run();
}

}  // namespace weft::capture

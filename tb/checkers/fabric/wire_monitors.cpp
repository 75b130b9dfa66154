#include "tb/checkers/fabric/wire_monitors.hpp"

#include "tb/checkers/fabric/verdict.hpp"

namespace weft::checkers {

void TransmitMonitor::expect(link::Code code, link::LinkToken token,
                             const system::PortSettings& gaps) {
  code_ = code;
  const bool timed = untimed_tokens_ == 0;
  untimed_tokens_ -= timed ? 0 : 1;
  bool first = true;
  for (const link::Wires wires : link::encode(code, final_wires(), token)) {
    const unsigned spacing = first ? gaps.token_gap() + 2 : gaps.symbol_gap() + 1;
    expected_.push_back({token, wires, first, timed ? std::optional(spacing) : std::nullopt});
    first = false;
  }
}

void TransmitMonitor::stop(std::uint64_t cycle) {
  may_fall_ = true;
  deadline_ = cycle + kLag;
}

void TransmitMonitor::sample(std::uint64_t cycle, link::Wires wires) {
  if (may_fall_ && wires == 0 && (deadline_ || expected_.empty() || expected_.front().wires != 0)) {
    if (deadline_ || wires != wires_) expected_.clear();
    may_fall_ = !deadline_;
    deadline_.reset();
    wires_ = 0;
    return;
  }
  if (deadline_ && cycle > *deadline_) disagree("its wires stay high though it is disabled");
  if (wires != wires_) {
    check_transition(cycle, wires);
  } else if (!expected_.empty() && !may_fall_) {
    const Transition& next = expected_.front();
    if (!next.first && next.spacing && cycle > last_transition_ + *next.spacing) {
      disagree("its wires stay at {} in the RTL, but go to {} in the model, for token {}",
               to_string(code_, wires), to_string(code_, next.wires), to_string(next.token));
    }
  }
}

void TransmitMonitor::check_transition(std::uint64_t cycle, link::Wires wires) {
  if (expected_.empty()) {
    disagree("its wires go to {} in the RTL, but stay at {} in the model", to_string(code_, wires),
             to_string(code_, wires_));
  }
  const Transition next = expected_.front();
  expected_.pop_front();
  if (wires != next.wires) {
    disagree("its wires go from {} to {} in the RTL, but to {} in the model, for token {}",
             to_string(code_, wires_), to_string(code_, wires), to_string(code_, next.wires),
             to_string(next.token));
  }
  const std::uint64_t spacing = cycle - last_transition_;
  if (next.spacing && (next.first ? spacing < *next.spacing : spacing != *next.spacing)) {
    disagree("a symbol of token {} comes after {} cycles in the RTL, but {} in the model",
             to_string(next.token), spacing, *next.spacing);
  }
  wires_ = wires;
  last_transition_ = cycle;
}

void ReceiveMonitor::start(std::uint64_t cycle, link::Code code) {
  decoder_ = link::Decoder(code, wires_);
  results_.clear();
  const bool moving = last_transition_ && cycle - *last_transition_ <= kLag;
  mode_ = moving ? Mode::kTrusting : Mode::kFramed;
}

void ReceiveMonitor::stop() {
  mode_ = Mode::kDeaf;
  results_.clear();
}

std::string ReceiveMonitor::next_result() const {
  if (results_.empty()) return "nothing";
  const link::Decoder::Result& result = results_.front().result;
  if (result.has_token()) return "token " + to_string(result.token);
  return fmt::format("an error ({})", describe(result.outcome));
}

void ReceiveMonitor::object(const std::string& difference) {
  if (!std::exchange(just_reset_, false)) disagree("{}", difference);
  mode_ = Mode::kTrusting;
  results_.clear();
}

void ReceiveMonitor::sample(std::uint64_t cycle, link::Wires wires) {
  const std::uint64_t silence = cycle - last_transition_.value_or(0);
  if (!results_.empty() && cycle > results_.front().cycle + kLag) {
    object(fmt::format("its wires carried {}, which the RTL missed", next_result()));
  }
  if (mode_ == Mode::kFramed && decoder_.in_token() && silence > 2 * timeout_) {
    object("its wires carried a truncated token, which the RTL missed");
  }
  const link::Wires before = std::exchange(wires_, wires);
  if (((before ^ wires) & ((1U << wire_count(decoder_.code())) - 1)) == 0) return;

  last_transition_ = cycle;
  if (mode_ == Mode::kTrusting && silence > 2 * timeout_) {
    decoder_.restart(before);
    mode_ = Mode::kFramed;
  }
  if (mode_ != Mode::kFramed) return;
  if (decoder_.in_token() && silence + kLag >= timeout_) broken_silence_ = cycle;
  const link::Decoder::Result result = decoder_.sample(wires);
  if (result.outcome != link::Decoder::Outcome::kNothing) results_.push_back({result, cycle});
}

void ReceiveMonitor::confirm_token(link::LinkToken token) {
  if (mode_ == Mode::kTrusting) return;
  if (results_.empty() || !results_.front().result.has_token() ||
      results_.front().result.token != token) {
    object(fmt::format("it received token {} in the RTL, but its wires carried {}",
                       to_string(token), next_result()));
    return;
  }
  results_.pop_front();
  just_reset_ = false;
}

void ReceiveMonitor::confirm_error(bool is_pattern) {
  if (mode_ == Mode::kTrusting) return;
  if (results_.empty() || !results_.front().result.failed() ||
      (results_.front().result.outcome != link::Decoder::Outcome::kSeveralWires) != is_pattern) {
    object(fmt::format("it found {} in the RTL, but its wires carried {}",
                       is_pattern ? "an illegal pattern" : "wires that moved together",
                       next_result()));
  }
}

void ReceiveMonitor::confirm_truncation(std::uint64_t cycle) {
  const bool silent =
      decoder_.in_token() && cycle - last_transition_.value_or(0) + kLag >= timeout_;
  const bool just_broken = broken_silence_ && cycle - *broken_silence_ <= kLag;
  if (mode_ != Mode::kTrusting && !silent && !just_broken) {
    object("it found a truncated token in the RTL, but its wires carried none");
  }
}

}  // namespace weft::checkers

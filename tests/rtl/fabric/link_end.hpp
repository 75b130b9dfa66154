// One Verilated end of a link, with its user and a monitor on the wires that it drives.
#pragma once

#include <weft/trace.hpp>

#include "tests/rtl/fabric/bench.hpp"

namespace weft::test {

using trace::fabric::LinkError;

template <typename Rtl>
class LinkEnd : public Endpoint {
 public:
  explicit LinkEnd(std::uint32_t strap, unsigned seed = 1)
      : rtl_(random_power_up()), monitor_(link::code_of_xlink(strap)), rng_(seed) {
    rtl_.wires_i = rtl_.write_i = rtl_.compat_i = rtl_.side_by_side_i = rtl_.send_valid_i = 0;
    rtl_.strap_xlink_i = strap;
    reset();
  }

  void reset() {
    rtl_.rst_ni = 0;
    for (int i = 0; i < 4; ++i) clock_edge(rtl_);
    rtl_.rst_ni = 1;
    monitor_.restart(0);
  }

  // Takes effect on the next edge.
  void write(std::uint32_t value) {
    rtl_.write_i = 1;
    rtl_.value_i = value;
  }
  void strobe(unsigned position) { write((xlink() & ~bit(WEFT_XLINK_LRESET)) | bit(position)); }

  void step() {
    drive({rtl_.send_valid_i, rtl_.send_ready_o, rtl_.send_token_i, rtl_.receive_valid_o,
           rtl_.receive_ready_i, rtl_.receive_token_o},
          rng_, cycle_++);
    clock_edge(rtl_);
    rtl_.write_i = 0;
    watch();
  }

  void run(unsigned cycles) {
    for (; cycles > 0; --cycles) step();
  }

  // Plays the far end, which adds no checks by itself.
  void hear(const Tokens& heard) {
    for (const Token token : heard) hear_one(token);
    run(kSettle);
  }
  void hear_one(link::LinkToken token) {
    for (const Wires state : link::encode(monitor_.code(), rtl_.wires_i, token)) {
      rtl_.wires_i = state;
      run(2);
    }
  }
  void hear(std::string_view heard) { hear(tokens(heard)); }

  // The tokens that it has put on the wires since the last call, less the cleaning.
  std::string said_with_checks() { return text(std::exchange(on_wires, {})); }

  std::string said() {
    std::erase_if(on_wires, [this](link::LinkToken token) {
      if (token.is_check()) return wants_check_byte_ = true;
      return token.is_routed() && std::exchange(wants_check_byte_, false);
    });
    return said_with_checks();
  }

  std::uint32_t xlink() const { return rtl_.xlink_o; }
  bool has(unsigned position) const { return (xlink() & bit(position)) != 0; }
  std::uint64_t cycle() const { return cycle_; }
  Rtl* operator->() { return &rtl_; }

  static constexpr unsigned kSettle = 60;  // cycles for a token to arrive and be answered

  Tokens on_wires;
  std::uint64_t last_token_at = 0;
  std::uint64_t transitions = 0;
  std::vector<LinkError> errors;

 private:
  void watch() {
    trace::fabric::LinkTrace trace;
    trace.words[0] = rtl_.trace_o;
    if (trace.error() != LinkError::LinkErrorNone) errors.push_back(trace.error());

    const Code code = link::code_of_xlink(xlink());
    if (code != monitor_.code() || !rtl_.enabled_o) monitor_ = link::Decoder(code, rtl_.wires_o);
    if (rtl_.wires_o == monitor_.wires()) return;
    transitions += std::popcount<Wires>(rtl_.wires_o ^ monitor_.wires());
    const link::Decoder::Result result = monitor_.sample(rtl_.wires_o);
    if (result.failed()) throw std::runtime_error(std::string(describe(result.outcome)));
    if (result.has_token() && !link::is_cleaning(result.token)) {
      on_wires.push_back(result.token.token());
      last_token_at = cycle_;
    }
  }

  Rtl rtl_;
  link::Decoder monitor_;
  std::mt19937 rng_;
  std::uint64_t cycle_ = 0;
  bool wants_check_byte_ = false;
};

}  // namespace weft::test
